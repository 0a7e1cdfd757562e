"""Which messages start a list, which go on with one, and what a new list keeps of the last request."""

from dataclasses import replace

from bot.services.turn import Turn
from bot.store.people.dialogues import Browsing
from bot.views.picks.request import wanted
from engine.domain.request import Window, Wishes
from engine.language.change import Change, Intent, Nudge
from engine.language.refine import refine
from engine.language.tokens.words import name_words

LISTS = frozenset({
    Intent.WHERE, Intent.WHATS_ON, Intent.EVERYTHING, Intent.NEW, Intent.OPENING_SOON, Intent.CLOSING,
    Intent.BEST_REVIEWED, Intent.WATCHLIST, Intent.DOUBLE_BILLS, Intent.MARATHONS, Intent.LIVE_EVENTS,
    Intent.NEAREST_CINEMAS, Intent.TWO_FILMS,
})  # fmt: skip
_ASKS_AFRESH = frozenset({"anything", "something", "film", "films", "recommend", "suggest", "pick"})
_MORE = frozenset({Nudge.MORE})
_LEAVE_A_LIST = frozenset({Nudge.RESET, Nudge.BACK})


def set_intent(turn: Turn, change: Change, text: str = "", *, tells_a_mood: bool = False) -> None:
    """Call it before the change is applied. A list's subject does not outlast the list."""
    current, state = turn.dialogue.intent, turn.dialogue.browsing
    if _is_a_search_by_name(turn, change):
        change = replace(change, intent=Intent.EVERYTHING)
    if current in LISTS and change.intent is Intent.RECOMMEND and _goes_on(current, change, text, tells_a_mood):
        turn.remember(browsing=Browsing(state.page + 1 if change.nudges == _MORE else 0, state.anywhere, state.picture))
        return
    same_search = change.intent is Intent.EVERYTHING and Nudge.SAME in change.nudges
    if (current in LISTS or change.intent in LISTS) and not same_search:
        stands_alone = change.intent in (Intent.WHERE, Intent.WHATS_ON)  # It keeps only age limits and needs.
        turn.ask_for(wishes=_without(turn, Nudge.RESET if stands_alone else Nudge.ANYTHING))
    keeps_the_day = change.intent in (Intent.EVERYTHING, Intent.TWO_FILMS) and current is Intent.RECOMMEND
    if change.intent in LISTS and not (keeps_the_day and not (wanted(change.wishes) or change.window)):
        turn.ask_for(window=Window())
    turn.remember(intent=change.intent if change.intent in LISTS else Intent.RECOMMEND, browsing=Browsing())


def asks_afresh(text: str) -> bool:
    return not _ASKS_AFRESH.isdisjoint(name_words(text))


def leave_list(turn: Turn) -> None:
    if turn.dialogue.intent in LISTS:
        turn.ask_for(wishes=_without(turn, Nudge.ANYTHING))
    turn.remember(intent=Intent.RECOMMEND, browsing=Browsing())


def _without(turn: Turn, nudge: Nudge) -> Wishes:
    last = turn.dialogue.request
    return replace(refine(last, Change(nudges=frozenset({nudge})), turn.now).wishes, sensitive=last.wishes.sensitive)


def _is_a_search_by_name(turn: Turn, change: Change) -> bool:
    """ "Akerman" lists her season, unless there are picks to make of it in the time at hand."""
    named = Wishes(people=change.wishes.people)
    if not named.people or replace(change, place=None, mood_text="") != Change(wishes=named):
        return False
    window = turn.dialogue.request.window
    return turn.dialogue.intent in LISTS or not turn.snapshot.browser.is_on(named, window, turn.now)


def _goes_on(current: Intent, change: Change, text: str, tells_a_mood: bool) -> bool:
    """ "And tomorrow?", "no horror" and "just comedies" filter a list. "Something funny" or a mood asks for picks."""
    wishes = change.wishes
    if change.nudges == _MORE and not (wanted(wishes) or change.window):
        return True
    if current is Intent.NEAREST_CINEMAS:
        return not (
            change.window or tells_a_mood or asks_afresh(text) or replace(wishes, access=frozenset()) != Wishes()
        )
    if tells_a_mood or asks_afresh(text) or wishes.like or change.aim or change.nudges & _LEAVE_A_LIST:
        return False
    if current is Intent.WHERE:
        return not (wishes.genres or wishes.described or wishes.people or "whats" in name_words(text))
    return not wishes.titles or current is Intent.TWO_FILMS
