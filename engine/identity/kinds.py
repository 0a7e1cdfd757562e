"""Which listings are not films: quizzes, talks, relays of stage and sport, and compilations."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.identity.claims import Claim
from engine.identity.evidence import ENOUGH_SUPPORT, same_runtime, support
from engine.identity.index import FilmIndex
from engine.identity.titles import loose_key, title_key
from engine.identity.wording import without_tail

FILM_CATEGORIES = frozenset({"movie", "film", "multiple-movies", "double-bill"})
EVENT_CATEGORIES = frozenset({"event", "quiz", "talk", "workshop", "comedy", "music", "tv", "shorts", "sport"})
LONGEST_FILM_MINUTES = 600

# Each is matched on a `title_key`. These are events whatever else is said: film databases list relays too.
_RELAY = re.compile(
    r"\b(?:nt live|ntlive|national theatre|met opera|metropolitan opera|the met (?:live|20\d\d)|royal (?:ballet|opera)"
    r"|rbo|roh|rsc live|royal shakespeare company|bolshoi ballet|opera de paris|paris opera|opera australia|glyndebourne"
    r"|la scala|english national (?:ballet|opera)|(?:berliner|vienna|berlin) philharmoni\w+|globe on screen"
    r"|(?:opera|ballet|theatre|musical) live|open mic|(?:film|movie|pub|music) quiz|quiz night|do not book|pitchblack"
    r"|private (?:hire|event|screening)|gift (?:card|voucher)|tv preview|uefa|fifa world cup|nfl|ufc \d+|wwe|six nations"
    r"|(?:premier|champions) league|super bowl|live viewing)\b"
)
# These are events unless they are known as a film.
_PROBABLE = re.compile(
    r"\b(?:in concert|(?:live|staged) concert|in conversation|in cinemas$|live (?:at|from|on stage)|masterclass|symposium"
    r"|all nighter|(?:movie|film) marathon|marathon$|trilogy|quadrilogy|quiz$|shorts$|short films?|\w{0,3}sff"
    r"|shorts (?:for|programme|showcase)|mystery (?:movie|film)|(?:secret|surprise) (?:scre\w+|film|movie|cinema)"
    r"|(?:screen|scream) unseen|comedy (?:night|club)|listening party|album playback|karaoke|(?:season|series) \d+ ep\w*"
    r"|(?:world|arena|stadium) tour|(?:film|writing|animation) workshop|grand prix 20\d\d)\b"
)
# These are events if nobody is credited, at a cinema that credits its films.
_POSSIBLE = re.compile(
    r"\b(?:quiz|talk|lecture|workshop|concert|live|tour|party|awards?|prize|showcase|session|library|the musical|opera"
    r"|ballet|orchestra|quartet|comedy|games|bingo|club$|festival(?: 20\d\d)?$|course|class|introduc\w+|exhibition$)\b"
)
_STAGED_GENRE = re.compile(r"(?<!space )(?<!soap )(?<!rock )\bopera\b|\b(?:ballet|theatre|live|quiz|marathons?)\b", re.I)
_STAGED_NOTE = re.compile(r"^[\w ]{0,20}\b(?:theatre|opera|ballet|dance):|captured live|live broadcast", re.I | re.M)
_SPECIAL = re.compile(r"\bevent\b|^[\w ]{0,20}\bmusic:", re.I | re.M)
_SIDE_ROOM = re.compile(r"\b(?:library|bar|foyer|upstairs|education|workshop|cafe|gallery)\b", re.I)
_SCREENED = re.compile(r"\b(?:screening|premiere|preview|film|cinema|double|q and a|intro\w*|presented by|\d+mm)\b")


def find_events(claims: Sequence[Claim], named: Sequence[Claim], known: FilmIndex) -> set[int]:
    """The positions of the events. `named` holds the same claims with their strands taken off."""
    credited = Counter[str]()
    for claim in claims:
        credited[claim.source] += 1 if claim.film.directors else -1
    by_title = defaultdict(list)
    for at, claim in enumerate(named):
        by_title[loose_key(claim.film.title)].append(at)

    events: set[int] = set()
    for places in by_title.values():
        namesakes = [named[at] for at in places]
        for at in places:
            if _is_event(claims[at], named[at], namesakes, known, credited[claims[at].source] > 0):
                events.add(at)
    return events | _same_events(named, events)


def _is_event(claim: Claim, named: Claim, namesakes: list[Claim], known: FilmIndex, usually_credits: bool) -> bool:
    film, category = claim.film, claim.listing.category.lower()
    words = title_key(without_tail(film.title)[0])
    if category in EVENT_CATEGORIES or _RELAY.search(title_key(claim.listing.title.partition(" + ")[0])):
        return True
    if category in FILM_CATEGORIES:
        return False
    if _PROBABLE.search(words) or _is_staged(claim, namesakes) or (film.runtime_minutes or 0) > LONGEST_FILM_MINUTES:
        return known.identify(named.film) is None
    if film.directors or film.cast or claim.wording.year or not usually_credits:
        return False
    listed = title_key(claim.listing.title)
    screens = {performance.screen for performance in claim.listing.performances}
    if screens and all(map(_SIDE_ROOM.search, screens)) and not (film.certificate and _SCREENED.search(listed)):
        return True
    if any(other.film.directors for other in namesakes) or known.identify(named.film):
        return False
    if _POSSIBLE.search(words):
        return True
    return not (film.year or film.genres or film.certificate or film.overview or _SCREENED.search(listed))


def _is_staged(claim: Claim, namesakes: list[Claim]) -> bool:
    """Cinemas also sell documentaries and cartoons as special events, so those take more than the label."""
    labels = " ".join(claim.listing.genres)
    if any("documentary" in other.film.genres for other in namesakes):
        return False
    if _STAGED_GENRE.search(labels) or _STAGED_NOTE.search(claim.notes):
        return True
    musical = not {"music", "musical"}.isdisjoint(claim.film.genres) and not claim.wording.anniversary
    return musical and bool(_SPECIAL.search(claim.notes) or _SPECIAL.search(labels))


def _same_events(claims: Sequence[Claim], events: set[int]) -> set[int]:
    """What one cinema marks as an event is one everywhere, even under a shorter title."""
    by_title = defaultdict(list)
    for at in events:
        for title in {claims[at].film.title, claims[at].wording.parts[0]}:
            by_title[loose_key(title)].append(claims[at].film)

    def is_copy(claim: Claim) -> bool:
        film, key = claim.film, loose_key(claim.film.title)
        others = by_title.get(key) or by_title.get(loose_key(claim.wording.text()), [])
        return any(
            (support(film, other) or 0) >= ENOUGH_SUPPORT or (same_runtime(film, other) and not film.year)
            for other in others
            if not (film.directors and not other.directors and not other.cast)
        )

    return {at for at, claim in enumerate(claims) if at not in events and is_copy(claim)}
