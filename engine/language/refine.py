"""Apply a change to the last request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from engine.domain.people import Company
from engine.domain.request import DEFAULT_WITHIN_MINUTES, FOREIGN, Request, Window, Wishes
from engine.language.change import Change, Nudge
from engine.language.days import CLOSES, HOUR, OPENS, at, cinema_date, cinema_day, elapse, time_of_day
from engine.language.when import UnclearTimeError, When

SUBJECTS = ("genres", "titles", "people", "cinemas", "formats", "languages")  # Each has a `no_` twin in Wishes.
CHILD_OF_UNKNOWN_AGE = 8
NEAREST_MINUTES, FURTHEST_MINUTES = 5, 180
SHORT_FILM_MINUTES = 100


@dataclass(frozen=True, slots=True)
class Shown:
    """A pick of the last answer."""

    film_id: str
    starts: datetime
    travel_minutes: float
    runtime_minutes: int | None = None


def refine(request: Request, change: Change, now: datetime, shown: Sequence[Shown] = ()) -> Request:
    """Apply everything but the place, the mood and ratings, which need ports."""
    nudges = change.nudges
    if Nudge.RESET in nudges:
        request, shown = Request(place=request.place, wishes=_needs(request.wishes)), ()
    try:
        window = _window(request.window, change, now)
    except UnclearTimeError:
        window = request.window
    if Nudge.LATER in nudges:
        window = _later(window, now, shown)
    elif Nudge.EARLIER in nudges:
        window = _earlier(window, now, shown)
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
        aim=change.aim or request.aim,
        passed=request.passed | {pick.film_id for pick in shown} if more else frozenset(),
    )


def time_question(request: Request, change: Change, now: datetime) -> str | None:
    """`change.time_problem`, unless the last request settles it: "2pm" is over today, but not after "tomorrow"."""
    try:
        _window(request.window, change, now)
    except UnclearTimeError as error:
        return str(error)
    return None if change.when else change.time_problem


def _window(last: Window, change: Change, now: datetime) -> Window:
    if change.when is None:
        return change.window or last
    said, before = change.when, _as_said(last, now)
    if said.in_minutes:
        return said.window(now)
    dated = replace(said, days=said.days or before.days)
    if said.any_time:
        return dated.window(now)
    # A bound on one side keeps a bound on the other, but never half of a range such as "around 8".
    keeps = (said.earliest is None and said.latest is None) or before.earliest is None or before.latest is None
    merged = replace(
        dated,
        earliest=said.earliest or (before.earliest if keeps else None),
        latest=said.latest or (before.latest if keeps else None),
        end=said.end or before.end,
    )
    for attempt in (merged, replace(dated, end=merged.end)):
        if attempt.end is None or attempt.end - (attempt.earliest or 0) > 1.5 * HOUR:
            try:
                return attempt.window(now)
            except UnclearTimeError:
                continue
    return dated.window(now)


def _as_said(window: Window, now: datetime) -> When:
    """The parts of a window that someone chose, without the day's edges or a start that only meant "from now"."""
    start, latest, end = window.earliest_start, window.latest_start, window.latest_end
    dates = [cinema_date(bound.astimezone(now.tzinfo)) for bound in (start, latest, end) if bound]
    if not dates or max(dates) < cinema_date(now):
        return When()
    if start and start <= now:
        start = latest = None
    first, last, finish = (
        time_of_day(bound.astimezone(now.tzinfo)) if bound else None for bound in (start, latest, end)
    )
    return When(
        days=(min(dates), max(dates)) if max(dates) > cinema_date(now) else None,
        earliest=None if first == OPENS else first,
        latest=None if last == CLOSES else last,
        end=finish,
    )


def _later(window: Window, now: datetime, shown: Sequence[Shown]) -> Window:
    start = max(window.earliest_start or now, now)
    past_shown = [elapse(pick.starts, 1) for pick in shown if pick.starts >= start]
    start = max(past_shown, default=elapse(start, HOUR))
    latest = window.latest_start
    if latest and latest < elapse(start, HOUR):
        latest = cinema_day(start)[1]
    return Window(start, latest, window.latest_end)


def _earlier(window: Window, now: datetime, shown: Sequence[Shown]) -> Window:
    """The three hours before the first showing offered or, with none offered, before the time asked for."""
    chosen = window.earliest_start and now < window.earliest_start and time_of_day(window.earliest_start) != OPENS
    anchor = min((pick.starts for pick in shown), default=window.earliest_start if chosen else None)
    if anchor is None or anchor <= now:
        start = max(window.earliest_start or now, now)
        noon = at(cinema_date(start), 12 * HOUR, start.tzinfo)
        return Window(start, elapse(max(start, noon), 2 * HOUR), window.latest_end)
    start = max(elapse(anchor, -3 * HOUR), cinema_day(anchor)[0], now)
    return Window(start, max(elapse(anchor, -1), start), window.latest_end)


def _within(last: int | None, nudges: frozenset[Nudge], shown: Sequence[Shown]) -> int | None:
    limit = last or DEFAULT_WITHIN_MINUTES
    if Nudge.FURTHER in nudges:
        return max(limit, min(limit + 15, FURTHEST_MINUTES))
    if Nudge.CLOSER not in nudges:
        return last
    # Below the longest trip shown, by enough to notice. Going below the shortest would usually leave nothing.
    longest = min(limit, max((pick.travel_minutes for pick in shown), default=limit))
    return min(limit, max(NEAREST_MINUTES, int(longest * 0.75)))


def _shorter(limit: int | None, shown: Sequence[Shown]) -> int:
    lengths = sorted(pick.runtime_minutes for pick in shown if pick.runtime_minutes)
    if lengths:
        return min(lengths[len(lengths) // 2], limit or lengths[-1]) - 1
    return max(HOUR, limit - 15) if limit else SHORT_FILM_MINUTES


def _needs(wishes: Wishes) -> Wishes:
    """What starting again keeps, as dropping it unasked could do harm."""
    company = wishes.company if wishes.company is Company.CHILDREN else None
    return Wishes(company=company, youngest_age=wishes.youngest_age, access=wishes.access)


def _wishes(last: Wishes, change: Change) -> Wishes:
    new, withdrawn, nudges = change.wishes, change.withdrawn, change.nudges
    if Nudge.ANYTHING in nudges:
        nothing: dict[str, Any] = dict.fromkeys(SUBJECTS, frozenset())
        last = replace(last, like=None, classic=False, **nothing)
    elif Nudge.ALSO not in nudges:
        last = _superseded(last, new)
    if Nudge.ANY_AGE in nudges:
        company = None if last.company is Company.CHILDREN else last.company
        last = replace(last, youngest_age=None, company=company, audiences=frozenset())
    subjects: dict[str, Any] = {}
    for wish in SUBJECTS:
        ban = f"no_{wish}"
        wanted, banned = getattr(new, wish), getattr(new, ban)
        subjects[wish] = (getattr(last, wish) - banned) | wanted
        subjects[ban] = (getattr(last, ban) - wanted - getattr(withdrawn, ban)) | banned
    if new.languages:
        subjects["no_languages"] -= {FOREIGN} - new.no_languages
    elif FOREIGN in new.no_languages:
        subjects["languages"] = frozenset()
    # "With the kids" assumes an age, which must not replace one that was given.
    assumed = new.company is Company.CHILDREN and new.youngest_age == CHILD_OF_UNKNOWN_AGE
    ages = [age for age in (new.youngest_age, last.youngest_age) if age is not None]
    return Wishes(
        like=new.like or last.like,
        classic=new.classic or (last.classic and not new.no_classics),
        no_classics=new.no_classics or (last.no_classics and not new.classic and not withdrawn.no_classics),
        company=new.company or last.company,
        max_minutes=new.max_minutes or (None if Nudge.ANY_LENGTH in nudges else last.max_minutes),
        youngest_age=min(ages, default=None) if assumed or Nudge.ALSO in nudges else next(iter(ages), None),
        access=(last.access - withdrawn.access) | new.access,
        audiences=(last.audiences - withdrawn.audiences) | new.audiences,
        include_seen=new.include_seen or last.include_seen,
        unchecked=tuple(dict.fromkeys(last.unchecked + new.unchecked)),
        **subjects,
    )


def _superseded(last: Wishes, new: Wishes) -> Wishes:
    """A new wish replaces the last of its kind, and a new idea of what to see replaces the last idea."""
    if new.genres or new.titles or new.people or new.like:
        last = replace(last, genres=frozenset(), titles=frozenset(), people=frozenset(), like=None)
    if new.titles:
        last = replace(last, classic=False, languages=frozenset())
    replaced: dict[str, Any] = {wish: frozenset() for wish in SUBJECTS if getattr(new, wish)}
    return replace(last, **replaced)
