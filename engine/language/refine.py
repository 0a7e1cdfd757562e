"""Apply a change to the last request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from engine.domain.cinema_day import HOUR
from engine.domain.people import Company
from engine.domain.request import DEFAULT_WITHIN_MINUTES, FOREIGN, Request, Wishes
from engine.language.change import ASIDES, Change, Nudge
from engine.language.time.follow_up_times import earlier, later, next_window
from engine.language.time.when import UnclearTimeError
from engine.language.wishes.lexicon import subject_of

# Each has a `no_` twin in Wishes.
SUBJECTS = ("genres", "described", "titles", "people", "cinemas", "formats", "languages")
CHILD_OF_UNKNOWN_AGE = 8
NEAREST_MINUTES, FURTHEST_MINUTES = 5, 180
SHORT_FILM_MINUTES = 100


@dataclass(frozen=True, slots=True)
class ShownPick:
    """A pick of the last answer."""

    film_id: str
    starts: datetime
    travel_minutes: float
    runtime_minutes: int | None = None


def refine(request: Request, change: Change, now: datetime, shown: Sequence[ShownPick] = ()) -> Request:
    """Apply everything but the place, the mood and ratings, which need ports."""
    if change.intent in ASIDES:  # "I'm taking my 6 year old, is it scary?" still sets a limit.
        return with_needs(request, needs(request.wishes, change.wishes)) if change.concerns_needs else request
    nudges = change.nudges
    if Nudge.RESET in nudges:
        request, shown = Request(place=request.place, wishes=needs(request.wishes)), ()
    try:
        window = next_window(request.window, change, now)
    except UnclearTimeError:
        window = request.window
    if Nudge.LATER in nudges:
        window = later(window, now, [pick.starts for pick in shown])
    elif Nudge.EARLIER in nudges:
        window = earlier(window, now, [pick.starts for pick in shown])
    wishes = _wishes(request.wishes, change)
    if Nudge.SHORTER in nudges and change.wishes.max_minutes is None:
        wishes = replace(wishes, max_minutes=_shorter(wishes.max_minutes, shown))
    more = Nudge.MORE in nudges
    return replace(
        request,
        window=window,
        mode=change.mode or request.mode,
        within_minutes=change.within_minutes or _within(request.within_minutes, nudges, shown),
        wishes=wishes,
        ready_now=_is_ready_now(request, change),
        aim=change.aim or request.aim,
        passed=request.passed | {pick.film_id for pick in shown} if more else frozenset(),
    )


def time_question(request: Request, change: Change, now: datetime) -> str | None:
    """`change.time_problem`, unless the last request settles it: "2pm" is over today, but not after "tomorrow"."""
    try:
        next_window(request.window, change, now)
    except UnclearTimeError as error:
        return str(error)
    return None if change.when else change.time_problem


def _is_ready_now(request: Request, change: Change) -> bool:
    if change.when is None and change.window is None:
        return request.ready_now and Nudge.LATER not in change.nudges
    return change.when is not None and change.when.in_minutes is not None and change.when.in_minutes[0] == 0


def _within(last: int | None, nudges: frozenset[Nudge], shown: Sequence[ShownPick]) -> int | None:
    limit = last or DEFAULT_WITHIN_MINUTES
    if Nudge.FURTHER in nudges:
        return max(limit, min(limit + 15, FURTHEST_MINUTES))
    if Nudge.CLOSER not in nudges:
        return last
    # Below the longest trip shown, by enough to notice. Going below the shortest would usually leave nothing.
    longest = min(limit, max((pick.travel_minutes for pick in shown), default=limit))
    return min(limit, max(NEAREST_MINUTES, int(longest * 0.75)))


def _shorter(limit: int | None, shown: Sequence[ShownPick]) -> int:
    lengths = sorted(pick.runtime_minutes for pick in shown if pick.runtime_minutes)
    if lengths:
        return min(lengths[len(lengths) // 2], limit or lengths[-1]) - 1
    return max(HOUR, limit - 15) if limit else SHORT_FILM_MINUTES


def needs(*all_wishes: Wishes) -> Wishes:
    """The strictest age limit and every access need. Dropping one could do harm, so starting again keeps them."""
    with_children = any(wishes.company is Company.CHILDREN for wishes in all_wishes)
    aged = [wishes for wishes in all_wishes if wishes.youngest_age is not None]
    return Wishes(
        company=Company.CHILDREN if with_children else None,
        youngest_age=min((wishes.youngest_age or 0 for wishes in aged), default=None),
        age_assumed=bool(aged) and all(wishes.age_assumed for wishes in aged),
        access=frozenset().union(*(wishes.access for wishes in all_wishes)),
    )


def with_needs(request: Request, wanted: Wishes) -> Request:
    """The request with these needs in place of its own."""
    wishes = request.wishes
    company = wanted.company or (None if wishes.company is Company.CHILDREN else wishes.company)
    wishes = replace(wishes, company=company, youngest_age=wanted.youngest_age, age_assumed=wanted.age_assumed)
    return replace(request, wishes=replace(wishes, access=wanted.access))


def refine_needs(last: Wishes, change: Change) -> Wishes:
    """For a message that may be about another outing, of which "on my own" withdraws nothing."""
    return needs(_wishes(needs(last), replace(change, wishes=needs(change.wishes))))


def _wishes(last: Wishes, change: Change) -> Wishes:
    new, withdrawn, nudges = change.wishes, change.withdrawn, change.nudges
    if Nudge.ANYTHING in nudges:
        nothing: dict[str, Any] = dict.fromkeys(SUBJECTS, frozenset())
        last = replace(last, like=None, classic=False, **nothing)
    elif Nudge.ALSO not in nudges:
        last = _superseded(last, new)
    with_children = last.company is Company.CHILDREN
    # "On my own" leaves the children behind, but says nothing of the speaker's own age.
    leaves_them = with_children if new.company is Company.ALONE else Nudge.ANY_AGE in nudges
    # If the child who stays behind is older than the youngest, it is a sibling.
    if leaves_them and (last.age_assumed or (withdrawn.youngest_age or 0) <= (last.youngest_age or 0)):
        company = None if with_children else last.company
        last = replace(last, youngest_age=None, company=company, audiences=frozenset())
    last = replace(
        last,
        genres=last.genres | (withdrawn.no_genres - last.no_genres if last.genres else set()),  # "Crime is fine too"
        described=_without(last.described, new.no_described | new.no_genres | withdrawn.described | withdrawn.genres),
        no_described=_without(
            last.no_described, new.described | new.genres | withdrawn.no_described | withdrawn.no_genres
        ),
    )
    subjects: dict[str, Any] = {}
    for wish in SUBJECTS:
        ban = f"no_{wish}"
        wanted, banned = getattr(new, wish), getattr(new, ban)
        subjects[wish] = (getattr(last, wish) - banned - getattr(withdrawn, wish)) | wanted
        subjects[ban] = (getattr(last, ban) - wanted - getattr(withdrawn, ban)) | banned
    if new.languages:
        subjects["no_languages"] -= {FOREIGN} - new.no_languages
    elif FOREIGN in new.no_languages:
        subjects["languages"] = frozenset()
    aged = _age_in_force(last, change)
    return Wishes(
        sensitive=frozenset() if Nudge.ALLOW_SENSITIVE in nudges else last.sensitive | new.sensitive,
        like=new.like or last.like,
        classic=new.classic or (last.classic and not new.no_classics),
        no_classics=new.no_classics or (last.no_classics and not new.classic and not withdrawn.no_classics),
        company=last.company if last.company is Company.CHILDREN else new.company or last.company,
        max_minutes=new.max_minutes or (None if Nudge.ANY_LENGTH in nudges else last.max_minutes),
        youngest_age=aged.youngest_age,
        age_assumed=aged.age_assumed,
        access=(last.access - withdrawn.access) | new.access,
        audiences=(last.audiences - withdrawn.audiences) | new.audiences,
        include_seen=new.include_seen or last.include_seen,
        unchecked=tuple(dict.fromkeys(last.unchecked + new.unchecked)),
        **subjects,
    )


def _without(descriptions: frozenset[str], others: frozenset[str]) -> frozenset[str]:
    """Those that none of the others says in different words."""
    subjects = set(map(subject_of, others))
    return frozenset(description for description in descriptions if subject_of(description) not in subjects)


def _age_in_force(last: Wishes, change: Change) -> Wishes:
    """The lower age holds, as an older child may be a sibling and "no 18s" says nothing of anyone's age.

    Only a correction raises it, or a child's stated age in place of an assumed one.
    """
    new = change.wishes
    about_children = new.company is Company.CHILDREN and new.youngest_age is not None and not new.age_assumed
    same_person = (new.company is Company.CHILDREN) == (last.company is Company.CHILDREN)
    raises = (change.corrects_age and same_person) or (about_children and last.age_assumed)
    return new if raises and Nudge.ALSO not in change.nudges else needs(last, new)


def _superseded(last: Wishes, new: Wishes) -> Wishes:
    """A new wish replaces the last of its kind, and a new idea of what to see replaces the last idea."""
    if new.genres or new.described or new.titles or new.people or new.like:
        nothing = frozenset[str]()
        last = replace(last, genres=nothing, described=nothing, titles=nothing, people=nothing, like=None)
    if new.titles:
        last = replace(last, classic=False, languages=frozenset())
    replaced: dict[str, Any] = {wish: frozenset() for wish in SUBJECTS if getattr(new, wish)}
    return replace(last, **replaced)
