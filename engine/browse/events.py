"""Finds special events by their own words, as few have a synopsis to match by meaning."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from engine.domain.programme import EventKind, Programme, Showing, SpecialEvent
from engine.domain.request import Wishes
from engine.identity.titles import title_key
from engine.stages.showing_table import Mask, ShowingTable
from engine.text.negations import NEGATIONS

RELAYED = (EventKind.THEATRE, EventKind.OPERA, EventKind.BALLET, EventKind.MUSIC, EventKind.SPORT)
_ALSO_CALLED = {
    EventKind.THEATRE: "theater play stage nt",
    EventKind.BALLET: "dance",
    EventKind.MUSIC: "concert gig",
    EventKind.COMEDY: "standup",
    EventKind.TALK: "lecture",
    EventKind.MARATHON: "nighter",
}
_SAYS_NOTHING = frozenset(
    [
        "a",
        "an",
        "the",
        "of",
        "and",
        "in",
        "at",
        "on",
        "any",
        "some",
        "live",
        "event",
        "special",
        "broadcast",
        "relay",
        "screening",
        "show",
    ]
)
_REFUSING = NEGATIONS | {"but", "except", "hate", "than"}


class EventTable:
    def __init__(self, programme: Programme, country: str) -> None:
        self.by_id = {event.details.id: event for event in programme.events}
        showings = sorted((one for event in programme.events for one in event.showings), key=_start)
        films = {id: event.details for id, event in self.by_id.items()}
        self.table = ShowingTable(replace(programme, films=films, showings=tuple(showings)), country)
        self._words = {id: _words_of(event) for id, event in self.by_id.items()}

    def showing(self, showing_id: str) -> Showing | None:
        row = self.table.row_of.get(showing_id)
        return None if row is None else self.table.showings[row]

    def of_kind(self, kinds: Iterable[EventKind]) -> Mask:
        kinds = set(kinds)
        return self.table.having("film", [id for id, event in self.by_id.items() if event.kind in kinds])

    def named(self, phrases: Iterable[str]) -> Mask:
        """The showings of the events that have every word of any one phrase."""
        asked = [words for phrase in phrases if (words := _words(phrase))]
        return self.table.having("film", [id for id, has in self._words.items() if any(one <= has for one in asked)])

    def is_title(self, phrase: str, kinds: Collection[EventKind]) -> bool:
        """Whether the words are part of a title, as "Swan Lake" is."""
        words, events = _words(phrase), (event for event in self.by_id.values() if event.kind in kinds)
        return bool(words) and any(words <= _words(event.details.title) for event in events)

    def refused(self, wishes: Wishes) -> Mask:
        return self.named({*wishes.no_titles, *wishes.no_people, *wishes.no_described, *wishes.no_genres})

    def asked_for(self, wishes: Wishes) -> Mask | None:
        """None if the wishes say nothing of what the event is."""
        phrases = [one for one in (*wishes.titles, *wishes.people, *wishes.described, *wishes.genres) if _words(one)]
        return self.named(phrases) if phrases else None


def kinds_named(text: str) -> frozenset[str]:
    """The kinds of event that a text names: "any concerts or opera?". Empty if it may be refusing one."""
    words = _words(text.replace("'", "").replace("’", ""))
    if not words.isdisjoint(_REFUSING):
        return frozenset()
    return frozenset(kind.value for kind in EventKind if words & _words(f"{kind} {_ALSO_CALLED.get(kind, '')}"))


def _start(showing: Showing) -> float:
    return showing.starts.timestamp()


def _words_of(event: SpecialEvent) -> frozenset[str]:
    titles, details = {showing.listed_title for showing in event.showings}, event.details
    about = (event.kind, _ALSO_CALLED.get(event.kind, ""), *details.genres, *details.directors, *details.cast)
    in_company_name = {EventKind.BALLET: {"opera"}, EventKind.OPERA: {"ballet"}}  # "Royal Ballet and Opera"
    return _words(" ".join((*titles, *about))) - in_company_name.get(event.kind, set())


def _words(text: str) -> frozenset[str]:
    words = (word.removesuffix("zes").removesuffix("s") if len(word) > 3 else word for word in title_key(text).split())
    return frozenset(words) - _SAYS_NOTHING
