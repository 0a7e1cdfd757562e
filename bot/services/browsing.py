"""Direct questions: where a film is on, and what is on at a cinema."""

from dataclasses import replace
from datetime import timedelta

import numpy as np

from bot.messages.reply import Reply
from bot.services.turn import Turn
from bot.views.picks import listing
from engine.domain.cinema_day import cinema_day
from engine.domain.party import Member
from engine.domain.request import Window, Wishes
from engine.language.change import Intent
from engine.stages import wishes
from engine.stages.filters import allowed, inside, on_sale, ruled_out
from engine.stages.showing_table import Mask
from engine.stages.trips import Trips


def browse(turn: Turn, member: Member) -> list[Reply]:
    asked, table = member.request.wishes, turn.snapshot.recommender.table
    if turn.dialogue.intent is Intent.WHERE:
        subject = Wishes(titles=asked.titles, formats=asked.formats, cinemas=asked.cinemas)
    else:
        subject = Wishes(cinemas=asked.cinemas)
    return [list_showings(turn, member, wishes.as_wished(table, wishes.matches(table, subject)), subject)]


def list_showings(turn: Turn, member: Member, wanted: Mask, subject: Wishes) -> Reply:
    """Those in the member's window, nearest first; failing that, those of the first later day that has any."""
    table, now, window = turn.snapshot.recommender.table, turn.now, member.request.window
    on = wanted & on_sale(table, now)
    possible = on & allowed(table, member)
    minutes = None
    if member.request.place:
        trips, rows = Trips(table, [member], now), np.flatnonzero(possible)
        minutes = np.ceil(trips.estimate[0]).clip(1)
        possible[rows] = minutes[table.cinema[rows]] <= trips.spare_minutes(rows)
    if not possible.any():
        return listing.none_on(subject, member, ruled_out(table, member, subject.titles), some_ruled_out=bool(on.any()))
    found, instead = possible & inside(table, window, now), None
    if not found.any():
        later = possible & inside(table, Window(window.earliest_start, now + timedelta(days=365)), now)
        instead = window
        window = Window(*cinema_day(table.showings[(later if later.any() else possible).argmax()].starts))
        found = possible & inside(table, window, now)
    rows = np.flatnonzero(found)
    if minutes is not None:
        rows = rows[np.argsort(minutes[table.cinema[rows]], kind="stable")]
    trip_to = {} if minutes is None else {c.id: int(m) for c, m in zip(table.cinemas, minutes, strict=True)}
    member = replace(member, request=replace(member.request, window=window))
    return listing.showings(
        [table.showings[row] for row in rows], table.programme, subject, member, trip_to, now, instead
    )
