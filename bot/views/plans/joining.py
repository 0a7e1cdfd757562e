"""The private side of a group night."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from bot.messages.reply import Button, Reply
from bot.store.people.parties import GroupNight
from bot.views.picks import request
from bot.views.picks.avoided import NOT_FOR_THE_GROUP
from bot.views.plans.group import JOIN, NIGHT_IS_OVER, in_private, unsure_of
from bot.views.wording import BY, TONIGHT, dotted, footnotes, in_rows, press, say, text, when
from engine.domain.party import Member
from engine.domain.place import Place
from engine.domain.request import Window, Wishes

OVER = say(NIGHT_IS_OVER, buttons=[[TONIGHT]])
AND_WHERE = replace(say("Noted. And where will you be coming from?"), asks_location=True)
DROPPED_OUT = say("You are out of that night, and I have dropped your place from it.", buttons=[[TONIGHT]])


def where_from(night: GroupNight, saved: Mapping[str, Place]) -> Reply:
    question = say(
        "Where will you be coming from? Add how, and any limits: "
        "<i>from the station, by bike, no horror, out by 11</i>. The group sees none of it.",
        buttons=in_rows([press(name.capitalize(), "join-from", night.token, name) for name in saved], 3),
    )
    return question if saved else replace(question, asks_location=True)


def unclear_time(question: str) -> Reply:
    return say(f"{text(question, 300)} Please send it again, with where you are coming from.")


def unsure(phrases: Sequence[str]) -> Reply:
    return say(f"{unsure_of(phrases)} Please send it again more plainly, with where you are coming from.")


def full(most: int) -> Reply:
    return say(f"That night is full: I can plan for {most} people at most.", buttons=[[TONIGHT]])


def moved_later(night: GroupNight, kept_until: datetime, now: datetime) -> Reply:
    return say(
        f"Your group night is now {request.times(night.request.window, now)}. "
        f"Unless you stay in, I keep you and your place in it only until {when(kept_until, now)}.",
        buttons=[[press("Stay in", "stay-in", night.token), _drop_out(night)]],
    )


def needs_changed(night: GroupNight, wishes: Wishes, now: datetime) -> Reply:
    limits = dotted(*request.limits(wishes)) or "no limits"
    return say(
        f"For your group night too, {request.times(night.request.window, now)}: {text(limits, 600)}.",
        buttons=[_change_or_drop_out(night)],
    )


def you_are_in(night: GroupNight, member: Member, free: Window, said: Wishes, now: datetime, *, too_far: bool) -> Reply:
    place = member.request.place
    outing = dotted(
        f"from {place.name}" if place else None,
        f"within {member.within_minutes} min {BY[member.mode]}",
        request.times(free, now) if free != Window() else None,
        *request.limits(*member.limits),
    )
    avoided = dotted(*sorted(said.no_described))
    return say(
        f"You are in: {text(outing, 600)}.",
        f"I'll try to avoid: {text(avoided, 400)}." if avoided else None,
        NOT_FOR_THE_GROUP if said.sensitive else None,
        f"I can't check: {text('; '.join(said.unchecked), 200)}." if said.unchecked else None,
        "No cinema that I know is that close to you, so I would find nothing for the group. Could you travel further?"
        if too_far
        else "The picks will come in the group.",
        footnotes((), [place.credit if place else None]),
        buttons=[_change_or_drop_out(night)],
    )


def _change_or_drop_out(night: GroupNight) -> list[Button]:
    return [in_private("Change that", JOIN + night.token), _drop_out(night)]


def _drop_out(night: GroupNight) -> Button:
    return press("Drop out", "drop-out", night.token)
