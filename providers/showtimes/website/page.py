"""What one page or feed says, before its cinemas are placed and its times are given a zone."""

import re
from dataclasses import dataclass

from engine.domain.listing import Listing
from engine.domain.place import Point
from providers.showtimes import text

SHORTEST_SYNOPSIS, LONGEST_NOTE = 6, 8  # Words.
_NOTICE = re.compile(r"^\W*(?:content |trigger )?(?:warning|please note|note:)|\b(?:screening|tickets?)\b", re.I)
_OF_THE_SHOWING = re.compile(r"\b(?:screening|this showing)\b|^(?:\S+ ){1,3}only\W*$", re.I)


@dataclass(frozen=True, slots=True)
class Venue:
    name: str = ""
    address: str = ""
    point: Point | None = None


@dataclass(frozen=True, slots=True)
class VenueListing:
    venue: Venue
    listing: Listing  # With no cinema id. A start with no offset is on the cinema's clock.
    is_screening: bool = False  # The markup says so, rather than only that it is an event.


@dataclass(frozen=True, slots=True)
class Page:
    listings: tuple[VenueListing, ...] = ()
    films: tuple[Listing, ...] = ()  # Those that it describes, with no performances.
    cinemas: tuple[Venue, ...] = ()  # Those that it describes.
    links: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # The titles of showings that cannot be read.
    name: str = ""  # Of the site or the calendar.
    is_calendar: bool = False


def plain_text(markup: object) -> str:
    """Without the tags, entities and page-builder codes that sites leave in their data. Paragraphs become lines."""
    from w3lib.html import remove_tags, remove_tags_with_content, replace_entities

    marked = remove_tags_with_content(replace_entities(text.words(markup)), ("script", "style"))
    bare = remove_tags(re.sub(r"(?i)<(?:br|/p|/div|/li|/h\d)\b[^<>]*>", "\n", marked))
    lines = re.sub(r"\[/?[a-z]+_[^\[\]]*\]", " ", replace_entities(bare)).splitlines()
    return text.words("\n".join(" ".join(line.split()) for line in lines if line.strip()))


def one_line(markup: object) -> str:
    return text.verbatim(" ".join(plain_text(markup).split()))


def synopsis_in(description: str, title: str) -> str:
    """Nothing if the description only repeats the title, the time and the place."""
    lines = [line for line in description.splitlines() if len(line.replace(title, "").split()) >= SHORTEST_SYNOPSIS]
    story_first = sorted(lines, key=lambda line: bool(_NOTICE.search(line)))  # A card quotes the first sentence.
    return " ".join(line for line in story_first if line.count("|") < 2)


def notes_in(description: str, title: str) -> str:
    """What a description says of the showing. The story is left out, as its words would pass for rules of entry."""
    lines = description.replace(title, "").splitlines()
    sentences = (sentence for line in lines for sentence in re.split(r"(?<=[.!?]) ", line))
    short = (line for line in lines if len(line.split()) <= LONGEST_NOTE)
    about = (one for one in sentences if _OF_THE_SHOWING.search(one))
    return "\n".join(dict.fromkeys(filter(None, (note.strip(" :-–|") for note in (*short, *about)))))
