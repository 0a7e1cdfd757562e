"""The addresses that an operator names, and which others are on the same site."""

import re
from dataclasses import dataclass

from yarl import URL

from engine.domain.place import Point
from engine.errors import MatineeError
from providers.showtimes.positions import point_at

_NUMBER = r"-?\d+(?:\.\d+)?"
_SEPARATOR = re.compile(rf",(?!\s*{_NUMBER}\s*(?:,|$))|[\s;]+(?=\w+://)")
_WITH_POSITION = re.compile(rf"(.+?)\s*@\s*({_NUMBER})\s*,\s*({_NUMBER})")


@dataclass(frozen=True, slots=True)
class SiteAddress:
    url: URL
    point: Point | None = None  # For a cinema that the site does not place.


def read_addresses(setting: str) -> list[SiteAddress]:
    """Addresses with commas between them. Each may end in "@ lat,lon"."""
    return list(dict.fromkeys(_address(entry.strip()) for entry in _SEPARATOR.split(setting) if entry.strip()))


def resolve(base: URL, link: str) -> URL | None:
    """The web address that a link on the page at `base` leads to, without its fragment."""
    try:
        url = base.join(URL(re.sub(r"^webcals?:", f"{base.scheme}:", link.strip(), flags=re.I))).with_fragment(None)
        return url if url.scheme in ("http", "https") and url.host and url.port else None
    except ValueError:
        return None


def is_same_site(one: URL, other: URL) -> bool:
    """The same host and port, with or without "www." and TLS."""
    return _site(one) == _site(other)


def _site(url: URL) -> tuple[str, int | None]:
    return (url.raw_host or "").removeprefix("www."), None if url.is_default_port() else url.port


def _address(entry: str) -> SiteAddress:
    placed = _WITH_POSITION.fullmatch(entry)
    link = placed[1] if placed else entry
    url = resolve(URL("https://"), link if "://" in link else f"https://{link}")
    if url is None or " " in link or (url.is_default_port() and "." not in url.authority):
        raise MatineeError(f"MATINEE_WEBSITES: {entry[:80]!r} is not a web address; put commas between addresses")
    try:
        return SiteAddress(url, point_at(placed[2], placed[3]) if placed else None)
    except ValueError:
        raise MatineeError(f"MATINEE_WEBSITES: the position after {url.host} is not a latitude and longitude") from None
