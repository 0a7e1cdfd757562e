"""Move the last request's window as a follow-up says."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from engine.domain.cinema_day import CLOSES, HOUR, OPENS, at, cinema_date, cinema_day, elapse, time_of_day
from engine.domain.request import Window
from engine.language.change import Change, Nudge
from engine.language.time.when import UnclearTimeError, When


def next_window(last: Window, change: Change, now: datetime) -> Window:
    if change.when is None:
        return change.window or last
    said, before = change.when, _as_said(last, now)
    if said.in_minutes:
        return said.window(now)
    if Nudge.ALSO in change.nudges and said.days and before.days:  # "Thursday works too"
        said = _with_days_of(before, said)
    said = _in_the_morning(said) if said.assumes_pm and (before.latest or CLOSES) <= 12 * HOUR else said
    is_by_day = before.days and before.days[0] > cinema_date(now) and (before.earliest or 0) < 17 * HOUR
    if said.assumes_pm and is_by_day and (said.end or 0) > 24 * HOUR:  # "Done by 1", after "on Sunday".
        said = replace(said, end=(said.end or 0) - 12 * HOUR)
    if said.assumes_pm and is_by_day and said.latest == 24 * HOUR and not said.earliest:  # "Before 12"
        said = replace(said, latest=12 * HOUR)
    skipped = said.skipped if said.days else said.skipped | before.skipped
    is_ruled_out = before.days and before.days[0] == before.days[1] and before.days[0] in said.skipped
    if is_ruled_out and before.days and not said.days:  # "I can't do Sunday after all"
        before = replace(before, days=(cinema_date(now), before.days[1] + timedelta(days=3)))
    dated = replace(said, days=said.days or before.days, skipped=skipped)
    if said.any_time or said.choices:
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


def _with_days_of(before: When, said: When) -> When:
    dates = sorted({*before.dates(), *said.dates()})
    whole = replace(said, days=(dates[0], dates[-1]), skipped=frozenset()) if dates else said
    return replace(whole, skipped=frozenset(whole.dates()).difference(dates))


def _in_the_morning(said: When) -> When:
    """After "tomorrow morning", "at 11" is 11:00."""
    starts = [minutes for minutes in (said.earliest, said.latest) if minutes]
    if not starts or min(starts) < 20.5 * HOUR:
        return said
    earliest, latest = (minutes and minutes - 12 * HOUR for minutes in (said.earliest, said.latest))
    return replace(said, earliest=earliest, latest=latest)


def _as_said(window: Window, now: datetime) -> When:
    """The parts of a window that someone chose, without the day's edges or a start that only meant "from now"."""
    if dates := [cinema_date(day.latest_start.astimezone(now.tzinfo)) for day in window.days if day.latest_start]:
        first, last = max(dates[0], cinema_date(now)), dates[-1]
        skipped = frozenset(first + timedelta(days=ahead) for ahead in range((last - first).days)).difference(dates)
        return replace(_as_said(window.days[-1], now), days=(first, last), skipped=skipped) if first <= last else When()
    start, latest, end = window.earliest_start, window.latest_start, window.latest_end
    dates = [cinema_date(bound.astimezone(now.tzinfo)) for bound in (start, latest, end) if bound]
    if not dates or max(dates) < cinema_date(now):
        return When()
    if start and start <= now:
        start = latest = None
    opens, closes, finish = (
        time_of_day(bound.astimezone(now.tzinfo)) if bound else None for bound in (start, latest, end)
    )
    return When(
        days=(min(dates), max(dates)) if max(dates) > cinema_date(now) else None,
        earliest=None if opens == OPENS else opens,
        latest=None if closes == CLOSES else closes,
        end=finish,
    )


def later(window: Window, now: datetime, offered: Sequence[datetime]) -> Window:
    if window.days:
        start_of_day = max((time_of_day(starts) + 1 for starts in offered), default=None)
        said = _as_said(window, now)
        return _moved(
            window, replace(said, earliest=start_of_day or (said.earliest or 17 * HOUR) + HOUR, latest=None), now
        )
    start = max(window.earliest_start or now, now)
    past_shown = [elapse(starts, 1) for starts in offered if starts >= start]
    start = max(past_shown, default=elapse(start, HOUR))
    latest = window.latest_start
    if latest and latest < elapse(start, HOUR):
        latest = cinema_day(start)[1]
    return Window(start, latest, window.latest_end)


def earlier(window: Window, now: datetime, offered: Sequence[datetime]) -> Window:
    """The three hours before the first showing offered or, with none offered, before the time asked for."""
    if window.days:
        said = _as_said(window, now)
        first = min(map(time_of_day, offered), default=said.earliest or 17 * HOUR)
        return _moved(window, replace(said, earliest=max(first - 3 * HOUR, OPENS), latest=first - 1), now)
    chosen = window.earliest_start and now < window.earliest_start and time_of_day(window.earliest_start) != OPENS
    anchor = min(offered, default=window.earliest_start if chosen else None)
    if anchor is None or anchor <= now:
        start = max(window.earliest_start or now, now)
        noon = at(cinema_date(start), 12 * HOUR, start.tzinfo)
        return Window(start, elapse(max(start, noon), 2 * HOUR), window.latest_end)
    start = max(elapse(anchor, -3 * HOUR), cinema_day(anchor)[0], now)
    return Window(start, max(elapse(anchor, -1), start), window.latest_end)


def _moved(window: Window, said: When, now: datetime) -> Window:
    try:
        return said.window(now)
    except UnclearTimeError:
        return window
