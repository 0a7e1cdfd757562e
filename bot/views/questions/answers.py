"""A line or two in answer to a question about a film. Each says when it is not known, and none quotes a plot."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.messages.reply import Button, Reply
from bot.views.picks import card, verdicts
from bot.views.picks.answer import itinerary, to_five_minutes
from bot.views.plans import journey
from bot.views.questions import suitability
from bot.views.questions.subject import Subject
from bot.views.wording import MY_PICKS, TONIGHT, footnotes, length, link, press, say, text, trip, when
from engine.domain.answer import Recommendation
from engine.domain.programme import Showing
from engine.fingerprint.wording import capitalised, listed, main_tones
from engine.identity.years import stated_year
from engine.language.change import Question, Topic
from providers.facts import credit_for

CAST_NAMED = 5
KNOWS_A_TASTE_FROM = 5  # Ratings.
LIKED_FROM, DISLIKED_BELOW = 3.75, 3.1  # Stars.
PRAISED_FROM, PANNED_BELOW = 0.7, 0.5  # Review scores.
OF_A_SHOWING = frozenset(
    {Topic.ENDS, Topic.START, Topic.DISTANCE, Topic.WAY_HOME, Topic.ADDRESS, Topic.ACCESS, Topic.LINK, Topic.PRICE}
)


def answer(
    subjects: Sequence[Subject], question: Question, now: datetime, small_print: Recommendation, *, picks: bool
) -> Reply:
    """`picks` is whether the asker has a list to go back to."""
    said = [" ".join(dict.fromkeys(_line(one, topic, question, now) for topic in question.topics)) for one in subjects]
    unknown_taste = Topic.FOR_ME in question.topics and subjects[0].films_rated < KNOWS_A_TASTE_FROM
    from_wikipedia = [credit_for(one.film) for one in subjects if Topic.ABOUT in question.topics]
    only = subjects[0] if len(subjects) == 1 else None
    not_on = only and not only.is_on and OF_A_SHOWING.isdisjoint(question.topics)
    reply = say(
        *said,
        "I know little of your taste yet: a few ratings would help." if unknown_taste else None,
        "It is not on at any cinema that I know." if not_on else None,
        footnotes(small_print.notes, [*small_print.credits, *from_wikipedia]),
        buttons=[
            *([_links(only, question), _follow_ups(only, question)] if only else []),
            [press("Rate a few films", "round") if unknown_taste else None],
            [*(_onwards(only) if only else ()), MY_PICKS if picks else TONIGHT],
        ],
    )
    return replace(reply, preview_url=only.film.trailer_url) if only and Topic.TRAILER in question.topics else reply


def unknown_film(title: str) -> Reply:
    return say(f"I don't know a film called “{text(title)}”, so I can't say.", buttons=[[TONIGHT]])


def reviews(subject: Subject) -> str | None:
    """None if nothing is known."""
    film, score = subject.film, subject.film.review_score
    rest = verdicts.reviews(replace(film, review_score=None, review_figures=()))
    if score is None:
        return rest and f"{subject.name}: {rest}"
    verdict = "liked" if score >= PRAISED_FROM else "were divided on" if score >= PANNED_BELOW else "did not care for"
    figures = f": {text(listed(film.review_figures))}" if film.review_figures else ""  # A score may come from words.
    return f"Critics {verdict} {subject.name}{figures}. {rest or ''}".strip()


def _line(subject: Subject, topic: Topic, question: Question, now: datetime) -> str:
    film, name = subject.film, subject.name
    match topic:
        case Topic.ABOUT:
            return _about(subject)
        case Topic.QUALITY:
            return reviews(subject) or f"I have no reviews of {name}. {subject.expectation('it')}"
        case Topic.FOR_ME | Topic.YOUR_PICK:
            return _for_me(subject)
        case Topic.DIRECTOR:
            directors = text(listed(film.directors[:3]))
            return f"{name} was directed by {directors}." if directors else f"I don't know who directed {name}."
        case Topic.CAST:
            cast = text(listed(film.cast[:CAST_NAMED]), 300)
            return f"{name} has {cast} in it." if cast else f"I don't know who is in {name}."
        case Topic.LENGTH:
            return (
                f"{name} is {length(subject.minutes)} long." if subject.minutes else f"I don't know how long {name} is."
            )
        case Topic.YEAR:
            return f"{name} is from {film.year}." if stated_year(film) else f"I don't know what year {name} is from."
        case Topic.LANGUAGE:
            return _language(subject)
        case Topic.CERTIFICATE:
            return suitability.certificate(subject)
        case Topic.CONTENT:
            return suitability.content(subject)
        case Topic.AGE:
            return suitability.for_a_child(subject, question.age)
        case Topic.TRAILER:
            lead = "Here is" if film.trailer_url else "No listing links to one, so here is a search for"
            return f"{lead} {link('the trailer', card.trailer(film))} of {name}."
        case Topic.DETAIL:
            page = card.page_about(film)
            return f"I don't know that about {name}." + (f" {link('Its page', page)} may say." if page else "")
    return _of_the_showing(subject, topic, now)


def _about(subject: Subject) -> str:
    premise, tones = subject.fingerprint.premise, [theme.name for theme in main_tones(subject.fingerprint)]
    feel = f" {capitalised(listed(tones))}, I'd say." if tones else ""
    return (
        f"{subject.name}: {text(premise, 250)}{feel}"
        if premise
        else f"I don't know what {subject.name} is about.{feel}"
    )


def _for_me(subject: Subject) -> str:
    if subject.viewing and subject.viewing.rating is not None:
        return f"You have seen {subject.name}, and gave it {subject.viewing.rating:g} of 5."
    stars = subject.rating[0] if subject.rating else DISLIKED_BELOW
    verdict = "Probably" if stars >= LIKED_FROM else "Perhaps" if stars >= DISLIKED_BELOW else "Probably not"
    said = [*([f"{verdict}."] if subject.films_rated else []), subject.expectation(subject.name), *subject.reasons[:2]]
    return " ".join(said)


def _language(subject: Subject) -> str:
    showing, original = subject.showing, subject.film.language
    spoken = (showing and showing.language) or original
    versions = [label for label in (showing.labels if showing else ()) if label in ("subtitled", "dubbed", "captions")]
    note = f" This showing is listed with: {listed(versions)}." if versions else ""
    if spoken:
        note = note or (
            " This showing is not listed as subtitled, so do check." if showing and spoken != "English" else ""
        )
        return f"{subject.name} is in {text(spoken)}.{note}"
    if showing and not versions and "not in English" not in showing.labels:
        return f"No listing gives the language of {subject.name}, or says that it is subtitled or dubbed."
    return f"I don't know what language {subject.name} is in.{note}"


def _of_the_showing(subject: Subject, topic: Topic, now: datetime) -> str:
    showing, cinema, name = subject.showing, subject.cinema, subject.name
    if not (showing and cinema):
        runs = f" It is {length(subject.minutes)} long." if topic is Topic.ENDS and subject.minutes else ""
        where = "That depends on which showing you choose of" if subject.is_on else "No cinema that I know has"
        return f"{where} {name}.{runs}"
    which = f"{name}, {when(showing.starts, now)} at {text(cinema.name)}"
    match topic:
        case Topic.ENDS if subject.ends:
            return f"{which}, ends at about {to_five_minutes(subject.ends):%H:%M}, adverts included."
        case Topic.ENDS:
            return f"I don't know how long {name} is, so I can't say when it ends."
        case Topic.DISTANCE | Topic.START | Topic.WAY_HOME if way := _trip(subject, showing, topic):
            return f"{which}: {way}"
        case Topic.DISTANCE | Topic.WAY_HOME:
            return f"{which}: I can't give a trip, as I don't know where you are, or you would not get there in time."
        case Topic.ADDRESS:
            return f"{which}: {text(cinema.address, 200) or 'I have no address for it, but Directions has the map'}."
        case Topic.ACCESS:
            offered = card.access(showing) or "the listing says nothing of access, so do ask the cinema"
            return f"{which}: {offered}. {suitability.flashing(subject)}"
        case Topic.LINK:
            booking = link("book here", showing.booking_url) if showing.booking_url else "I have no booking link"
            return f"{which}: {booking}."
        case Topic.PRICE:
            booking = link("its booking page", showing.booking_url) if showing.booking_url else "the cinema"
            return f"{which}: " + (
                "it is sold out." if showing.sold_out else f"I can't see prices or seats. Try {booking}."
            )
    return f"{which}."


def _trip(subject: Subject, showing: Showing, topic: Topic) -> str | None:
    """The real journey where there is one, or else the estimate."""
    way, pick = subject.way, subject.pick
    if topic is Topic.WAY_HOME and way.home:
        return "\n".join(journey.way_home(way, way.home))
    if topic is Topic.WAY_HOME and pick and pick.ends:
        out, back = to_five_minutes(pick.ends), to_five_minutes(pick.ends + timedelta(minutes=pick.travel_minutes))
        return (
            f"out about {out:%H:%M}, and back where you set off at about {back:%H:%M} "
            f"({trip(pick.travel_minutes, pick.mode)}). I have not checked the last train."
        )
    if way.there and way.there.misses(showing.starts):
        return "you would not get there in time. Its card has the next showing."
    if real := journey.on_time(way, showing):
        return "\n".join(filter(None, [f"{real}.", journey.details(replace(way, home=None), showing)]))
    return f"{itinerary(pick)}." if pick else None


def _links(subject: Subject, question: Question) -> list[Button | None]:
    on_the_way = {Topic.ADDRESS, Topic.DISTANCE}.intersection(question.topics)
    return [card.directions(subject.cinema) if subject.cinema and on_the_way else None]


def _follow_ups(subject: Subject, question: Question) -> list[Button | None]:
    if {Topic.CONTENT, Topic.AGE, Topic.CERTIFICATE}.intersection(question.topics):
        return [card.spoiler_warnings(subject.film)]
    unasked = [topic for topic in (Topic.ABOUT, Topic.QUALITY, Topic.FOR_ME) if topic not in question.topics]
    return [card.question(topic, subject.film, subject.showing) for topic in unasked[:2]]


def _onwards(subject: Subject) -> list[Button]:
    if subject.showing:
        return [press("Its card", "pick", subject.showing.id)]
    if subject.is_on:
        return [press("Times", "film-times", subject.film.id)]
    return [press("Add to watchlist", "watch", subject.film.id)]
