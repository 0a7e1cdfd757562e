"""The one parser. The tagger reads the message first. Then readers take its words in turn, the most exact first."""

from dataclasses import replace
from datetime import datetime

from engine.domain.request import Window, Wishes
from engine.language.change import Change, Intent, InView, Nudge, Topic
from engine.language.draft import Draft, combined
from engine.language.follow_ups import intent_of, question_of, read_follow_ups, short_reply
from engine.language.foreign import foreign_language
from engine.language.mood_text import mood_text
from engine.language.names.film_remarks import read_opinions
from engine.language.names.people_and_cinemas import read_cinemas, read_other_names, read_people
from engine.language.names.references import read_references
from engine.language.names.titles import find_other_titles, find_titles
from engine.language.names.vocabulary import Vocabulary
from engine.language.party.age_limits import read_certificate_limit
from engine.language.party.children import read_children
from engine.language.party.company import read_company
from engine.language.party.needs import read_needs, read_subtitles
from engine.language.refine import SUBJECTS
from engine.language.tagger.network import shipped_tagger
from engine.language.time.durations import read_distance, read_limits
from engine.language.time.times import read_when
from engine.language.time.when import UNCLEAR, UnclearTimeError
from engine.language.tokens.english import WORD_LISTS, word_set
from engine.language.tokens.message import Message
from engine.language.travel.modes import read_mode
from engine.language.travel.places import read_exact_place, read_places
from engine.language.wishes.descriptions import read_descriptions, read_disclosures, read_lift, read_unchecked
from engine.listings.certificates import ADULT_AGE

_SMALL_TALK = (Intent.GREETING, Intent.THANKS, Intent.HELP, Intent.YES, Intent.NO)
_AROUND_A_TIME = word_set(WORD_LISTS["around-a-time"])


def parse(
    text: str, now: datetime, vocabulary: Vocabulary, country: str = "GB", in_view: InView = InView.UNKNOWN
) -> Change:
    """Read a chat message. `now` is in the cinemas' zone."""
    message = Message(text, vocabulary.speller)
    if reply := short_reply(message):
        return reply
    if (language := foreign_language(message, vocabulary)) is not None:
        return Change(intent=Intent.FOREIGN, language=language or None)
    draft = Draft(intent_of(tagged(message, vocabulary), in_view))
    read_exact_place(message, draft)
    read_cinemas(message, vocabulary, draft)
    titles = find_titles(message, vocabulary)
    read_people(message, vocabulary, draft)
    read_needs(message, draft)
    read_subtitles(message, draft)
    titles += find_other_titles(message, vocabulary)
    read_opinions(message, sorted(titles, key=lambda title: title.start), draft)
    read_limits(message, draft)
    read_references(message, draft, in_view)
    if not draft.is_question:  # "Why is it a 15?"
        read_certificate_limit(message, draft, country)
    read_children(message, draft)
    read_company(message, draft)
    with_young_child = any((wishes.youngest_age or ADULT_AGE) < 12 and wishes.company for wishes in draft.wishes)
    change = _timed(message, now, country, with_young_child)
    read_mode(message, draft)
    read_distance(message, draft)
    read_places(message, vocabulary, draft)
    read_descriptions(message, draft)
    read_other_names(message, draft)
    read_unchecked(message, draft)
    read_disclosures(message, draft)
    read_follow_ups(message, draft)
    read_lift(message, draft)
    return _finished(change, draft, message, in_view)


def parse_when(phrase: str, now: datetime, country: str = "GB") -> Change:
    """Read words that should be a time and nothing else. Any that are not understood give a `time_problem`."""
    vocabulary = Vocabulary()
    message = tagged(Message(phrase, vocabulary.speller), vocabulary)
    change = _timed(message, now, country)
    nudges = _time_nudges({nudge for nudge in (Nudge.LATER, Nudge.EARLIER) if message.tags.has(nudge)}, change)
    unread = (word for index, word in enumerate(message.words) if not message.is_break(index))
    if change.time_problem is None and not ((change.when or nudges) and _AROUND_A_TIME.issuperset(unread)):
        return Change(time_problem=UNCLEAR)
    return replace(change, nudges=nudges)


def tagged(message: Message, vocabulary: Vocabulary) -> Message:
    message.tags = shipped_tagger().tag(message, vocabulary.name_cues(message), vocabulary.encoder)
    return message


def _timed(message: Message, now: datetime, country: str, with_young_child: bool = False) -> Change:
    when = None
    try:
        when = read_when(message, now, country, with_young_child)
        window: Window | None = when.window(now) if when else None
    except UnclearTimeError as question:
        return Change(when=when, time_problem=str(question))
    return Change(window=window, when=when)


def _time_nudges(nudges: set[Nudge], change: Change) -> frozenset[Nudge]:
    """ "Later, say 9" needs no moving on from 9."""
    has_hours = change.when is not None and (change.when.earliest or change.when.latest or change.when.in_minutes)
    return frozenset(nudges - {Nudge.LATER, Nudge.EARLIER} if has_hours else nudges)


def _finished(change: Change, draft: Draft, message: Message, in_view: InView) -> Change:
    wishes = _without_contradictions(combined(draft.wishes))
    if not draft.place and in_view.may_be_nothing:  # It is the only place that is known.
        draft.place, draft.other_place = draft.other_place, None
    change = replace(
        change,
        place=draft.place,
        other_place=draft.other_place,
        mode=draft.mode,
        within_minutes=draft.within_minutes,
        wishes=wishes,
        withdrawn=combined(draft.withdrawn),
        corrects_age=draft.corrects_age,
        nudges=_time_nudges(draft.nudges, change),
        aim=draft.aim,
        ratings=tuple(draft.ratings.items()),
        seen=tuple(dict.fromkeys(draft.seen)),
        references=tuple(draft.references),
        unsure=tuple(draft.unsure),
    )
    intent = _borne_out(draft.intent, change, in_view)
    if intent in _SMALL_TALK or intent is Intent.TASTE:
        return Change(intent=intent)
    if draft.is_question and intent is draft.intent:
        question = question_of(message, draft)
        asks_of_access = intent is Intent.CINEMA or Topic.LANGUAGE in question.topics
        wishes = replace(wishes, access=frozenset()) if asks_of_access else wishes
        change = replace(change, question=question, wishes=wishes, time_problem=None)
    is_all_mood = replace(change, wishes=replace(wishes, sensitive=frozenset())).is_empty and intent is Intent.RECOMMEND
    return replace(change, intent=intent, mood_text=mood_text(message, whole=is_all_mood))


def _borne_out(intent: Intent, change: Change, in_view: InView) -> Intent:
    """The kind of message, if what was read in it agrees."""
    wishes, references = change.wishes, change.references
    if intent in _SMALL_TALK:  # "Hi, a comedy please"
        return intent if replace(change, references=(), nudges=frozenset()).is_empty else Intent.RECOMMEND
    if intent is Intent.TASTE and (
        change.concerns_needs or change.when or change.place or wishes.titles or wishes.genres
    ):
        return Intent.RECOMMEND
    names_nothing = not (wishes.titles or wishes.cinemas or references) and in_view is not InView.FILM
    if intent is Intent.ASK and names_nothing and (change.within_minutes or (wishes.access and in_view is InView.LIST)):
        return Intent.RECOMMEND  # "Ten minutes' walk at most"
    if intent is Intent.CHOOSE and not (wishes.titles or wishes.cinemas or references or change.is_empty):
        return Intent.RECOMMEND
    if intent in (Intent.WHERE, Intent.WHATS_ON):
        points_at_a_film = any(not reference.is_cinema for reference in references)
        if wishes.titles or (points_at_a_film and (intent is Intent.WHERE or wishes.cinemas)):
            return Intent.WHERE
        if intent is Intent.WHERE and (in_view is InView.FILM or change.is_empty):  # "Where else?"
            return intent
        return Intent.WHATS_ON if wishes.cinemas or references or in_view is InView.CINEMA else Intent.RECOMMEND
    return intent


def _without_contradictions(wishes: Wishes) -> Wishes:
    """An exclusion beats a wish for the same thing."""
    clashes = {wish: getattr(wishes, wish) - getattr(wishes, f"no_{wish}") for wish in SUBJECTS}
    return replace(wishes, **clashes)
