"""The circumstances of an outing, as the rating network names them."""

from datetime import datetime

from engine.domain.cinema_day import cinema_day
from engine.domain.people import Context
from engine.domain.place import Point
from engine.domain.request import Request

_SEASONS = ("winter", "spring", "summer", "autumn")
_PARTS_OF_DAY = ((21, "night"), (17, "evening"), (12, "afternoon"), (4, "morning"), (0, "night"))


def context_of(request: Request, at: datetime, where: Point, sky: str | None) -> Context:
    """`at` is local. What is not known is left out."""
    season = (at.month % 12 // 3 + (2 if where.lat < 0 else 0)) % 4
    context = {
        "mood": request.mood.emotion,
        "company": request.wishes.company,
        "time": next(part for hour, part in _PARTS_OF_DAY if at.hour >= hour),
        "day": "weekend" if cinema_day(at)[0].weekday() >= 5 else "weekday",
        "season": _SEASONS[season],
        "weather": sky,
    }
    return {name: str(value) for name, value in context.items() if value}
