"""What the paid services charge, at list prices and before any free allowance."""

# By the name that a service has in the budget. One sold by subscription has no price per unit.
DOLLARS_PER_THOUSAND = {"google-geocoding": 5.0, "google-travel": 5.0, "x-posts": 5.0}


def dollars(service: str, units: int) -> float | None:
    price = DOLLARS_PER_THOUSAND.get(service)
    return None if price is None else units * price / 1000
