"""Answers about the cinemas themselves."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages.reply import Reply
from bot.services.turn import Turn
from bot.store.people.dialogues import Focus
from bot.views.lists import cinemas as view
from engine.browse.cinemas import cinema_facts, nearest_cinemas
from engine.browse.lists import PAGE
from engine.domain.listing import Cinema
from engine.domain.party import Member, Party
from engine.domain.request import Window, Wishes
from engine.language.change import Change, Topic

MOST_DESCRIBED = 3


def nearest(turn: Turn, party: Party, serial: str) -> Reply:
    found, state = nearest_cinemas(turn.snapshot.browser, party, turn.now), turn.dialogue.browsing
    pages = -(-len(found) // PAGE)
    page = max(min(state.page, pages - 1), 0)
    found = found[page * PAGE :][:PAGE]
    turn.remember(shown=(), browsing=replace(state, page=page, cinemas=tuple(one.cinema.name for one in found)))
    return view.nearest(found, page, pages, party[0], turn.snapshot.programme, turn.now, serial)


def answer_about(turn: Turn, change: Change, member: Member) -> list[Reply]:
    """A chain's name means its nearest branch."""
    cinemas, place, described = turn.snapshot.programme.cinemas.values(), member.request.place, []
    for name in sorted(change.wishes.cinemas)[:MOST_DESCRIBED]:
        branches = [one for one in cinemas if one.name == name] or [one for one in cinemas if one.chain == name]
        if len(branches) > 1 and not place:
            return [view.which_branch(branches)]
        described += sorted(branches, key=lambda one: one.point.km_to(place.point) if place else 0)[:1]
    topics = change.question.topics if change.question else ()
    return [describe(turn, cinema, member, topics) for cinema in described] or [view.WHICH_CINEMA]


def describe(turn: Turn, cinema: Cinema, member: Member, topics: Sequence[Topic] = ()) -> Reply:
    """From now on, "there" is this cinema."""
    browser, in_view = turn.snapshot.browser, turn.dialogue.focus.film
    showing = browser.showing(in_view.showing) if in_view else None
    if not (showing and showing.cinema_id == cinema.id):
        turn.remember(focus=Focus())
    turn.remember(browsing=replace(turn.dialogue.browsing, cinema=cinema.name))
    alone = replace(member, request=replace(member.request, wishes=Wishes(), window=Window(), other_place=None))
    return view.cinema(cinema_facts(browser, cinema, [alone], turn.now), topics, alone, turn.snapshot.programme)
