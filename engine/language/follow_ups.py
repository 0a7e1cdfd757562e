"""Read what the tagger says of the whole message: its kind, follow-ups such as "later", an aim, and what is asked."""

from engine.domain.mood import Aim
from engine.domain.request import Wishes
from engine.language.change import Change, Intent, Nudge, Question, Reference, Topic
from engine.language.draft import Draft
from engine.language.tagger.labels import Kind
from engine.language.tagger.tags import POSSIBLE, SURE
from engine.language.tokens.english import word_set
from engine.language.tokens.message import Message
from engine.language.wishes.lexicon import REPLIES

_INTENTS = {
    "where": Intent.WHERE, "whatson": Intent.WHATS_ON, "choose": Intent.CHOOSE, "ask": Intent.ASK,
    "compare": Intent.COMPARE, "cinema": Intent.CINEMA, "all": Intent.EVERYTHING, "new": Intent.NEW,
    "soon": Intent.OPENING_SOON, "closing": Intent.CLOSING, "best": Intent.BEST_REVIEWED,
    "watchlist": Intent.WATCHLIST, "doublebill": Intent.DOUBLE_BILLS, "marathon": Intent.MARATHONS,
    "live": Intent.LIVE_EVENTS, "cinemas": Intent.NEAREST_CINEMAS, "plans": Intent.PLANS,
    "replan": Intent.CHANGE_PLAN, "cancel": Intent.CANCEL_PLAN, "twofilms": Intent.TWO_FILMS, "taste": Intent.TASTE,
    "hello": Intent.GREETING, "thanks": Intent.THANKS, "help": Intent.HELP,
}  # fmt: skip
_NUDGES = {
    name: Nudge(name)
    for name in ("later", "earlier", "closer", "further", "shorter", "more", "anything", "also", "same")
}
_DRASTIC_NUDGES = {"reset": Nudge.RESET, "unshield": Nudge.ALLOW_SENSITIVE}
_OF_CINEMAS = {Topic.ADDRESS, Topic.ACCESS, Topic.LINK}
_OF_SHOWINGS = word_set("""where wheres when whens what whats which whos is time times showtimes showing showings
    playing screenings listings anywhere programme schedule else""")
_QUESTION_WORDS = word_set("? is are would will can could should does do how okay suitable")
_MOST = word_set("longer longest further furthest farther farthest later latest")


def short_reply(message: Message) -> Change | None:
    """Yes, no, or a pick's number, and nothing else."""
    words = tuple(word for word in message.words if word[0].isalnum() and word != "please")
    if words in (("1",), ("2",), ("3",)):
        return Change(intent=Intent.CHOOSE, references=(Reference(positions=(int(words[0]) - 1,)),))
    return Change(intent=REPLIES[words]) if words in REPLIES else None


def intent_of(message: Message) -> Intent:
    """In doubt, a message asks for suggestions."""
    tags, chances = message.tags, dict.fromkeys(Intent, 0.0)
    for purpose, chance in tags.purposes.items():
        chances[_INTENTS.get(purpose, Intent.RECOMMEND)] += chance
    intent = max(chances, key=lambda intent: chances[intent] * (2 if intent is Intent.RECOMMEND else 1))
    if intent in (Intent.WHERE, Intent.WHATS_ON) and _OF_SHOWINGS.isdisjoint(message.words):
        return Intent.RECOMMEND
    if intent is Intent.ASK and not _QUESTION_WORDS.intersection(message.words) and Kind.CHILD in tags.best:
        return Intent.RECOMMEND  # "Mufasa for my 6 year old"
    if intent is Intent.ASK and Kind.DESCRIPTION in tags.best and {Kind.TITLE, Kind.REFERENCE}.isdisjoint(tags.best):
        return intent if chances[intent] >= SURE and len(message.words) > 4 else Intent.RECOMMEND
    return intent


def read_follow_ups(message: Message, draft: Draft) -> None:
    tags = message.tags
    if draft.is_question:
        return
    draft.nudges.update(nudge for flag, nudge in _NUDGES.items() if tags.has(flag))
    draft.nudges.update(nudge for flag, nudge in _DRASTIC_NUDGES.items() if tags.flags[flag] >= SURE)
    if draft.within_minutes:  # A stated limit needs no nudge.
        draft.nudges -= {Nudge.CLOSER, Nudge.FURTHER}
    if any(wishes.max_minutes for wishes in draft.wishes):
        draft.nudges.discard(Nudge.SHORTER)
    if tags.has("rewatch"):
        draft.wishes.append(Wishes(include_seen=True))
    if tags.has("lift") or (tags.has("match") and draft.aim is None):
        draft.aim = Aim.LIFT if tags.flags["lift"] > tags.flags["match"] else Aim.MATCH


def question_of(message: Message, draft: Draft) -> Question:
    flags = message.tags.flags
    is_of_a_cinema = draft.intent is Intent.CINEMA
    possible = [topic for topic in Topic if (topic in _OF_CINEMAS) == is_of_a_cinema or topic is Topic.DISTANCE]
    possible.sort(key=lambda topic: -flags[topic])
    topics = [topic for topic in possible if message.tags.has(topic)]
    if not topics and draft.asked_phrases:
        topics = [Topic.CONTENT]
    topics = topics or possible[: flags[possible[0]] >= POSSIBLE / 2]
    phrases = tuple(draft.asked_phrases)
    return Question(tuple(topics), phrases, draft.asked_age, tuple(draft.titles), not _MOST.isdisjoint(message.words))
