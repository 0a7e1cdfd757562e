"""What every list shares: its page buttons and its footnotes."""

from bot.messages.reply import Button
from bot.views.picks import request
from bot.views.picks.answer import credits
from bot.views.wording import dotted, press, trip
from engine.domain.answer import Recommendation
from engine.domain.listing import Cinema
from engine.domain.party import Member
from engine.domain.place import Credit
from engine.domain.programme import Programme
from engine.travel import mode_taken

OTHER_LISTS = press("Other lists", "browse")


def page_buttons(page: int, pages: int, serial: str) -> list[Button | None]:
    back = press("« Back", "page", serial, page - 1) if page else None
    return [back, press("Next »", "page", serial, page + 1) if page + 1 < pages else None]


def page_number(page: int, pages: int) -> str:
    return f" Page {page + 1} of {pages}." if pages > 1 else ""


def trip_to(cinema: Cinema, minutes: int | None, member: Member) -> str | None:
    if minutes is None:
        return None
    if member.request.other_place:
        return f"both within {minutes} min"
    return trip(minutes, mode_taken(member.mode, member.origin.km_to(cinema.point), minutes))


def limits_note(member: Member) -> list[str]:
    wishes = member.request.wishes
    limits = dotted(*request.limits(wishes, *member.limits))
    avoided = [f"Avoiding: {dotted(*sorted(wishes.no_described))}."] if wishes.no_described else []
    unchecked = [f"I can't check this in the listings: {'; '.join(wishes.unchecked)}."] if wishes.unchecked else []
    return [*([f"Only showings that fit: {limits}."] if limits else []), *avoided, *unchecked]


def place_credits(member: Member, programme: Programme) -> list[Credit]:
    return credits(Recommendation(), member, programme)


def travel_note(member: Member) -> str:
    place, other = member.request.place, member.request.other_place
    if place is None:
        return "Tell me where you are, and I'll put the nearest first."
    return f"Travel times are estimates, from {place.name}{f' and {other.name}' if other else ''}."
