"""When an unprompted message may be sent."""

from datetime import datetime, time, timedelta

FROM, UNTIL = time(10), time(21, 30)


def in_daytime(moment: datetime) -> datetime:
    """The moment itself, or else the next morning. It must be in the user's zone."""
    if FROM <= moment.time() <= UNTIL:
        return moment
    day = moment.date() + timedelta(days=moment.time() > UNTIL)
    return datetime.combine(day, FROM, moment.tzinfo)
