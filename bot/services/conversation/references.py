"""Works out which films a message means: by name, by "the second", "the 7:15" or "the Dylan one", or by "it"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.services.turn import Turn
from bot.store.people.dialogues import SubjectIds
from engine.domain.film import Film
from engine.domain.programme import Showing
from engine.fingerprint.wishes.matcher import FITS_FROM
from engine.fingerprint.wishes.phrases import FRAME
from engine.fingerprint.words import singulars
from engine.language.change import Change, Intent, Reference, Stance

CLOCK_MINUTES = 720
NEAR_MINUTES = 20  # "The 7 o'clock" may start at ten past.
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
FAINT_DEGREE, CLEAR_LEAD = 0.25, 0.1


@dataclass(frozen=True, slots=True)
class Meant:
    film: Film
    showing: Showing | None = None

    @property
    def ids(self) -> SubjectIds:
        return SubjectIds(self.film.id, self.showing.id if self.showing else "")


def recalled(turn: Turn, stored: Sequence[SubjectIds]) -> list[Meant]:
    """A showing that is no longer listed leaves its film."""
    return [
        Meant(film, turn.snapshot.browser.showing(ids.showing))
        for ids in stored
        if (film := turn.snapshot.programme.films.get(ids.film) or turn.snapshot.films.get(ids.film))
    ]


def shown(turn: Turn) -> list[Meant]:
    """Empty if one of them is no longer listed, as the rest would then be miscounted."""
    showings = [turn.snapshot.browser.showing(id) for id in turn.dialogue.shown]
    listed = [Meant(turn.snapshot.programme.films[showing.film_id], showing) for showing in showings if showing]
    return listed if len(listed) == len(showings) else []


def in_view(turn: Turn) -> Meant | None:
    """The film last talked about; or else the only one that was shown, or asked for."""
    if turn.dialogue.focus.film:
        return next(iter(recalled(turn, [turn.dialogue.focus.film])), None)
    listed, titles = shown(turn), turn.dialogue.request.wishes.titles
    if len({one.film.id for one in listed}) == 1:
        return listed[0] if len(listed) == 1 else Meant(listed[0].film)
    return next(iter(_titled(turn, min(titles))), None) if len(titles) == 1 else None


def named(turn: Turn, title: str) -> list[Meant]:
    """ "Dylan" is the film in view that is about him, rather than an old one whose title starts so."""
    found = _titled(turn, title)
    if turn.snapshot.films.titled(title) or (found and found[0].film.id in turn.snapshot.programme.films):
        return found
    return described if len(described := _described(turn, title, talked_of(turn))) == 1 else found


def _titled(turn: Turn, title: str) -> list[Meant]:
    """A film that was shown comes before one that is on, and that before its namesakes."""
    films, on = turn.snapshot.films.search(title), turn.snapshot.programme.films
    focus = recalled(turn, [turn.dialogue.focus.film]) if turn.dialogue.focus.film else []
    for group in (focus, shown(turn)):
        if at_hand := [one for one in group if any(one.film.id == film.id for film in films)]:
            return at_hand if len(at_hand) == 1 else [Meant(at_hand[0].film)]
    return [Meant(on[film.id]) for film in films if film.id in on][:1] or [Meant(film) for film in films[:1]]


def talked_of(turn: Turn) -> list[Meant]:
    """Those that were shown, and then any other that was compared or is in view."""
    found = shown(turn)
    for one in filter(None, [*side_by_side(turn), in_view(turn)]):
        found += [] if _among(one, found) else [one]
    return found


def side_by_side(turn: Turn) -> list[Meant]:
    """Those that were compared; or else the last two that were asked about, unless both are on the list."""
    focus = turn.dialogue.focus
    pair = recalled(turn, [focus.earlier, focus.film]) if focus.earlier and focus.film else []
    return recalled(turn, focus.compared) or ([] if all(_among(one, shown(turn)) for one in pair) else pair)


def on_elsewhere(turn: Turn, words: str) -> Meant | None:
    """The film that some words describe, among all that are on, if it stands clear of the rest."""
    table = turn.snapshot.recommender.table
    degrees = table.by_showing(table.wishes.degree(words))
    if not len(degrees) or degrees.max() < FITS_FROM:
        return None
    near = {table.showings[row].film_id for row in (degrees > degrees.max() - CLEAR_LEAD).nonzero()[0]}
    return Meant(table.programme.films[near.pop()]) if len(near) == 1 else None


def only_one_with(turn: Turn, people: frozenset[str]) -> Meant | None:
    """Of all the films that are on: "that Mark Wahlberg one"."""
    films = turn.snapshot.programme.films.values() if people else ()
    found = [film for film in films if not people.isdisjoint((*film.cast, *film.directors))]
    return Meant(found[0]) if len(found) == 1 else None


def pointed_at(turn: Turn, reference: Reference) -> tuple[list[Meant], bool]:
    """The films, and whether they are sure. If not, they are those to choose from, or there is none."""
    listed, current = shown(turn), in_view(turn)
    compared = side_by_side(turn)
    if (word := reference.words.casefold()) in ORDINALS:
        reference = replace(reference, positions=(ORDINALS.index(word),))
    if current and not listed and reference.positions in ((0,), (-1,)):  # "The first", of one.
        return [current], True
    if reference.positions:
        places = [at for at in reference.positions if -len(listed) <= at < len(listed)]
        return ([listed[at] for at in places], True) if len(places) == len(reference.positions) else (listed, False)
    options = talked_of(turn)
    if reference.start is not None:
        found = _starting_at(reference.start, [*options, *filter(None, [current])])
    elif reference.words.casefold() in ("other", "others", "rest"):
        found = [one for one in compared or options if not (current and one.film.id == current.film.id)]
    elif reference.words:
        found = _described(turn, reference.words, options)
    elif reference.is_plural:
        return compared or options, bool(options)
    else:
        found = [current] if current and (current.showing or not reference.is_cinema) else []
        if reference.is_cinema and not found and len({one.showing and one.showing.cinema_id for one in listed}) == 1:
            found = listed[:1]
    found = list({one.ids: one for one in found}.values())
    return found, len(found) == 1 or (reference.is_plural and bool(found))


def only_names(turn: Turn, change: Change, text: str, options: Sequence[Meant]) -> Meant | None:
    """The one option that a message names or points at, if it says nothing else."""
    rest = replace(
        change,
        references=(),
        intent=Intent.RECOMMEND,
        wishes=replace(change.wishes, titles=frozenset(), cinemas=frozenset()),
    )
    if change.intent not in (Intent.RECOMMEND, Intent.CHOOSE) or not rest.is_empty:
        return None
    reference = next(iter(change.references), None)
    if reference is None:
        found = _described(turn, min(change.wishes.titles | change.wishes.cinemas, default=text), options)
    elif reference.stance not in (Stance.WANTED, Stance.ASKED):
        return None
    elif reference.positions:
        found = [options[at] for at in reference.positions if -len(options) <= at < len(options)]
    else:
        found = pointed_at(turn, reference)[0]
    return found[0] if len(found) == 1 else None


def _among(one: Meant, others: Sequence[Meant]) -> bool:
    return any(one.film.id == other.film.id for other in others)


def _starting_at(start: int, options: Sequence[Meant]) -> list[Meant]:
    def minutes_off(showing: Showing) -> int:
        return abs((showing.starts.hour * 60 + showing.starts.minute) % CLOCK_MINUTES - start)

    timed = [(minutes_off(one.showing), one) for one in options if one.showing]
    slack = 0 if start % 60 or any(off == 0 for off, _ in timed) else NEAR_MINUTES
    return [one for off, one in timed if off <= slack]


def _described(turn: Turn, words: str, options: Sequence[Meant]) -> list[Meant]:
    """By an extreme; then by a name in what was shown; then by a word of the synopsis; then by the fingerprint."""
    if not options:
        return []
    wanted = {word for word in singulars(words) if word not in FRAME}
    if extreme := _extreme(turn, words.casefold(), options):
        return extreme
    fingerprints, cinemas = turn.snapshot.recommender.models.fingerprints, turn.snapshot.programme.cinemas

    def names(one: Meant) -> list[str]:
        at = [cinemas[one.showing.cinema_id].name, *one.showing.labels] if one.showing else []
        return [one.film.title, *one.film.directors, *one.film.cast, one.film.language or "", *at]

    matcher = fingerprints.matcher([one.film for one in options])
    texts: list[Callable[[Meant], list[str]]] = [names]
    if not matcher.themes_of(words):  # A synopsis may call anything "funny".
        texts += [lambda one: [fingerprints.of(one.film).premise], lambda one: [fingerprints.of(one.film).terms]]
    for text_of in texts:
        if found := [one for one in options if wanted and wanted <= set(singulars(" ".join(text_of(one))))]:
            return found
    degrees = matcher.degree(words)
    if degrees.max() < (FAINT_DEGREE if matcher.themes_of(words) else FITS_FROM):
        return []
    return [one for one, degree in zip(options, degrees, strict=True) if degree > degrees.max() - CLEAR_LEAD]


def _extreme(turn: Turn, word: str, options: Sequence[Meant]) -> list[Meant]:
    place = turn.dialogue.request.place or turn.preferences.places.get("home")
    cinemas, films = turn.snapshot.programme.cinemas, turn.snapshot.programme.films

    def km(showing: Showing) -> float | None:
        return place.point.km_to(cinemas[showing.cinema_id].point) if place else None

    measures: dict[tuple[str, str], Callable[[Showing], float | None]] = {
        ("early earlier earliest sooner soonest", "late later latest"): lambda showing: showing.starts.timestamp(),
        ("short shorter shortest", "long longer longest"): lambda showing: showing.runtime_minutes,
        ("close closer closest near nearer nearest", "far further furthest"): km,
        ("old older oldest", "new newer newest"): lambda showing: films[showing.film_id].year,
    }
    for (least, most), measure in measures.items():
        if word in (*least.split(), *most.split()):
            known = [(value, one) for one in options if one.showing and (value := measure(one.showing)) is not None]
            best = (min if word in least.split() else max)((value for value, _ in known), default=None)
            return [one for value, one in known if value == best]
    return []
