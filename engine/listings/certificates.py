"""Age certificates, as minimum ages that can be compared."""

import re
from collections.abc import Iterable
from functools import lru_cache

from engine.domain.film import Certificate

ADULT_AGE = 18
PARENTAL_GUIDANCE_AGE = 5  # PG bars nobody, but is kept from the very young.

# Any other advisory certificate counts as the age that it advises. Each country's are in order of strictness.
_AGES = {
    "GB": {"U": 0, "Uc": 0, "PG": PARENTAL_GUIDANCE_AGE, "12A": 12, "12": 12, "15": 15, "18": 18, "R18": 18},
    "IE": {"G": 0, "PG": PARENTAL_GUIDANCE_AGE, "12A": 12, "12": 12, "15A": 15, "15": 15, "16": 16, "18": 18},
    "US": {"G": 0, "PG": PARENTAL_GUIDANCE_AGE, "PG-13": 13, "R": 17, "NC-17": 18},
    "DE": {"FSK 0": 0, "FSK 6": 6, "FSK 12": 12, "FSK 16": 16, "FSK 18": 18},
    "FR": {"TP": 0, "U": 0, "Tous publics": 0, "-10": 10, "-12": 12, "-16": 16, "-18": 18},
    "AU": {"G": 0, "PG": PARENTAL_GUIDANCE_AGE, "M": 15, "MA15+": 15, "R18+": 18, "X18+": 18},
    "CA": {"G": 0, "PG": PARENTAL_GUIDANCE_AGE, "13+": 13, "14A": 14, "16+": 16, "18A": 18, "18+": 18, "R": 18},
}
_NOISE = re.compile(r"\b(?:RATED|CERT(?:IFICATE)?|BBFC|IFCO|MPAA|AB|JAHREN?|ANS|YEARS|AGES?)\b|FSK|[\W_]")


@lru_cache(maxsize=1024)
def read_certificate(label: str, country: str) -> Certificate | None:
    """The certificate as its country writes it. A plain age is understood anywhere; "TBC" or "NR" gives None."""
    wanted = _bare(label)
    for written, age in _AGES.get(country.upper(), {}).items():
        if _bare(written) == wanted:
            return Certificate(written, age)
    if re.fullmatch("1?[0-9]|2[01]", wanted):
        return Certificate(f"{wanted}+", int(wanted))
    return None


def certificates_of(country: str) -> tuple[Certificate, ...]:
    """One for each minimum age, mildest first. Plain ages for a country that has no table here."""
    ages = _AGES.get(country.upper(), {f"{age}+": age for age in (0, 6, 12, 16, 18)})
    first = {age: written for written, age in reversed(ages.items())}
    return tuple(Certificate(first[age], age) for age in sorted(first))


def strictest(certificates: Iterable[Certificate | None]) -> Certificate | None:
    """The one with the highest age. Of equals, the first."""
    return max(filter(None, certificates), key=lambda certificate: certificate.minimum_age, default=None)


def _bare(label: str) -> str:
    return _NOISE.sub("", label.upper())
