"""Direct questions: where a film is on, and what is on at a cinema."""

from dataclasses import replace
from datetime import timedelta

import numpy as np

from bot.features.turn import Turn
from bot.runtime.reply import Reply
from bot.views import listing
from engine.domain.party import Member
from engine.domain.request import Window, Wishes
from engine.language.change import Intent
from engine.language.days import cinema_day
from engine.stages import wishes
from engine.stages.board import Mask
from engine.stages.sieve import allowed, inside, on_sale, ruled_out
from engine.stages.trips import Trips


def browse(turn: Turn, member: Member) -> list[Reply]:
    asked, board = member.request.wishes, turn.edition.recommender.board
    if turn.dialogue.intent is Intent.WHERE:
        subject = Wishes(titles=asked.titles, formats=asked.formats, cinemas=asked.cinemas)
    else:
        subject = Wishes(cinemas=asked.cinemas)
    return [list_showings(turn, member, wishes.as_wished(board, wishes.matches(board, subject)), subject)]


def list_showings(turn: Turn, member: Member, wanted: Mask, subject: Wishes) -> Reply:
    """Those in the member's window, nearest first; failing that, those of the first later day that has any."""
    board, now, window = turn.edition.recommender.board, turn.now, member.request.window
    on = wanted & on_sale(board, now)
    possible = on & allowed(board, member)
    minutes = None
    if member.request.place:
        trips, rows = Trips(board, [member], now), np.flatnonzero(possible)
        minutes = np.ceil(trips.estimate[0]).clip(1)
        possible[rows] = minutes[board.cinema[rows]] <= trips.spare_minutes(rows)
    if not possible.any():
        return listing.none_on(subject, member, ruled_out(board, member, subject.titles), some_ruled_out=bool(on.any()))
    found, instead = possible & inside(board, window, now), None
    if not found.any():
        later = possible & inside(board, Window(window.earliest_start, now + timedelta(days=365)), now)
        instead = window
        window = Window(*cinema_day(board.showings[(later if later.any() else possible).argmax()].starts))
        found = possible & inside(board, window, now)
    rows = np.flatnonzero(found)
    if minutes is not None:
        rows = rows[np.argsort(minutes[board.cinema[rows]], kind="stable")]
    trip_to = {} if minutes is None else {c.id: int(m) for c, m in zip(board.cinemas, minutes, strict=True)}
    member = replace(member, request=replace(member.request, window=window))
    return listing.showings(
        [board.showings[row] for row in rows], board.programme, subject, member, trip_to, now, instead
    )
