"""A plan as an iCalendar file."""

from datetime import UTC, datetime

from bot.messages.reply import File
from bot.store.people.plans import Plan


def calendar_file(plan: Plan, booking_url: str, now: datetime) -> File:
    from icalendar import Calendar, Event  # Slow to import, and few turns need it.

    cinema, event = plan.cinema, Event()
    event.add("uid", f"{plan.showing_id}@matinee")
    event.add("summary", _one_line(plan.ref.title))
    event.add("location", _one_line(", ".join(filter(None, (cinema.name, cinema.address)))))
    event.add("description", _one_line(f"The end time is approximate. {booking_url}"))
    event.add("geo", (cinema.point.lat, cinema.point.lon))
    for name, moment in {"dtstamp": now, "dtstart": plan.starts, "dtend": plan.ends}.items():
        event.add(name, moment.astimezone(UTC))
    calendar = Calendar({"version": "2.0", "prodid": "-//Matinee//EN"})
    calendar.add_component(event)
    return File("showing.ics", bytes(calendar.to_ical()))


def _one_line(words: str) -> str:
    """The format has no way to write a control character."""
    return " ".join("".join(c if c >= " " and c != "\x7f" else " " for c in words).split())
