"""Which listings are not films: quizzes, talks, relays of stage and sport, and compilations."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.domain.film import Film
from engine.identity.evidence import ENOUGH_SUPPORT, MOST_DESCRIPTIONS, same_runtime, support
from engine.identity.index import FilmIndex
from engine.identity.titles import loose_key, title_key
from engine.listings.claims import Claim
from engine.listings.conditions import read_conditions
from engine.listings.occasions import calls_it_an_occasion, is_an_occasion, replaces_the_film
from engine.listings.releases import plays_a_full_run

FILM_CATEGORIES = frozenset({"movie", "film", "multiple-movies", "double-bill"})
EVENT_CATEGORIES = frozenset({"event", "quiz", "talk", "workshop", "comedy", "music", "tv", "shorts", "sport"})
LONGEST_FILM_MINUTES = 600
UNMARKED_PER_MARKED = 3
LONGEST_COMMON_TITLE = 5  # Words.

# Each is matched on a `title_key`. These are events whatever else is said: film databases list relays too.
_RELAY = re.compile(
    r"\b(?:nt ?live|national theatre|rsc live|royal shakespeare company|globe on screen|met opera|metropolitan opera"
    r"|the met (?:live|20\d\d)|royal (?:ballet|opera)|rbo|roh|bolshoi ballet|opera de paris|paris opera|glyndebourne"
    r"|opera australia|la scala|english national (?:ballet|opera)|(?:berliner|vienna|berlin) philharmoni\w+"
    r"|(?:opera|ballet|theatre|musical) live|open mic|(?:film|movie|pub|music) quiz|quiz night|pitchblack|tv preview"
    r"|uefa|fifa world cup|world cup 20\d\d|nfl|ufc \d+|wwe|six nations|(?:premier|champions) league|super bowl"
    r"|live viewing|do not book|private (?:hire|event|screening)|gift (?:card|voucher))\b"
)
# These are events unless they are known as a film.
_PROBABLE = re.compile(
    r"\b(?:in concert|(?:live|staged) concert|in cinemas$|live (?:at|from|on stage)|(?:world|arena|stadium) tour"
    r"|in conversation|masterclass|symposium|quiz$|comedy (?:night|club)|listening party|album playback|karaoke"
    r"|(?:film|writing|animation) workshop|grand prix (?:20\d\d|live)"
    r"|an evening with|\w+ v \w+ live|20\d\d (?:\w+ )?concert|workshop$|awards 20\d\d|(?:library|artist|author) talk"
    r"|all nighter|(?:movie|film) marathon|marathon$|(?:tri|quadri)logy(?: day| bill)?$"
    r"|shorts$|short films|short film (?!about)\w+|\w{0,3}sff|shorts (?:for|programme|showcase)|\w+fest 20\d\d$"
    r"|mystery (?:movie|film)|(?:secret|surprise) (?:scre\w+|film|movie|cinema)|(?:screen|scream) unseen)\b"
)
# These are events on a page of their own that credits nobody, at a cinema whose pages credit their films.
_POSSIBLE = re.compile(
    r"\b(?:quiz|talk|lecture|workshop|concert|live|tour|party|awards?|prize|showcase|session|library|the musical|opera"
    r"|ballet|orchestra|quartet|comedy|games|bingo|club$|course|class|introduc\w+|exhibition$|movies$)\b"
)
_UNNAMED = re.compile(r"^(?:mystery|secret|surprise|sneak)(?: \w+){0,2} (?:film|movie|feature|preview|peek)$")
_EPISODES = re.compile(r"\b(?:(?:season|series) \d+ ep|s\d+ ?e\d+|episodes \d|doctor who)")
_IN_THE_ROOM = re.compile(r"\b(?:quiz|comedy (?:night|club)|karaoke|workshop|masterclass|in conversation|party|club)\b")
_STAGED_GENRE = re.compile(
    r"(?<!space )(?<!soap )(?<!rock )\bopera\b|\b(?:ballet|theatre|live(?!.action)|quiz|marathons?|event$)\b", re.I
)
_STAGED_NOTE = re.compile(r"^[\w ]{0,20}\b(?:theatre|opera|ballet|dance):|captured live|live broadcast", re.I | re.M)
_SPECIAL = re.compile(r"\b(?:event cinema|screen arts)\b|^[\w ]{0,20}\bmusic:", re.I | re.M)
_BROADCASTER = re.compile(r"\b(?:bbc|itvx?|hbo|channel 4|apple tv|(?:sky|netflix|amazon|prime) (?:original|series))\b")
_PRESENTED_TALK = re.compile(r"\bpresents\b.*\bq and a\b")
_SIDE_ROOM = re.compile(r"\b(?:library|bar|foyer|upstairs|education|workshop|cafe|gallery)\b", re.I)
_SCREENED = re.compile(r"\b(?:screening|premiere|preview|film|cinema|double|q and a|intro\w*|presented by|\d+mm)\b")


def find_events(claims: Sequence[Claim], named: Sequence[Claim], known: FilmIndex) -> set[int]:
    """The positions of the events. `named` holds the same claims with their strands taken off."""
    credited = Counter[str]()
    for claim in claims:
        credited[claim.source] += 3 if claim.film.directors else -1  # Positive if over a quarter name a director.
    by_title = defaultdict(list)
    for at, claim in enumerate(named):
        by_title[loose_key(claim.film.title)].append(at)

    events: set[int] = set()
    for places in by_title.values():
        namesakes = [named[at] for at in places[:MOST_DESCRIPTIONS]]
        for at in places:
            if _is_event(claims[at], named[at], namesakes, known, credited[claims[at].source] > 0):
                events.add(at)
    return events | _same_events(named, events)


def _is_event(claim: Claim, named: Claim, namesakes: list[Claim], known: FilmIndex, usually_credits: bool) -> bool:
    film, category = claim.film, claim.listing.category.lower()
    strands, name, _ = film.title.partition(named.film.title)
    words = title_key(strands + name)
    if category in EVENT_CATEGORIES or _RELAY.search(title_key(claim.listing.title.partition(" + ")[0])):
        return True
    if category in FILM_CATEGORIES:
        return False
    too_long = (film.runtime_minutes or 0) > LONGEST_FILM_MINUTES
    if too_long or _is_staged(claim, namesakes) or _is_one_evening(claim, namesakes):
        return known.identify(named.film) is None
    in_front = claim.listing.title.partition(name)[0] + name if name else ""
    about_a_film = any(map(replaces_the_film, re.split(": | - ", in_front)[:-1]))
    listed = title_key(claim.listing.title)
    is_known = _is_known(named.film, known, by_any_film=not strands)
    runs = _plays_daily(claim) and _IN_THE_ROOM.search(words)
    if (
        _PROBABLE.search(words)
        or _UNNAMED.search(title_key(film.title))
        or _EPISODES.search(listed)
        or (about_a_film and not film.directors)
    ):
        on_release = film.directors and plays_a_full_run(namesakes)  # "Trolls World Tour"
        names_a_film = is_known and not about_a_film and not _EPISODES.search(listed)
        return not (on_release or runs or names_a_film or known.identify(named.film))
    if film.directors or film.cast or claim.wording.year:
        return False
    screens = {performance.screen for performance in claim.listing.performances}
    # A blank in somebody's table says nothing, as they may only have left it out.
    uncredited = usually_credits and claim.listing.url
    if (
        uncredited
        and screens
        and all(map(_SIDE_ROOM.search, screens))
        and not (film.certificate and _SCREENED.search(listed))
    ):
        return True
    if is_known or runs or any(other.film.directors for other in namesakes) or known.identify(named.film):
        return False
    if (
        is_an_occasion(named.film.title)
        or any(map(calls_it_an_occasion, claim.wording.parts[1:]))
        or (uncredited and _POSSIBLE.search(words))
    ):
        return True
    described = film.year or film.genres or film.certificate or film.overview
    repeated = sum(len(listing.performances) for listing in claim.listings) > 1
    screened = _SCREENED.search(listed) or read_conditions(*claim.annotations).language
    return bool(uncredited) and not (described or repeated or screened)


def _is_known(film: Film, known: FilmIndex, *, by_any_film: bool) -> bool:
    """By its title alone. A festival may give a programme a name that some little-known film has."""
    fits = any(support(film, other) is not None for other in known.established(film.title))
    return fits and (by_any_film or known.is_well_known(film.title))


def _plays_daily(claim: Claim) -> bool:
    """A quiz or a comedian is not on for three days running."""
    days = {one.starts.toordinal() for one in claim.listing.performances}
    return any({day + 1, day + 2} <= days for day in days)


def _is_staged(claim: Claim, namesakes: list[Claim]) -> bool:
    """Cinemas also sell documentaries and cartoons as special events, so those take more than the label."""
    labels = " ".join(claim.listing.genres)
    staged = _STAGED_GENRE.search(labels) or _STAGED_NOTE.search(claim.notes)
    musical = not {"music", "musical"}.isdisjoint(claim.film.genres) and not claim.wording.anniversary
    if not staged and not (musical and _is_special(claim)):
        return False
    if any("documentary" in other.film.genres for other in namesakes):
        return False
    return bool(staged) or not plays_a_full_run(namesakes)


def _is_one_evening(claim: Claim, namesakes: list[Claim]) -> bool:
    """Television, or somebody's own show. Nobody has graded it, and no other cinema has it."""
    film, listed = claim.film, title_key(claim.listing.title)
    if film.certificate or len(namesakes) > 1 or any(len(one.performances) > 1 for one in claim.listings):
        return False
    if _BROADCASTER.search(listed):
        return not film.runtime_minutes
    described = film.cast or film.year or film.genres or (film.directors and film.runtime_minutes)
    return bool(_PRESENTED_TALK.search(listed)) and not described


def _is_special(claim: Claim) -> bool:
    return any(map(_SPECIAL.search, (*claim.listing.genres, claim.notes)))


def _same_events(claims: Sequence[Claim], events: set[int]) -> set[int]:
    """What some sources mark as an event is one at the others too, even under a shorter title."""
    marked, unmarked, sold_as_special = defaultdict(list), defaultdict(set), set()
    for at, claim in enumerate(claims):
        if at in events:
            for title in (claim.film.title, claim.wording.parts[0]):
                marked[loose_key(title)].append(claim)
        else:
            if _is_special(claim):
                sold_as_special.add(loose_key(claim.film.title))
            unmarked[loose_key(claim.film.title)].add(claim.source)

    def is_copy(claim: Claim) -> bool:
        key = loose_key(claim.film.title)
        sources = {other.source for other in marked[key][:MOST_DESCRIPTIONS] if _is_same_show(claim.film, other)}
        # One cinema's gala night does not turn a film into an event everywhere.
        agreed = len(sources) + (key in sold_as_special) > 1 or len(unmarked[key]) <= UNMARKED_PER_MARKED * len(sources)
        return agreed and claim.listing.category not in FILM_CATEGORIES

    return {at for at, claim in enumerate(claims) if at not in events and is_copy(claim)}


def _is_same_show(film: Film, event: Claim) -> bool:
    strength = support(film, event.film)
    if strength is None or (len(event.wording.parts) > 1 and event.film.title == event.wording.parts[-1]):
        return False  # "Library Talk: Nosferatu" is about the film.
    too_long_for_a_namesake = len(film.title.split()) > LONGEST_COMMON_TITLE
    return strength >= ENOUGH_SUPPORT or (not film.year and (same_runtime(film, event.film) or too_long_for_a_namesake))
