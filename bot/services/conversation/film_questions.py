"""Gathers what a question about films needs, and answers it. The request is left as it was."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.messages.reply import Reply
from bot.services.answering import own_member
from bot.services.conversation.references import Meant
from bot.services.locating import find_places
from bot.services.plans.journeys import round_trip
from bot.services.turn import Turn
from bot.store.people.dialogues import Focus
from bot.views.plans import journey
from bot.views.questions import answers, comparison
from bot.views.questions.subject import Degree, Subject
from engine.domain.answer import Recommendation
from engine.domain.film import Film
from engine.domain.party import Member
from engine.domain.people import Company
from engine.domain.programme import FORMATS
from engine.fingerprint.wishes.phrases import FRAME, read_phrase
from engine.journeys import RoundTrip
from engine.language.change import Change, Question, Topic
from engine.language.refine import needs

MOST_TOPICS = MOST_PHRASES = 3
MOST_FILMS = 10  # More than a page of a list.
_NEEDS_A_RATING = frozenset({Topic.QUALITY, Topic.FOR_ME, Topic.YOUR_PICK})
_NEEDS_A_TRIP = frozenset({Topic.DISTANCE, Topic.START, Topic.WAY_HOME})
_LESS, _MORE = ("less", "least", "fewer", "fewest"), ("more", "most")
_ENDINGS = (("iest", "y"), ("ier", "y"), ("est", ""), ("est", "e"), ("er", ""), ("er", "e"))


async def answer_question(
    turn: Turn, films: Sequence[Meant], question: Question, outing: Change | None = None
) -> list[Reply]:
    """`outing` may hold a time and a place, for this answer alone: "when does Wicked end if I go on Sunday?"."""
    member = await own_member(turn)
    if outing:
        places = await find_places(turn, outing.place) if outing.place else []
        request = replace(member.request, place=next(iter(places), member.request.place))
        member = replace(member, request=replace(request, window=outing.window or request.window))
    question = _completed(question, turn.dialogue.focus.question or Question((Topic.ABOUT,)), member)
    subjects, small_print = await _gather(turn, member, films, question)
    ids = tuple(Meant(one.film, one.showing).ids for one in subjects)
    focus = replace(turn.dialogue.focus, retimed=False) if len(ids) == 1 else Focus(compared=ids)
    if len(ids) == 1 and focus.film != ids[0]:
        earlier = focus.film if focus.film and focus.film.film != ids[0].film else focus.earlier
        focus = replace(focus, film=ids[0], planned=False, earlier=earlier)
    turn.remember(focus=replace(focus, question=question))
    return [answers.answer(subjects, question, turn.now, small_print, picks=bool(turn.dialogue.shown))]


async def compare_films(turn: Turn, films: Sequence[Meant], question: Question) -> list[Reply]:
    member = await own_member(turn)
    last = turn.dialogue.focus.question
    question = _completed(question, last or Question((Topic.ABOUT, Topic.LENGTH)), member)
    subjects, small_print = await _gather(turn, member, films, question)
    verdicts = [one for topic in question.topics if (one := comparison.compare(subjects, topic, question, turn.now))]
    winner = next((Meant(one.winner.film, one.winner.showing).ids for one in verdicts if one.winner), None)
    turn.remember(focus=Focus(winner, tuple(Meant(one.film, one.showing).ids for one in subjects), question))
    if not verdicts:
        return [answers.answer(subjects, question, turn.now, small_print, picks=bool(turn.dialogue.shown))]
    return [comparison.reply(verdicts, small_print, picks=bool(turn.dialogue.shown))]


def with_phrases(question: Question, text: str) -> Question:
    """A question about content that was not told which content is about the themes that its words name."""
    about_content = any(
        (one.casefold() not in FRAME and read_phrase(_positive(one.casefold())).is_known) or _is_a_format(one)
        for one in question.phrases
    )
    if about_content and question.topics in ((Topic.LANGUAGE,), (Topic.QUALITY,)) and "better" not in text.casefold():
        return replace(question, topics=(Topic.CONTENT,))  # "Is it in IMAX?", "is it gory?"
    if Topic.CONTENT not in question.topics or question.phrases:
        return question
    for title in question.titles:
        text = text.casefold().replace(title.casefold(), "")
    words = (_positive(word) for word in re.findall(r"[a-z]+", text.casefold()) if word not in FRAME)
    return replace(question, phrases=tuple(word for word in words if read_phrase(word).is_known))


def _is_a_format(phrase: str) -> bool:
    return phrase.casefold() in {name.casefold() for name in FORMATS} - {"subtitled", "dubbed"}


async def best_showing(turn: Turn, member: Member, film: Film) -> Recommendation:
    """Of this film, for the member's time, place and needs. It has no pick if there is none."""
    if member.request.place is None or film.id not in turn.snapshot.programme.films:
        return Recommendation()
    asked = member.request.wishes
    wishes = replace(
        needs(asked),
        titles=frozenset({film.title}),
        cinemas=asked.cinemas,
        formats=asked.formats,
        no_cinemas=asked.no_cinemas,
        no_formats=asked.no_formats,
        audiences=asked.audiences,
    )
    others = frozenset(turn.snapshot.programme.films.keys() - {film.id})
    request = replace(member.request, wishes=wishes, passed=others)
    return await turn.snapshot.recommender.recommend([replace(member, request=request, like=None)], turn.now, 1)


def _completed(question: Question, otherwise: Question, member: Member) -> Question:
    """ "And the third?" asks the last question again, and "is it fine for them?" is about the child who is coming."""
    question = question if question.topics else otherwise
    wishes = member.request.wishes
    child = wishes.youngest_age if wishes.company is Company.CHILDREN and not wishes.age_assumed else None
    age = next((age for age in (question.age, child, otherwise.age) if age is not None), None)
    return replace(
        question, topics=question.topics[:MOST_TOPICS], phrases=question.phrases[:MOST_PHRASES], age=age, titles=()
    )


async def _gather(
    turn: Turn, member: Member, films: Sequence[Meant], question: Question
) -> tuple[list[Subject], Recommendation]:
    """The films as subjects, and the notes and credits of any trip that will be shown."""
    table, topics = turn.snapshot.recommender.table, set(question.topics)
    subjects, trips = [], list[Recommendation]()
    for meant in films[:MOST_FILMS]:
        film, showing, found = meant.film, meant.showing, Recommendation()
        if showing and member.request.place and topics & (_NEEDS_A_RATING | _NEEDS_A_TRIP):
            found = await turn.snapshot.recommender.appraise([member], showing.id, turn.now)
        elif not showing and topics & answers.OF_A_SHOWING:
            found = await best_showing(turn, member, film)
        pick = next(iter(found.picks), None)
        showing = pick.showing if pick else showing
        rating = (pick.rating, pick.spread) if pick else None
        if not rating and topics & _NEEDS_A_RATING:
            rating = await asyncio.to_thread(_predicted, turn, member, film)
        way = RoundTrip()
        if showing and topics & _NEEDS_A_TRIP:
            way = await round_trip(turn, showing) if len(films) == 1 else way
            trips.append(journey.with_footnotes(found, way))
        subjects.append(
            Subject(
                film,
                table.fingerprints.of(film),
                is_on=bool((table.having("film", [film.id]) & (table.starts > turn.now.timestamp())).any()),
                showing=showing,
                cinema=table.programme.cinemas[showing.cinema_id] if showing else None,
                ends=turn.snapshot.browser.end_of(showing) if showing else None,
                pick=pick,
                way=way,
                has_namesakes=not meant.showing and len(turn.snapshot.films.titled(film.title)) > 1,
                rating=rating,
                films_rated=sum(seen.rating is not None for seen in member.viewer.viewings),
                viewing=next((seen for seen in member.viewer.viewings if seen.film.id == film.id), None),
                degrees=tuple(_degree(turn, film, phrase) for phrase in question.phrases),
            )
        )
    notes = tuple(dict.fromkeys(note for one in trips for note in one.notes))
    return subjects, Recommendation(notes=notes, credits=tuple(credit for one in trips for credit in one.credits))


def _predicted(turn: Turn, member: Member, film: Film) -> tuple[float, float]:
    recommender = turn.snapshot.recommender
    listed = [one.id for one in recommender.table.films]
    rater = recommender.models.rater if film.id in listed else turn.snapshot.rating_model.prepare([film])
    at, ratings = listed.index(film.id) if film.id in listed else 0, rater.rate(member.viewer, {})
    return float(ratings.stars[at]), float(ratings.spread[at])


def _degree(turn: Turn, film: Film, phrase: str) -> Degree:
    words = phrase.casefold().split()
    plain = " ".join(_positive(word) for word in words if word not in (*_LESS, *_MORE)) or phrase
    matcher = turn.snapshot.recommender.table.fingerprints.matcher([film])
    value = float(matcher.degree(plain, refused=True)[0])
    return Degree(plain, matcher.themes_of(plain), value, wants_less=any(word in _LESS for word in words))


def _positive(word: str) -> str:
    """ "Scarier" is "scary" and "saddest" is "sad", where that is a word for a theme and the word itself is not."""
    stems = [word.removesuffix(ending) + instead for ending, instead in _ENDINGS if word.endswith(ending)]
    forms = (word, *stems, *(stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]))
    return next((form for form in forms if read_phrase(form).is_known), word)
