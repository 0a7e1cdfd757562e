"""Direct questions: where a film is on, and what is on at a cinema."""

from dataclasses import replace

from bot.messages.reply import Reply
from bot.services.turn import Turn
from bot.views.picks import listing
from engine.browse.browser import Showtimes
from engine.domain.party import Member
from engine.domain.request import Wishes
from engine.language.change import Intent


def browse(turn: Turn, member: Member) -> list[Reply]:
    asked = member.request.wishes
    if turn.dialogue.intent is Intent.WHERE:
        subject = Wishes(titles=asked.titles, formats=asked.formats, cinemas=asked.cinemas)
    else:
        subject = Wishes(cinemas=asked.cinemas)
    return [list_showings(turn, member, turn.snapshot.browser.showtimes(member, subject, turn.now), subject)]


def list_showings(turn: Turn, member: Member, found: Showtimes, subject: Wishes) -> Reply:
    if not found.showings:
        return listing.none_on(subject, member, found.ruled_out, some_ruled_out=found.any_on_sale)
    member = replace(member, request=replace(member.request, window=found.window))
    programme = turn.snapshot.programme
    return listing.showings(found.showings, programme, subject, member, found.minutes_to, turn.now, found.instead_of)
