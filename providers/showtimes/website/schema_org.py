"""Reads schema.org's events, films and cinemas, in the shape of JSON-LD."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from yarl import URL

from engine.domain.listing import Listing, Performance
from engine.text.accents import fold
from engine.text.languages import LANGUAGES
from providers.showtimes import file_cells, text
from providers.showtimes.positions import point_at
from providers.showtimes.source import LISTED_YEARS
from providers.showtimes.website.addresses import resolve
from providers.showtimes.website.page import Page, Venue, VenueListing, notes_in, one_line, plain_text, synopsis_in

Node = dict[str, Any]

SCREENING = "screeningevent"
POSSIBLE_SCREENINGS = frozenset({SCREENING, "event", "visualartsevent", "childrensevent"})
ADDRESS_PARTS = ("streetAddress", "addressLocality", "postalCode")
_DURATION = TypeAdapter(timedelta)
_DATE_AND_TIME = re.compile(r"\d{4}-?\d\d?-?\d\d?[T ]\d")
_ROOM = re.compile(
    r"(?:screen|cinema|auditorium|studio|theat(?:re|er)|sala|salle|saal) ?(?:\d+|[a-z]|one|two|three)", re.I
)


def read_markup(items: Iterable[Any], base: URL) -> Page:
    return _Graph(list(items), base).page()


class _Graph:
    """All of a page's blocks together, since one may refer to another's `@id`."""

    def __init__(self, items: list[Any], base: URL) -> None:
        self._base = base
        self._nodes = list(_nodes_in(items))
        self._by_id: dict[str, Node] = defaultdict(dict)
        for node in self._nodes:
            if isinstance(node.get("@id"), str):
                self._by_id[node["@id"]] |= {key: value for key, value in node.items() if value}
        self._films: dict[int, Listing] = {}

    def page(self) -> Page:
        performances: dict[VenueListing, list[Performance]] = defaultdict(list)
        unread = []
        for event in self._events():
            film = self._film_of(event)
            try:
                venue, room = self._location(event)
                performance = self._performance(event, film, room)
            except text.MALFORMED:
                unread += [film.title] if SCREENING in _types(event) or not event.get("startDate") else []
                continue
            is_screening = SCREENING in _types(event) or "movie" in _types(self._node(event, "workPresented"))
            category = "" if is_screening or _types(event) & POSSIBLE_SCREENINGS else "event"
            performances[VenueListing(venue, replace(film, category=category), is_screening)].append(performance)
        listings = [
            replace(one, listing=replace(one.listing, performances=tuple(run))) for one, run in performances.items()
        ]
        films = (self._film(node) for node in self._nodes if "movie" in _types(node))
        cinemas = (self._venue(self._resolved(node)) for node in self._nodes if "movietheater" in _types(node))
        return Page(tuple(listings), tuple(dict.fromkeys(films)), tuple(dict.fromkeys(cinemas)), unread=tuple(unread))

    def _events(self) -> Iterator[Node]:
        """Those that people attend. An event's own showings inherit what it says."""
        events = [node for node in self._nodes if any(kind.endswith(("event", "eventseries")) for kind in _types(node))]
        parents = {id(child): event for event in events for child in self._all(event, "subEvent")}
        for event in events:
            online = "Online" in str(event.get("eventAttendanceMode")) or _types(event) & {"publicationevent"}
            if not (online or event.get("subEvent") or set(event) <= {"@id", "@type"}):
                parent = parents.get(id(event), {})
                yield {key: parent.get(key) for key in ("name", "location", "workPresented")} | event

    def _film_of(self, event: Node) -> Listing:
        works = self._all(event, "workPresented") or self._all(event, "workFeatured")
        films = [film for work in works if (film := self._film(work)).title]
        if len(films) > 1:
            film = Listing("", text.verbatim(" + ".join(film.title for film in films)), ())
        else:
            film = films[0] if films else Listing("", one_line(self._text(event, "name")), ())
        return replace(
            film,
            runtime_minutes=film.runtime_minutes or _minutes(self._text(event, "duration")),
            synopsis=film.synopsis or synopsis_in(plain_text(self._text(event, "description")), film.title),
        )

    def _film(self, node: Node) -> Listing:
        if "@id" not in node:
            return self._read_film(node)
        node = self._resolved(node)
        if id(node) not in self._films:  # Hundreds of showings may refer to one film.
            self._films[id(node)] = self._read_film(node)
        return self._films[id(node)]

    def _read_film(self, node: Node) -> Listing:
        url = self._link(node)
        title = _uncut(one_line(self._text(node, "name")), url)
        imdb = re.search(r"imdb\.com/title/(tt\d{7,10})", " ".join(self._texts(node, "sameAs")))
        # A date with a time of day is that of the page, not of the film.
        dates = (self._text(node, key) for key in ("copyrightYear", "dateCreated", "datePublished"))
        trailer = self._node(node, "trailer")
        return Listing(
            "",
            title,
            (),
            url,
            year=next((year for date in dates if ":" not in date and (year := text.year(date))), None),
            directors=self._names(node, "director"),
            cast=self._names(node, "actor") or self._names(node, "actors"),
            genres=self._names(node, "genre"),
            runtime_minutes=_minutes(self._text(node, "duration")),
            certificate=one_line(self._text(node, "contentRating")),
            synopsis=synopsis_in(plain_text(self._text(node, "description")), title),
            trailer_url=text.trailer(self._text(trailer, "url") or self._text(trailer, "embedUrl")),
            aliases=(f"imdb:{imdb[1]}",) if imdb else (),
        )

    def _performance(self, event: Node, film: Listing, room: str) -> Performance:
        from dateutil.parser import parse

        written = self._text(event, "startDate")
        if not (film.title and _DATE_AND_TIME.match(written)) or (starts := parse(written)).year not in LISTED_YEARS:
            raise ValueError
        starts.utcoffset()  # Raises for one of more than a day.
        if SCREENING not in _types(event) and _lasts_days(starts, self._text(event, "endDate")):
            raise ValueError
        offers = self._all(event, "offers")
        links = (self._link(node) for node in (*offers, event))
        sold_out = [bool(re.search("SoldOut|OutOfStock", self._text(offer, "availability"))) for offer in offers]
        # What the event's name adds to the film's is often who may come: "Parent & Baby: Alien".
        added = re.sub(re.escape(film.title), "\n", one_line(self._text(event, "name")), flags=re.I).splitlines()
        notes = [
            *(part.strip(" :-–|()") for part in added),
            notes_in(plain_text(self._text(event, "description")), film.title),
        ]
        return Performance(
            starts,
            next(filter(None, links), film.url or str(self._base)),
            room,
            "\n".join(filter(None, notes)),
            bool(offers) and all(sold_out),
            self._flags(event),
        )

    def _flags(self, event: Node) -> frozenset[str]:
        labels = [*self._names(event, "videoFormat")]
        labels += ["subtitled"] * bool(self._text(event, "subtitleLanguage"))
        labels += ["cancelled"] * bool(re.search("Cancelled|Postponed|MovedOnline", self._text(event, "eventStatus")))
        labels += [f"language:{name}" for name in self._names(event, "inLanguage")[:1] if name.title() in LANGUAGES]
        labels += [f"over {age}s" for age in re.findall(r"^(\d\d)[-+]$", self._text(event, "typicalAgeRange"))]
        labels += [f"certificate:{label}" for label in self._names(event, "contentRating")]
        return text.flags_in(", ".join(labels))

    def _location(self, event: Node) -> tuple[Venue, str]:
        """The venue, and the room in it."""
        place = self._node(event, "location")
        venue = self._venue(place)
        if building := self._node(place, "containedInPlace"):
            return (self._venue(building), venue.name) if "movietheater" in _types(building) else (venue, "")
        return (replace(venue, name=""), venue.name) if _ROOM.fullmatch(venue.name) else (venue, "")

    def _venue(self, place: Node) -> Venue:
        address, geo, point = self._node(place, "address"), self._node(place, "geo") or place, None
        with suppress(ValueError):
            point = point_at(*(self._text(geo, key).replace(",", ".") for key in ("latitude", "longitude")))
        lines = filter(None, (self._text(address, part) for part in ADDRESS_PARTS))
        return Venue(
            one_line(self._text(place, "name")), one_line(", ".join(lines) or self._text(address, "name")), point
        )

    def _all(self, node: Node, key: str) -> list[Node]:
        """A property's values as nodes. Plain text becomes a node with that name, unless it is a node's id."""
        values = _listed(node.get(key))[: text.MOST_NAMES * 10]
        plain = (
            {"@id" if str(v) in self._by_id else "name": str(v)} if isinstance(v, str | int | float) else v
            for v in values
        )
        return [
            self._resolved(value) if "startDate" not in value else value for value in plain if isinstance(value, dict)
        ]

    def _resolved(self, node: Node) -> Node:
        return self._by_id[node["@id"]] if isinstance(node.get("@id"), str) else node

    def _node(self, node: Node, key: str) -> Node:
        return next(iter(self._all(node, key)), {})

    def _texts(self, node: Node, key: str) -> list[str]:
        values = (
            v.get("name") or v.get("@value") or v.get("@id") if isinstance(v, dict) else v
            for v in _listed(node.get(key))
        )
        return [words for value in values if isinstance(value, str | int | float) and (words := text.words(str(value)))]

    def _text(self, node: Node, key: str) -> str:
        return next(iter(self._texts(node, key)), "")

    def _names(self, node: Node, key: str) -> tuple[str, ...]:
        names = (one_line(self._text(one, "name")) for one in self._all(node, key)[: text.MOST_NAMES])
        return text.names([name for listed in names for name in re.split(r",(?! Jr)", listed)])

    def _link(self, node: Node) -> str:
        link = self._text(node, "url").replace("&amp;", "&").replace("&#038;", "&")
        return text.link(str(resolve(self._base, link) or "")) if link else ""


def _nodes_in(items: list[Any]) -> Iterator[Node]:
    waiting = items[::-1]
    while waiting:
        if isinstance(item := waiting.pop(), dict):
            yield item
            waiting += reversed(item.values())
        elif isinstance(item, list):
            waiting += reversed(item)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "", False) else [value]


def _types(node: Node) -> set[str]:
    """Without their context or case: "https://schema.org/Movie" and "schema:Movie" are "movie"."""
    return {re.split("[/:]", kind)[-1].strip().lower() for kind in _listed(node.get("@type")) if isinstance(kind, str)}


def _minutes(duration: str) -> int | None:
    if not duration.startswith("P"):
        return file_cells.minutes(duration) if duration else None
    try:
        return text.runtime(_DURATION.validate_python(duration).total_seconds(), per_minute=60)
    except ValueError:
        return None


def _lasts_days(starts: datetime, ends: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\d", ends)) and ends[:10] > f"{starts + timedelta(days=1):%Y-%m-%d}"


def _uncut(title: str, url: str) -> str:
    """Some sites cut a long title short, but spell it out in the address of its page."""
    if not title.endswith(("...", "…")):
        return title
    words, slug = re.findall(r"\w+", fold(title)), url.rstrip("/").rpartition("/")[2].split("-")
    if slug[: len(words)] != words or len(slug) == len(words):
        return title
    rest = " ".join(slug[len(words) :])
    return f"{title.rstrip('.… ')} {rest.upper() if title.isupper() else rest}"
