"""The one parser. Readers take words from the message in turn, those with the surest evidence first."""

from dataclasses import replace
from datetime import datetime

from engine.domain.request import Window, Wishes
from engine.language.change import Change, Intent
from engine.language.draft import Draft, combined
from engine.language.follow_ups import read_aim, read_also, read_nudges, read_small_talk
from engine.language.mood_text import mood_text
from engine.language.names.film_remarks import read_opinions
from engine.language.names.people_and_cinemas import find_cinemas, find_people
from engine.language.names.titles import TitleMention, find_titles, settle_titles
from engine.language.names.unknown_titles import find_misspelt_titles, find_unknown_titles
from engine.language.names.vocabulary import Vocabulary
from engine.language.party.age_limits import read_certificate_limit
from engine.language.party.children import read_children
from engine.language.party.company import read_company
from engine.language.refine import SUBJECTS
from engine.language.time.durations import read_distance, read_limits
from engine.language.time.times import read_when
from engine.language.time.when import UNCLEAR, UnclearTimeError
from engine.language.tokens.english import word_set
from engine.language.tokens.message import Message
from engine.language.tokens.spelling import Speller
from engine.language.travel.modes import read_mode
from engine.language.travel.places import read_bare_place, read_exact_place, read_place
from engine.language.wishes.mentions import apply_stances, find_wishes
from engine.language.wishes.stance import Mention
from engine.language.wishes.topics import find_topics, find_unknown_people, read_qualities
from engine.listings.certificates import ADULT_AGE

_AROUND_A_TIME = word_set("""a an the and or but so on at in for from of to i im we it its is be would will can
    could do go going want like need please maybe say how what about make lets actually okay ideally preferably
    perhaps probably sometime some time free then instead thanks works fine good great start starting starts show
    showing film any anything something just really ish id that if possible um hmm yes yeah no oh well this to be
    must has have got shortly straight right all day""")


def parse(text: str, now: datetime, vocabulary: Vocabulary, country: str = "GB") -> Change:
    """Read a chat message. `now` is in the cinemas' zone."""
    message, draft = Message(text, vocabulary.speller), Draft()
    if intent := read_small_talk(message):
        return Change(intent=intent)
    read_exact_place(message, draft)
    mentions = find_cinemas(message, vocabulary, draft)
    titles, possible_titles = find_titles(message, vocabulary)
    mentions += _opinions(message, titles, draft)
    mentions += find_people(message, vocabulary)
    read_limits(message, draft)
    read_certificate_limit(message, draft, country)
    read_children(message, draft)
    read_company(message, draft)
    read_aim(message, draft)
    mentions += find_wishes(message)
    with_young_child = any((wishes.youngest_age or ADULT_AGE) < 12 and wishes.company for wishes in draft.wishes)
    change = _timed(message, now, country, with_young_child)
    read_mode(message, draft)
    read_distance(message, draft)
    read_nudges(message, draft)
    mentions += find_topics(message)
    mentions += _opinions(message, find_misspelt_titles(message, vocabulary), draft)
    read_place(message, draft, vocabulary)
    mentions += _opinions(message, settle_titles(message, possible_titles), draft)
    unknown = [(start, end, words, frozenset({words})) for start, end, words in find_unknown_titles(message)]
    mentions += read_opinions(message, unknown, draft)
    mentions += find_unknown_people(message)
    apply_stances(message, mentions, draft)
    read_qualities(message, draft)
    read_also(message, draft)
    read_bare_place(message, draft, vocabulary)
    return _finished(change, draft, mood_text(message))


def parse_when(phrase: str, now: datetime, country: str = "GB") -> Change:
    """Read words that should be a time and nothing else. Any that are not understood give a `time_problem`."""
    message, draft = Message(phrase, Speller()), Draft()
    change = _timed(message, now, country)
    read_nudges(message, draft)
    unread = (word for index, word in enumerate(message.words) if not message.is_break(index))
    if change.time_problem is None and not (any(message.taken) and _AROUND_A_TIME.issuperset(unread)):
        return Change(time_problem=UNCLEAR)
    return replace(change, nudges=frozenset(draft.nudges))


def _timed(message: Message, now: datetime, country: str, with_young_child: bool = False) -> Change:
    when = None
    try:
        when = read_when(message, now, country, with_young_child)
        window: Window | None = when.window(now) if when else None
    except UnclearTimeError as question:
        return Change(when=when, time_problem=str(question))
    return Change(window=window, when=when)


def _opinions(message: Message, titles: list[TitleMention], draft: Draft) -> list[Mention]:
    films = [(named.start, named.end, named.title.to_recall, named.title.to_see) for named in titles]
    return read_opinions(message, films, draft)


def _finished(change: Change, draft: Draft, mood: str) -> Change:
    wishes = _without_contradictions(combined(draft.wishes))
    intent = draft.intent
    if intent is Intent.WHATS_ON and wishes.titles:
        intent = Intent.WHERE
    if (intent is Intent.WHERE and not wishes.titles) or (intent is Intent.WHATS_ON and not wishes.cinemas):
        intent = Intent.RECOMMEND
    return replace(
        change,
        place=draft.place,
        mode=draft.mode,
        within_minutes=draft.within_minutes,
        wishes=wishes,
        withdrawn=combined(draft.withdrawn),
        corrects_age=draft.corrects_age,
        nudges=frozenset(draft.nudges),
        aim=draft.aim,
        mood_text=mood,
        ratings=tuple(draft.ratings.items()),
        seen=tuple(dict.fromkeys(draft.seen)),
        intent=intent,
    )


def _without_contradictions(wishes: Wishes) -> Wishes:
    """An exclusion beats a wish for the same thing."""
    clashes = {wish: getattr(wishes, wish) - getattr(wishes, f"no_{wish}") for wish in SUBJECTS}
    return replace(wishes, **clashes)
