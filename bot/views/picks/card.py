"""One showing in full."""

import re
from datetime import datetime
from urllib.parse import urlencode

from bot.messages.reply import Button, Reply
from bot.views.picks.answer import itinerary
from bot.views.picks.request import ACCESS
from bot.views.wording import MY_PICKS, bold, dotted, film_line, footnotes, press, say, text, when
from engine.domain.answer import Pick, Recommendation
from engine.domain.film import Film
from engine.domain.listing import Access, Cinema
from engine.domain.party import Member
from engine.domain.place import Mode
from engine.domain.programme import Programme, Showing
from engine.identity.years import stated_year
from providers.facts import credit_for

SURE_WITHIN_STARS, FAIRLY_SURE_WITHIN_STARS = 0.6, 0.8
_MAP_MODES = {Mode.WALK: "walking", Mode.CYCLE: "bicycling", Mode.DRIVE: "driving", Mode.TRANSIT: "transit"}
_NOT_ON_SCREEN = {
    "caption device": "captions on a device",
    "hard of hearing": "captions, a caption device or signing (ask the cinema which)",
}
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.!?])\s+(?=[A-Z])")

NO_REASONS = say("I can only weigh a showing that you can get to. Where are you now?", buttons=[[MY_PICKS]])


def card(showing: Showing, found: Recommendation, member: Member, programme: Programme, now: datetime) -> Reply:
    film, cinema = programme.films[showing.film_id], programme.cinemas[showing.cinema_id]
    pick = next(iter(found.picks), None)
    missed = "Sold out." if showing.sold_out else "You would not get there in time." if member.request.place else None
    makers = dotted(
        str(stated_year(film) or ""),
        ", ".join(film.genres[:3]),
        (film.directors and f"by {', '.join(film.directors[:2])}") or None,
        (film.cast and f"with {', '.join(film.cast[:3])}") or None,
    )
    captions = next(filter(None, map(_NOT_ON_SCREEN.get, showing.labels)), ACCESS[Access.CAPTIONS])
    wording = ACCESS | {Access.CAPTIONS: captions}
    access = [wording[need] for need in sorted(showing.access - {Access.NO_FLASHING})]
    credits = [*programme.credits, *found.credits, credit_for(film)]
    return say(
        film_line(film, showing),
        text(makers, 300) or None,
        text(_SENTENCE_END.split(film.overview)[0], 300) or None,
        f"Access: {', '.join(access)}." if access else None,
        "Has flashing lights." if film.flashing_lights else None,
        f"This showing is for {showing.audience}." if showing.audience else None,
        "",
        f"{when(showing.starts, now)} {text(cinema.name)}",
        itinerary(pick) if pick else missed,
        prediction(pick) if pick else None,
        footnotes(found.notes + programme.notes, credits),
        buttons=[
            [press("I'm going", "going", showing.id)],
            [book(showing), directions(cinema, member.mode), Button("Trailer", url=_trailer(film))],
            [press("Other times", "times", showing.id), press("Why this", "why", showing.id)],
            [press("Seen it", "seen", film.id), press("Not for me", "decline", film.id)],
        ],
    )


def prediction(pick: Pick) -> str:
    sure = (
        "sure" if pick.spread <= SURE_WITHIN_STARS else "fairly sure" if pick.spread <= FAIRLY_SURE_WITHIN_STARS else ""
    )
    criteria = ", ".join(f"{name} {stars:.1f}" for name, stars in pick.criteria.items())
    line = f"I think you'd give it {pick.rating:.1f} of 5, give or take {pick.spread:.1f} ({sure or 'a rough guess'})."
    return f"{line}\n{text(criteria.capitalize())}." if criteria else line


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


def _trailer(film: Film) -> str:
    search = urlencode({"search_query": f"{film.title[:100]} {stated_year(film) or 'film'} trailer"})
    return film.trailer_url or f"https://www.youtube.com/results?{search}"
