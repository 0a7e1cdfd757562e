"""Read what the tagger says of the whole message: its kind, follow-ups such as "later", an aim, and what is asked."""

from collections.abc import Mapping

from engine.domain.mood import Aim
from engine.domain.request import Wishes
from engine.language.change import Change, Intent, InView, Nudge, Question, Reference, Topic
from engine.language.draft import Draft
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import SURE
from engine.language.tokens.english import FUNCTION_WORDS, WORD_LISTS, is_english, word_set
from engine.language.tokens.message import MAX_HITS, Message, phrase
from engine.language.wishes.lexicon import REPLIES

_INTENTS = {
    "where": Intent.WHERE, "whatson": Intent.WHATS_ON, "choose": Intent.CHOOSE, "ask": Intent.ASK,
    "compare": Intent.COMPARE, "cinema": Intent.CINEMA, "all": Intent.EVERYTHING, "new": Intent.NEW,
    "soon": Intent.OPENING_SOON, "closing": Intent.CLOSING, "best": Intent.BEST_REVIEWED,
    "watchlist": Intent.WATCHLIST, "doublebill": Intent.DOUBLE_BILLS, "marathon": Intent.MARATHONS,
    "live": Intent.LIVE_EVENTS, "cinemas": Intent.NEAREST_CINEMAS, "plans": Intent.PLANS,
    "replan": Intent.CHANGE_PLAN, "cancel": Intent.CANCEL_PLAN, "twofilms": Intent.TWO_FILMS, "week": Intent.WEEK,
    "remind": Intent.REMIND, "taste": Intent.TASTE, "hello": Intent.GREETING, "thanks": Intent.THANKS,
    "help": Intent.HELP, "yes": Intent.YES, "no": Intent.NO,
}  # fmt: skip
# The tagger sees no history. These are how many times likelier each kind is, for a message that names no film.
_ODDS: dict[InView, Mapping[Intent, float]] = {
    InView.NOTHING: dict.fromkeys((Intent.ASK, Intent.COMPARE, Intent.CHOOSE, Intent.WHERE), 0.2),
    InView.LIST: {Intent.COMPARE: 2, Intent.CHOOSE: 2},
    InView.FILM: {Intent.ASK: 4, Intent.CHOOSE: 2, Intent.WHERE: 2},
    InView.CINEMA: {Intent.CINEMA: 4, Intent.WHATS_ON: 4},
    InView.PLAN: {Intent.CHANGE_PLAN: 8, Intent.CANCEL_PLAN: 8, Intent.ASK: 2},
}
_ODDS_OF_A_SEARCH, _ODDS_IF_ASKED_ABOUT = 1.5, 4
_NUDGES = {
    name: Nudge(name)
    for name in ("later", "earlier", "closer", "further", "shorter", "more", "anything", "also", "same", "elsewhere")
} | {"back": Nudge.BACK, "forthem": Nudge.FOR_THE_CHILD}
_DRASTIC_NUDGES = {"reset": Nudge.RESET, "unshield": Nudge.ALLOW_SENSITIVE, "nokids": Nudge.ANY_AGE}
_US = phrase(r"us(?! (?:\d )?(?:adults|grown))")
_OF_SHOWINGS = word_set(WORD_LISTS["of-showings"])
_OF_CINEMAS = (Topic.ADDRESS, Topic.ACCESS, Topic.LINK, Topic.DISTANCE, Topic.PRICE, Topic.DETAIL)


def short_reply(message: Message) -> Change | None:
    """Yes, no, or a pick's number, and nothing else."""
    words = tuple(word for word in message.words if word[0].isalnum() and word != "please")
    if words in (("1",), ("2",), ("3",)):
        return Change(intent=Intent.CHOOSE, references=(Reference(positions=(int(words[0]) - 1,)),))
    return Change(intent=REPLIES[words]) if words in REPLIES else None


def intent_of(message: Message, in_view: InView) -> Intent:
    """In doubt, a message asks for suggestions."""
    tags = message.tags
    if _is_only_guessed(message):
        return Intent.RECOMMEND
    odds = {} if Kind.TITLE in tags.best else dict(_ODDS.get(in_view, {}))
    films = ((kind, *span) for kind in (Kind.TITLE, Kind.REFERENCE) for span in tags.phrases(kind)[:MAX_HITS])
    if any(tags.role_chances(*film)[Role.ASKED] >= SURE for film in films):  # The words are judged apart.
        odds |= {intent: odds.get(intent, 1) * _ODDS_IF_ASKED_ABOUT for intent in (Intent.ASK, Intent.COMPARE)}
    chances = dict.fromkeys(Intent, 0.0)
    for purpose, chance in tags.purposes.items():
        intent = _INTENTS.get(purpose, Intent.RECOMMEND)
        chances[intent] += chance * (_ODDS_OF_A_SEARCH if purpose == "find" else odds.get(intent, 1))
    if _OF_SHOWINGS.isdisjoint(message.words):  # "At the Rio" and "Wicked on Saturday?" ask for picks.
        chances[Intent.RECOMMEND] += chances.pop(Intent.WHERE) + chances.pop(Intent.WHATS_ON)
    return max(chances, key=chances.__getitem__)


def _is_only_guessed(message: Message) -> bool:
    """The tagger has little to go on in signs alone, or in one word that it does not know."""
    tags, words = message.tags, list(filter(str.isalnum, message.words))
    if not words:
        return tags.purpose not in ("help", "yes", "thanks") and not any(map(str.isdigit, message.text))
    is_unknown = words[0].isalpha() and (not is_english(words[0]) or tags.purpose == "hello")
    return len(words) == 1 and is_unknown and tags.purposes[tags.purpose] < SURE


def read_follow_ups(message: Message, draft: Draft) -> None:
    tags = message.tags
    if draft.is_question:
        return
    draft.nudges.update(nudge for flag, nudge in _NUDGES.items() if tags.has(flag))
    drastic = {nudge for flag, nudge in _DRASTIC_NUDGES.items() if tags.flags[flag] >= SURE}
    if Kind.CHILD not in tags.best and message.has(_US):  # A child may be one of "the two of us".
        drastic.discard(Nudge.ANY_AGE)
    draft.nudges |= drastic
    if draft.within_minutes:  # A stated limit needs no nudge.
        draft.nudges -= {Nudge.CLOSER, Nudge.FURTHER}
    if Nudge.ANY_LENGTH in draft.nudges or any(wishes.max_minutes for wishes in draft.wishes):
        draft.nudges.discard(Nudge.SHORTER)
    if any(wishes.youngest_age is not None for wishes in draft.wishes):
        draft.nudges.discard(Nudge.FOR_THE_CHILD)
    if tags.has("rewatch"):
        draft.wishes.append(Wishes(include_seen=True))
    if not _only_feels(message) and (tags.has("lift") or (tags.has("match") and draft.aim is None)):
        draft.aim = Aim.LIFT if tags.flags["lift"] > tags.flags["match"] else Aim.MATCH


def _only_feels(message: Message) -> bool:
    """Beside a place and a time, it tells a feeling and asks nothing of the film: "I'm about to cry"."""
    kinds = {
        kind
        for word, kind in zip(message.words, message.tags.best, strict=True)
        if kind is not Kind.NOTHING or (word.isalpha() and word not in FUNCTION_WORDS)
    }
    return kinds - {Kind.PLACE, Kind.TIME} == {Kind.FEELING}


def question_of(message: Message, draft: Draft) -> Question:
    tags = message.tags
    likeliest, *others = sorted(_OF_CINEMAS if draft.intent is Intent.CINEMA else Topic, key=lambda at: -tags.flags[at])
    topics = (likeliest, *filter(tags.has, others)) if tags.flags[likeliest] > tags.flags["again"] else ()
    if draft.asked_phrases and not topics:  # "And gory?"
        topics = (Topic.CONTENT,)
    return Question(topics, tuple(draft.asked_phrases), draft.asked_age, tuple(draft.titles), tags.has("most"))
