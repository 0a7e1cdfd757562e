"""What the paid services charge."""

DOLLARS_PER_THOUSAND: dict[str, float] = {}


def dollars(service: str, units: int) -> float | None:
    price = DOLLARS_PER_THOUSAND.get(service)
    return None if price is None else units * price / 1000
