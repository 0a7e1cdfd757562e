"""What a cinema's name and address say about the place around it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.domain.listing import Cinema
from engine.gazetteer.words import BUILDINGS, ORDINARY, STREETS, VENUE, words

# British, with or without the second half; or all digits, as most other countries have them.
_POSTCODE = re.compile(r"\b([A-Z]{1,2}\d[A-Z\d]?)(?: ?(\d[A-Z]{2}))?\b|\b(\d{4,6}|\d\d-\d{3})\b", re.IGNORECASE)
_HOUSE_NUMBER = re.compile(r"^\d+[a-z]?(?: ?[-–/] ?\d+[a-z]?)? | \d+[a-z]?(?: ?[-–/] ?\d+[a-z]?)?$", re.IGNORECASE)
_INDOORS = frozenset({"unit", "floor", "level", "suite"})


@dataclass(frozen=True, slots=True)
class PlacePhrase:
    text: str
    words: tuple[str, ...]
    is_area: bool  # A neighbourhood, rather than a street or a building.


@dataclass(frozen=True, slots=True)
class Site:
    cinema: Cinema
    name: frozenset[str]  # The words that identify it.
    brand: frozenset[str]  # Those of them that are its chain's.
    phrases: tuple[PlacePhrase, ...]  # The address's first, then the name's.
    postcodes: tuple[str, ...]  # From the exact one to the widest.

    @property
    def neighbourhood(self) -> str:
        return next((phrase.text for phrase in self.phrases if phrase.is_area), "")


def postcodes(text: str) -> tuple[str, ...]:
    """The last postcode in the text, then its wider forms: N1C 4DN, N1C 4, N1C, N1."""
    found = _POSTCODE.findall(text.upper())
    if not found:
        return ()
    outward, inward, digits = found[-1]
    if digits:
        return (digits,)
    exact = [f"{outward} {inward}", f"{outward} {inward[0]}"] if inward else []
    return tuple(dict.fromkeys([*exact, outward, re.sub(r"(?<=\d)[A-Z]$", "", outward)]))


def read_sites(cinemas: Sequence[Cinema]) -> tuple[list[Site], list[str]]:
    """Each cinema's site, and the parts that most addresses share: the city, then the country."""
    addresses = [_parts(cinema.address) for cinema in cinemas]
    counts = Counter(part for parts in addresses for part in dict.fromkeys(parts))
    shared = [part for part, count in counts.items() if count > max(1, sum(map(bool, addresses)) / 2)]
    # Some sources name no chains, but a word that starts several names and is in few addresses is one.
    starts = Counter(word for cinema in cinemas for word in words(cinema.name)[:1] if word not in ORDINARY)
    local = Counter(word for cinema in cinemas for word in set(words(cinema.address)))
    brands = {word for word, count in starts.items() if count >= 3 and local[word] < count / 2}
    sites = [
        _site(cinema, [part for part in parts if part not in shared], brands | set(words(cinema.chain)))
        for cinema, parts in zip(cinemas, addresses, strict=True)
    ]
    return sites, shared


def _parts(address: str) -> list[str]:
    parts = [part.strip() for part in re.split(r"[,\n]| - (?!\d)", address)]
    code = next(iter(postcodes(address)), "")
    # The first part may start with a house number of four digits.
    parts[1:] = [_POSTCODE.sub("", part).strip() if code in postcodes(part) else part for part in parts[1:]]
    return [part for part in parts if words(part) and not _INDOORS & set(words(part))]


def _site(cinema: Cinema, parts: list[str], brands: set[str]) -> Site:
    phrases = []
    for part in parts:
        text = _HOUSE_NUMBER.sub("", part)
        if found := words(text):
            is_street = text != part or found[-1] in STREETS
            phrases.append(PlacePhrase(text, found, not (is_street or found[0] == "the" or BUILDINGS & set(found))))
    name = frozenset(words(cinema.name)) - VENUE
    brand = name & brands
    # A chain names its branches for where they are: "Curzon Soho", but also "The Gate Picturehouse".
    own = [word for word in cinema.name.split() if not set(words(word)) <= (brand | VENUE) - {"the"}]
    if found := words(" ".join(own)):
        named_for_area = "the" not in found and not BUILDINGS & set(found) and not own[0].isupper()
        phrases.append(PlacePhrase(" ".join(own), found, bool(brand) and named_for_area))
    return Site(cinema, name, brand, tuple(phrases), postcodes(cinema.address))
