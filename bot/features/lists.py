"""/browse, /week and /cinemas, and the buttons under a list."""

from dataclasses import replace

from bot.features.cards import open_card
from bot.messages.reply import Reply
from bot.services.answering import answer, apply, own_member
from bot.services.cinemas import describe
from bot.services.conversation.list_requests import LISTS
from bot.services.conversation.understanding import handle_request, read_message, take_in
from bot.services.groups.guest_needs import update_nights
from bot.services.turn import Feature, StaleButtonError, Turn, one_of
from bot.views.lists import cinemas, films
from engine.browse.events import RELAYED, kinds_named
from engine.browse.lists import the_week
from engine.domain.cinema_day import cinema_date
from engine.domain.listing import Cinema
from engine.domain.programme import EventKind
from engine.domain.request import Window, Wishes, bounds
from engine.language.change import Change, Intent, Nudge, Stance
from engine.language.parse import parse_when

feature = Feature()

MOST_PAGES = 1000


@feature.command("browse", "Lists: everything, new, last chance, events")
@feature.button("browse")
async def browse(turn: Turn) -> list[Reply]:
    return await handle_request(turn, _typed(turn, Intent.EVERYTHING)) if turn.event.text.strip() else [films.MENU]


@feature.command("week", "Your best films this week, as a picture")
@feature.button("week")
async def week(turn: Turn) -> list[Reply]:
    return await draw_week(turn, _typed(turn, Intent.EVERYTHING))


async def draw_week(turn: Turn, change: Change) -> list[Reply]:
    """A day that is named starts the week."""
    first, last = bounds(change.window or Window(), turn.now)
    if cinema_date(first) == cinema_date(last):
        change = replace(change, window=the_week(turn.now, first), when=None)
    turn.need_listings()
    noted, question = await update_nights(turn, change), await take_in(turn, change, "")
    turn.remember(browsing=replace(turn.dialogue.browsing, picture=True))
    return [*noted, *(question or await answer(turn))]


@feature.button("picture")
async def picture(turn: Turn) -> list[Reply]:
    turn.remember(browsing=replace(turn.dialogue.browsing, picture=turn.chosen([True])))
    return await answer(turn)


@feature.button("all")
async def all_that_fit(turn: Turn) -> list[Reply]:
    return await handle_request(turn, Change(intent=Intent.EVERYTHING, nudges=frozenset({Nudge.SAME})))


@feature.command("cinemas", "The nearest cinemas")
async def nearest_cinemas(turn: Turn) -> list[Reply]:
    change = _typed(turn, Intent.NEAREST_CINEMAS)
    one_cinema = any(one.name in change.wishes.cinemas for one in turn.snapshot.programme.cinemas.values())
    return await handle_request(turn, replace(change, intent=Intent.CINEMA if one_cinema else Intent.NEAREST_CINEMAS))


@feature.button("list")
async def start_list(turn: Turn) -> list[Reply]:
    return await handle_request(turn, Change(intent=one_of({kind.value: kind for kind in LISTS}, turn.event.text)))


@feature.button("page")
async def turn_page(turn: Turn) -> list[Reply]:
    turn.remember(browsing=replace(turn.dialogue.browsing, page=turn.chosen(range(MOST_PAGES))))
    return await _in_place(turn)


@feature.button("further")
async def further(turn: Turn) -> list[Reply]:
    turn.remember(browsing=replace(turn.dialogue.browsing, page=0, anywhere=turn.chosen([True])))
    return await _in_place(turn)


@feature.button("day")
async def change_day(turn: Turn) -> list[Reply]:
    words = turn.chosen(list(films.DAYS.values()))
    window = parse_when(words, turn.now, turn.services.area.country).window if words else the_week(turn.now)
    apply(turn, Change(window=window))
    turn.remember(browsing=replace(turn.dialogue.browsing, page=0))
    return await _in_place(turn)


@feature.button("cinema")
async def cinema(turn: Turn) -> list[Reply]:
    return [describe(turn, _cinema(turn), await own_member(turn))]


@feature.button("on-at")
async def on_at(turn: Turn) -> list[Reply]:
    return await handle_request(
        turn, Change(intent=Intent.WHATS_ON, wishes=Wishes(cinemas=frozenset({_cinema(turn).name})))
    )


async def open_entry(turn: Turn, change: Change) -> list[Reply]:
    """For "the second one", where that is an event, a cinema or a pair of films. Otherwise nothing."""
    positions = [at for one in change.references if one.stance in (Stance.WANTED, Stance.ASKED) for at in one.positions]
    if len(positions) != 1 or change.intent not in (Intent.CHOOSE, Intent.RECOMMEND, Intent.ASK, Intent.WHERE):
        return []
    at, shown, listed = positions[0], turn.dialogue.shown, turn.dialogue.browsing.cinemas
    if not shown and -len(listed) <= at < len(listed):
        return await handle_request(turn, Change(intent=Intent.CINEMA, wishes=Wishes(cinemas=frozenset({listed[at]}))))
    pairs = list(zip(shown[::2], shown[1::2], strict=False))
    if turn.dialogue.intent is Intent.TWO_FILMS and change.intent is Intent.CHOOSE and -len(pairs) <= at < len(pairs):
        return [reply for showing_id in pairs[at] for reply in await open_card(turn, showing_id)]
    is_event = -len(shown) <= at < len(shown) and not turn.snapshot.browser.showing(shown[at])
    return await open_card(turn, shown[at]) if is_event else []


def with_subject(turn: Turn, change: Change) -> Change:
    """Fills in what is not a film: an event's bare title, "all of them", or "there" for a cinema from a list."""
    state, positions = turn.dialogue.browsing, [at for one in change.references for at in one.positions]
    if _is_an_events_title(turn, change, words := turn.event.text.strip(" ,.!?")):
        return Change(intent=Intent.WHERE, wishes=Wishes(titles=frozenset({words})))
    if change.intent is Intent.LIVE_EVENTS and not (change.wishes.described or change.wishes.no_described):
        return replace(change, wishes=replace(change.wishes, described=kinds_named(words)))
    if change.intent is Intent.EVERYTHING and any(one.is_plural for one in change.references):
        return replace(change, references=(), nudges=change.nudges | {Nudge.SAME})
    there = any(one.is_cinema and one.stance is not Stance.REFUSED for one in change.references)
    if (
        not (there or change.intent in (Intent.CINEMA, Intent.WHATS_ON))
        or change.wishes.cinemas
        or turn.dialogue.focus.film
    ):
        return change
    if positions:
        names = [state.cinemas[at] for at in positions if -len(state.cinemas) <= at < len(state.cinemas)]
    else:
        names = [state.cinema] if state.cinema else list(state.cinemas[:1])
    return replace(change, references=(), wishes=replace(change.wishes, cinemas=frozenset(names))) if names else change


def _is_an_events_title(turn: Turn, change: Change, words: str) -> bool:
    """The parser knows only films' titles, and may take "Swan Lake" for a film and a place."""
    snapshot, wishes = turn.snapshot, change.wishes
    if change.intent is not Intent.RECOMMEND or change.window or change.nudges or change.references:
        return False
    if wishes.genres or wishes.described or wishes.people or snapshot.browser.table.having("title", [words]).any():
        return False
    kinds = tuple(EventKind) if change.is_empty and " " in words else RELAYED
    return snapshot.browser.events.is_title(words, kinds) and not snapshot.gazetteer.find(words)


def _typed(turn: Turn, usual: Intent) -> Change:
    """The words after a command. They may name another kind of list."""
    change = read_message(turn, turn.event.text) if turn.event.text.strip() else Change()
    if (words := change.mood_text.strip(" ,.!?")) and change.wishes == Wishes() and change.intent is Intent.RECOMMEND:
        change = replace(change, wishes=Wishes(described=frozenset({words})), mood_text="")
    names_a_list = change.intent in LISTS - {Intent.WHERE, Intent.WHATS_ON}
    return replace(change, intent=change.intent if names_a_list else usual, references=(), question=None)


async def _in_place(turn: Turn) -> list[Reply]:
    """The list takes the place of the message whose button was pressed."""
    if turn.dialogue.intent not in LISTS:
        raise StaleButtonError
    return [replace(reply, edits=turn.event.message_id) for reply in await answer(turn)]


def _cinema(turn: Turn) -> Cinema:
    return one_of({cinemas.key_of(one): one for one in turn.snapshot.programme.cinemas.values()}, turn.event.text)
