"""When an unprompted message may be sent."""

from datetime import datetime, time, timedelta

from bot.store.people.plans import Plan

DAY_FROM, NIGHT_FROM = time(10), time(21, 30)
URGENT_FROM = time(8)


def in_daytime(moment: datetime) -> datetime:
    """The moment itself, or else the next morning. It must be in the user's zone."""
    if DAY_FROM <= moment.time() <= NIGHT_FROM:
        return moment
    day = moment.date() + timedelta(days=moment.time() > NIGHT_FROM)
    return datetime.combine(day, DAY_FROM, moment.tzinfo)


def time_to_tell(plan: Plan, now: datetime) -> datetime:
    """Now, unless it is night at the cinema and the showing is not until the next day."""
    local = now.astimezone(plan.local_start.tzinfo)
    if URGENT_FROM <= local.time() <= NIGHT_FROM:
        return now
    morning = datetime.combine(local.date() + timedelta(days=local.time() > NIGHT_FROM), URGENT_FROM, local.tzinfo)
    return morning if morning < plan.starts else now
