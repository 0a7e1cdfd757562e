"""Read what the tagger says of the whole message: its kind, follow-ups such as "later", an aim, and what is asked."""

from engine.domain.mood import Aim
from engine.domain.request import Wishes
from engine.language.change import Change, Intent, Nudge, Question, Reference, Topic
from engine.language.draft import Draft
from engine.language.roles import STRONG, WEAK
from engine.language.tagger.labels import Kind
from engine.language.tagger.tags import POSSIBLE, SURE
from engine.language.tokens.english import WORD_LISTS, word_set
from engine.language.tokens.message import Message
from engine.language.tokens.words import name_words
from engine.language.wishes.lexicon import INTENT_CUES, LEXICON, REPLIES, TOPIC_CUES
from engine.text.negations import NEGATION_REACH, NEGATIONS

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
_OF_SHOWINGS = word_set(WORD_LISTS["of-showings"])
_OF_LISTS = word_set(
    "all every everything list listings full whole complete entire what whats programme schedule coming"
)
_QUESTION_OPENERS = word_set("who whos when how")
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
    for start, end, name in INTENT_CUES.find(message):
        if (
            NEGATIONS.isdisjoint(message.words[max(0, start - NEGATION_REACH) : start])
            and tags.best[end - 1] is not Kind.FEELING
        ):
            chances[Intent(name)] = (chances[Intent(name)] + 0.005) * STRONG
    is_a_question = any(name in ("ends", "director", "cast", "length") for _, _, name in TOPIC_CUES.find(message))
    if is_a_question and message.words[1] in _QUESTION_OPENERS and Kind.TIME not in tags.best:  # "When would I be out?"
        chances[Intent.ASK] = (chances[Intent.ASK] + 0.05) * WEAK
    intent = max(chances, key=lambda intent: chances[intent] * (2 if intent is Intent.RECOMMEND else 1))
    if intent in (Intent.WHERE, Intent.WHATS_ON) and _OF_SHOWINGS.isdisjoint(message.words):
        return Intent.RECOMMEND
    if intent is Intent.EVERYTHING and _OF_LISTS.isdisjoint(message.words):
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
    if Nudge.ANY_LENGTH in draft.nudges or any(wishes.max_minutes for wishes in draft.wishes):
        draft.nudges.discard(Nudge.SHORTER)
    if tags.has("rewatch"):
        draft.wishes.append(Wishes(include_seen=True))
    only_feels = set(tags.best[1:-1]) == {Kind.FEELING}  # "I'm about to cry"
    if not only_feels and (tags.has("lift") or (tags.has("match") and draft.aim is None)):
        draft.aim = Aim.LIFT if tags.flags["lift"] > tags.flags["match"] else Aim.MATCH


def question_of(message: Message, draft: Draft) -> Question:
    flags = message.tags.flags
    is_of_a_cinema = draft.intent is Intent.CINEMA
    possible = [topic for topic in Topic if (topic in _OF_CINEMAS) == is_of_a_cinema or topic is Topic.DISTANCE]
    possible.sort(key=lambda topic: -flags[topic])
    named = {name for _, _, name in TOPIC_CUES.find(message)}
    topics = [topic for topic in possible if topic in named]
    is_compound = "and" in message.words or message.words.count("?") > 1 or not topics
    topics += [topic for topic in possible if is_compound and message.tags.has(topic) and topic not in named]
    if draft.asked_phrases and (not topics or (topics == [Topic.LANGUAGE] and not _asks_of_language(draft))):
        topics = [Topic.CONTENT]
    topics = topics or possible[: flags[possible[0]] >= POSSIBLE / 2]
    phrases = tuple(draft.asked_phrases)
    return Question(tuple(topics), phrases, draft.asked_age, tuple(draft.titles), not _MOST.isdisjoint(message.words))


def _asks_of_language(draft: Draft) -> bool:
    meanings = (LEXICON.named.get(word) for phrase in draft.asked_phrases for word in name_words(phrase))
    return any(meaning and not meaning.want.genres for meaning in meanings)
