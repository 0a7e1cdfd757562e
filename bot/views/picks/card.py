"""One showing in full."""

from dataclasses import replace
from datetime import datetime
from urllib.parse import urlencode

from bot.messages.reply import Button, Reply
from bot.views.picks import content
from bot.views.picks.answer import itinerary
from bot.views.picks.request import ACCESS
from bot.views.picks.verdicts import prediction, reviews
from bot.views.plans import journey
from bot.views.wording import MY_PICKS, bold, dotted, film_line, footnotes, press, say, text, when
from engine.domain.answer import Pick, Recommendation
from engine.domain.film import Film
from engine.domain.listing import Access, Cinema
from engine.domain.party import Member
from engine.domain.place import Mode
from engine.domain.programme import Programme, Showing
from engine.fingerprint.fingerprint import Fingerprint
from engine.fingerprint.wording import capitalised, listed, main_tones
from engine.identity.years import stated_year
from engine.journeys import RoundTrip
from engine.language.change import Topic
from providers.facts import credit_for

_MAP_MODES = {Mode.WALK: "walking", Mode.CYCLE: "bicycling", Mode.DRIVE: "driving", Mode.TRANSIT: "transit"}
_NOT_ON_SCREEN = {
    "caption device": "captions on a device",
    "hard of hearing": "captions, a caption device or signing (ask the cinema which)",
}
ASKED = {
    Topic.ABOUT: "What's it about?",
    Topic.QUALITY: "Any good?",
    Topic.FOR_ME: "Would I like it?",
    Topic.AGE: "Fine for children?",
}

NO_REASONS = say("I can only weigh a showing that you can get to. Where are you now?", buttons=[[MY_PICKS]])


def card(
    showing: Showing,
    fingerprint: Fingerprint,
    found: Recommendation,
    way: RoundTrip,
    member: Member,
    programme: Programme,
    now: datetime,
) -> Reply:
    film, cinema = programme.films[showing.film_id], programme.cinemas[showing.cinema_id]
    way = RoundTrip() if showing.sold_out else way
    pick, found = next(iter(found.picks), None), journey.with_footnotes(found, way)
    missed = "Sold out." if showing.sold_out else "You would not get there in time." if member.request.place else None
    makers = dotted(
        str(stated_year(film) or ""),
        ", ".join(film.genres[:3]),
        (film.directors and f"by {', '.join(film.directors[:2])}") or None,
        (film.cast and f"with {', '.join(film.cast[:3])}") or None,
    )
    tones = listed([theme.name for theme in main_tones(fingerprint)])
    credits = [*programme.credits, *found.credits, credit_for(film)]
    details, predicted = journey.details(way, showing), prediction(pick) if pick else None
    reply = say(
        film_line(film, showing),
        text(makers, 300) or None,
        f"{text(fingerprint.premise, 250)} {capitalised(tones)}{'.' * bool(tones)}".strip() or None,
        reviews(film),
        content.advice(film, fingerprint),
        f"Access: {access(showing)}." if access(showing) else None,
        "Has flashing lights." if film.flashing_lights else None,
        f"This showing is for {showing.audience}." if showing.audience else None,
        "",
        f"{when(showing.starts, now)} {text(cinema.name)}",
        journey.summary(way, showing, programme, now) or (itinerary(pick) if pick else missed),
        details,
        "" if details and predicted else None,
        predicted,
        footnotes(found.notes + programme.notes, credits),
        buttons=[
            [*journey.next_showing(way, now), press("I'm going", "going", showing.id)],
            [book(showing), directions(cinema, member.mode), Button("Trailer", url=trailer(film))],
            [press("Other times", "times", showing.id), press("Why this", "why", showing.id)],
            [press("Seen it", "seen", film.id), press("Not for me", "decline", film.id)],
            [question(Topic.QUALITY, film, showing), question(Topic.AGE, film, showing)],
            [spoiler_warnings(film)],
        ],
    )
    return replace(reply, preview_url=film.trailer_url or page_about(film) or showing.booking_url)


def access(showing: Showing) -> str:
    captions = next(filter(None, map(_NOT_ON_SCREEN.get, showing.labels)), ACCESS[Access.CAPTIONS])
    wording = ACCESS | {Access.CAPTIONS: captions}
    return ", ".join(wording[need] for need in sorted(showing.access - {Access.NO_FLASHING}))


def question(topic: Topic, film: Film, showing: Showing | None) -> Button:
    return press(ASKED[topic], "ask", topic, film.id, showing.id if showing else "")


def spoiler_warnings(film: Film) -> Button:
    """Every film has this button, or having it would be a spoiler."""
    return press("Warnings that may spoil it", "warnings", film.id)


def page_about(film: Film) -> str:
    """Telegram fetches a card's picture from it, so we neither copy nor host one."""
    article = credit_for(film)
    imdb = (f"https://www.imdb.com/title/{alias[5:]}/" for alias in film.aliases if alias.startswith("imdb:"))
    return article.url if article else next(imdb, "")


def why(pick: Pick) -> Reply:
    return say(
        f"Why {bold(pick.film.title)}, in stars above or below the usual:",
        "",
        *(f"{reason.weight:+.2f}  {text(reason.text, 200)}" for reason in pick.reasons if round(reason.weight, 2)),
        f"<b>{pick.score:+.2f}</b>  in all",
        buttons=[[press("I'm going", "going", pick.showing.id), MY_PICKS]],
    )


def declined(film: Film, *, was_wanted: bool) -> Reply:
    return say(
        f"I won't offer {bold(film.title)} again{', and it is off your watchlist' * was_wanted}.",
        buttons=[[MY_PICKS, press("Undo", "watch" if was_wanted else "undecline", film.id)]],
    )


def undeclined(film: Film) -> Reply:
    return say(f"{bold(film.title)} is back in the running.", buttons=[[MY_PICKS]])


def book(showing: Showing) -> Button | None:
    return Button("Book", url=showing.booking_url) if showing.booking_url else None


def directions(cinema: Cinema, mode: Mode | None = None) -> Button:
    """The link holds the cinema alone: the map starts from wherever the phone is."""
    query = {"api": 1, "destination": f"{cinema.point.lat:.6f},{cinema.point.lon:.6f}"}
    way = {"travelmode": _MAP_MODES[mode]} if mode else {}
    return Button("Directions", url=f"https://www.google.com/maps/dir/?{urlencode(query | way)}")


def trailer(film: Film) -> str:
    search = urlencode({"search_query": f"{film.title[:100]} {stated_year(film) or 'film'} trailer"})
    return film.trailer_url or f"https://www.youtube.com/results?{search}"
