"""The way there and the way home, in words."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from bot.messages.reply import Button
from bot.views.picks.answer import to_five_minutes
from bot.views.wording import dotted, length, press, text, trip, when
from engine.domain.answer import Recommendation
from engine.domain.journey import Journey
from engine.domain.place import Mode
from engine.domain.programme import Programme, Showing
from engine.journeys import MARGIN, RoundTrip, WayHome

MOST_RIDES = 6
LAST_TRAIN_NOTICE = timedelta(minutes=45)  # After the film's end.
PROVISIONAL = "The timetable behind these times has expired, so check them before you go."


def travel_time(journey: Journey) -> str:
    return trip(journey.minutes, Mode.TRANSIT if journey.rides else Mode.WALK)


def leave_by(journey: Journey, showing: Showing) -> str:
    return _clock(journey.departs, showing.starts)


def summary(way: RoundTrip, showing: Showing, programme: Programme, now: datetime) -> str | None:
    """For the card, in place of the estimate. None if there is no real journey."""
    return too_late(way, showing, programme, now) or on_time(way, showing)


def on_time(way: RoundTrip, showing: Showing) -> str | None:
    if (journey := way.journey_there) is None:
        return None
    ends = f"out about {_clock(to_five_minutes(way.ends), showing.starts)}" if way.ends else None
    return dotted(travel_time(journey), f"leave by {leave_by(journey, showing)}", ends)


def too_late(way: RoundTrip, showing: Showing, programme: Programme, now: datetime) -> str | None:
    """None unless the real journey misses the start."""
    if not (way.there and way.there.journey and way.there.misses(showing.starts)):
        return None
    arrives = way.there.journey.arrives.astimezone(showing.starts.tzinfo)
    late = length(max(1, round((arrives.timestamp() - showing.starts.timestamp()) / 60)))
    missed = f"You would not get there in time: the soonest journey arrives at {when(arrives, now)}, {late} late."
    if (later := way.next_showing) is None:
        return f"{missed} I see no later showing that you could get to."
    cinema = "" if later.cinema_id == showing.cinema_id else f" at {text(programme.cinemas[later.cinema_id].name)}"
    return f"{missed} The next that you can make is {when(later.starts, now)}{cinema}."


def next_showing(way: RoundTrip, now: datetime) -> list[Button]:
    later = way.next_showing
    return [press(f"Next showing: {when(later.starts, now)}", "pick", later.id)] if later else []


def details(way: RoundTrip, showing: Showing) -> str | None:
    """The lines to take, there and back. A showing that cannot be made has none."""
    if way.there and way.there.misses(showing.starts):
        return None
    return "\n".join([*_there(way, showing), *(way_home(way, way.home) if way.home else ())]) or None


def with_footnotes(found: Recommendation, way: RoundTrip) -> Recommendation:
    """A real journey's notes and credits take the place of those of the time that it replaces."""
    if way.journey_there:
        found = replace(found, notes=(), credits=())
    shown = list(filter(None, [way.journey_there, *((way.home.first, way.home.last_train) if way.home else ())]))
    notes = (PROVISIONAL,) if any(journey.provisional for journey in shown) else ()
    return replace(found, notes=found.notes + notes, credits=found.credits + (way.credits if shown else ()))


def _there(way: RoundTrip, showing: Showing) -> Iterator[str]:
    if way.there is None:
        return
    kind = "step-free route" if way.step_free else "journey"
    if not way.there.answered:
        yield f"I could not get the {kind} from {way.planner} just now, so check it before you go."
    elif (journey := way.there.journey) is None:
        yield f"{way.planner} finds no {kind} for this trip, so check the way before you go."
    else:
        yield from _rides(journey, showing.starts)
        hurry = ", only just in time" if journey.arrives + MARGIN > showing.starts else ""
        route = f" {way.planner} gives this route as step-free." if way.step_free else ""
        yield f"You get there at {_clock(journey.arrives, showing.starts)}{hurry}.{route}"


def way_home(way: RoundTrip, home: WayHome) -> Iterator[str]:
    yield ""
    last, journey, kind = home.last_train, home.journey, "step-free way" if way.step_free else "way"
    if last and home.after_last_train:
        yield f"<b>It ends after the last {'step-free ' * way.step_free}train home</b>, {_catching(last, home)}."
    if journey:
        back = f"Home by {_clock(journey.arrives, home.ends)}"
        yield f"{back}{', step-free' * way.step_free} ({travel_time(journey)}){':' if journey.rides else '.'}"
        yield from _rides(journey, home.ends)
    elif home.first:
        first = _clock(home.first.departs, home.ends)
        yield f"<b>I found no {kind} home until {first}</b>, so plan on a taxi or a lift."
    elif home.answered:
        yield f"<b>{way.planner} finds no {kind} home after it</b>, so plan on a taxi or a lift."
    else:
        estimate = trip(home.estimated_minutes, Mode.TRANSIT)
        yield f"Home is about {estimate}, by my estimate: I could not get the times from {way.planner}."
    if last and home.ends + MARGIN <= last.departs <= home.ends + LAST_TRAIN_NOTICE:
        yield f"{'That is' if last == journey else 'Mind'} the last train, {_catching(last, home)}."


def _catching(last: Journey, home: WayHome) -> str:
    return f"for which you must leave the cinema by {_clock(last.departs, home.ends)}"


def _rides(journey: Journey, local: datetime) -> Iterator[str]:
    for ride in journey.rides[:MOST_RIDES]:
        towards = f" (towards {text(ride.towards, 50)})" if ride.towards not in ("", ride.to_stop) else ""
        stops = f"{text(ride.from_stop, 50)} to {text(ride.to_stop, 50)}"
        yield f"{_clock(ride.departs, local)} {text(ride.line, 50)}{towards}: {stops}"
    if disruption := next(filter(None, (ride.disruption for ride in journey.rides)), None):
        yield f"Disruption: {text(disruption, 200)}"


def _clock(moment: datetime, local: datetime) -> str:
    return f"{moment.astimezone(local.tzinfo):%H:%M}"
