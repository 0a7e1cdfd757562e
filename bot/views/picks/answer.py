"""The answer: three picks, or why there are none and what would help."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from bot.messages.reply import Button, Reply
from bot.views.picks import request
from bot.views.picks.ruled_out import why_not
from bot.views.wording import counted, dotted, film_line, footnotes, link, press, say, text, titled, trip, when
from engine.domain.answer import Obstacle, Pick, Recommendation
from engine.domain.cinema_day import cinema_day
from engine.domain.film import Film
from engine.domain.listing import Access
from engine.domain.mood import Aim
from engine.domain.party import Member
from engine.domain.people import Company
from engine.domain.place import Credit
from engine.domain.programme import Programme, Showing
from engine.domain.request import bounds
from engine.fingerprint.wording import capitalised, listed
from engine.language.change import Nudge

REASONS_SHOWN = 2
ASKED_FOR = ("wish", "like", "mood")
LAST_RESORTS = ("demand", "waiting", "travel", "context")
PG_SUITS_FROM = 8
ANY_FILM = press("Any film will do", "change", Nudge.ANYTHING)
CHANGE_OUTING = press("Change time or place", "menu", "outing")


def answer(
    found: Recommendation, member: Member, programme: Programme, now: datetime, serial: str, *, offer_round: bool
) -> Reply:
    offers = [
        [press(f"{offer.label}: {counted(offer.films, 'film')}", "offer", serial, position)]
        for position, offer in enumerate(found.offers)
    ]
    heading = _heading(found, member, now)
    footer = footnotes(notes(found, member), credits(found, member, programme))
    if not found.picks:
        elsewhere = press("Another place", "menu", "place") if found.obstacle is Obstacle.NO_CINEMA else CHANGE_OUTING
        restart = press("Start again", "tonight") if found.obstacle is Obstacle.LIMITS else None
        any_film = ANY_FILM if found.obstacle is Obstacle.NO_MATCH else None
        why = text(why_nothing(found, member, programme, now), 600)
        children = without_children(member) if restart else None
        return say(heading, "", why, footer, buttons=[*offers, [elsewhere, restart], [children, any_film]])
    numbers = [press(str(number), "pick", pick.showing.id) for number, pick in enumerate(found.picks, 1)]
    menus: list[Button | None] = [press("More", "change", "more"), press("Change mood", "menu", "mood"), CHANGE_OUTING]
    menus += [press("Compare", "compare")] if len(found.picks) > 1 else []
    menus += [press("See all", "all"), press("Just me", "alone") if member.request.other_place else None]
    unmet = request.wanted(member.request.wishes) and not any(pick.as_wished for pick in found.picks)
    fewer_wishes = [ANY_FILM if unmet else None, without_children(member)]
    taste = press("Rate a few films for better picks", "round") if offer_round else None
    return say(
        heading,
        *_picks(found, member, now),
        footer,
        buttons=[numbers, menus[:2], menus[2:-2], menus[-2:], *offers, _mood_buttons(member), fewer_wishes, [taste]],
    )


def without_children(member: Member) -> Button | None:
    with_children = member.request.wishes.company is Company.CHILDREN
    return press("Without the children", "change", Nudge.ANY_AGE) if with_children else None


def picture_caption(named: Film, best: Film) -> str:
    return f"How {text(titled(named))} and {text(best.title)} feel, side by side."


def notes(found: Recommendation, member: Member) -> list[str]:
    wishes, said = member.request.wishes, list(found.notes)
    if wishes.like and member.like is None:
        said.insert(0, f"I don't know a film called “{wishes.like}”, so I could not look for its like.")
    return [*cautions([pick.showing for pick in found.picks], member), *said]


def cautions(showings: Sequence[Showing], member: Member) -> list[str]:
    wishes, said = member.request.wishes, []
    if showings and any(Access.NO_FLASHING in limits.access for limits in (wishes, *member.limits)):
        said.append("No listing warns of flashing lights in these, but not every cinema says, so do check.")
    advisory = any(showing.certificate and showing.certificate.label == "PG" for showing in showings)
    if advisory and wishes.youngest_age is not None and wishes.youngest_age < PG_SUITS_FROM:
        said.append("A PG film may have scenes that unsettle a child under eight.")
    return said


def credits(found: Recommendation, member: Member, programme: Programme) -> list[Credit]:
    places = (member.request.place, member.request.other_place)
    return list(
        dict.fromkeys([*programme.credits, *found.credits, *(one.credit for one in places if one and one.credit)])
    )


def why_nothing(found: Recommendation, member: Member, programme: Programme, now: datetime) -> str:
    """Plain text."""
    match found.obstacle:
        case Obstacle.NO_CINEMA if programme.cinemas:
            nearest = min(programme.cinemas.values(), key=lambda cinema: cinema.point.km_to(member.origin))
            away = nearest.point.km_to(member.origin)
            return f"I know no cinema near there. My nearest is {nearest.name}, {away:,.0f} km away."
        case Obstacle.ALL_OFFERED:
            return "That is everything that you can get to then."
        case Obstacle.NO_MATCH:
            return "Nothing like that is on within reach then."
        case Obstacle.LIMITS:
            known = member.viewer.viewings or member.viewer.declined
            return f"Films are on within reach, but none {'that is new to you ' if known else ''}fits all of that."
        case Obstacle.TIME:
            open_ended = bounds(member.request.window, now) == (now, cinema_day(now)[1])
            return (
                "Tonight is over." if open_ended and not member.request.window.latest_end else "Nothing is listed then."
            )
        case Obstacle.TRAVEL:
            return "Films are on then, but none is near enough for you to get there in time."
    return "I have no listings for the cinemas there just now."


def itinerary(pick: Pick) -> str:
    ends = f"out about {to_five_minutes(pick.ends):%H:%M}" if pick.ends else None
    if pick.trips:
        return ends or ""
    return dotted(trip(pick.travel_minutes, pick.mode), f"leave by {pick.leave_by:%H:%M}", ends)


def _heading(found: Recommendation, member: Member, now: datetime) -> str:
    feeling = request.feeling(member, with_aim=bool(found.picks))
    first = text(f"{feeling} {request.outing(member, now)}.".strip(), 400)
    left_out = text(why_not(found.ruled_out), 400)
    return "\n".join(filter(None, [first, request.looking_for(member), left_out]))


def _picks(found: Recommendation, member: Member, now: datetime) -> Iterator[str]:
    wished = sum(pick.as_wished for pick in found.picks)
    for number, pick in enumerate(found.picks, 1):
        yield ""
        if number == wished + 1:
            yield _also_on(wished, more=bool(member.request.passed))
        booking = pick.showing.booking_url and link("book", pick.showing.booking_url)
        yield f"{number}. {film_line(pick.film, pick.showing)}"
        if pick.premise:
            yield text(pick.premise, 200)
        yield _why(pick)
        yield dotted(f"{when(pick.showing.starts, now)} {text(pick.cinema.name)}", itinerary(pick), booking)
        for each in pick.trips:
            yield f"From {text(each.origin)}: {trip(each.minutes, each.mode)}, leave by {each.leave_by:%H:%M}"


def _why(pick: Pick) -> str:
    """What is about the film comes before what is about its run or the trip, which is a last resort."""
    helping = [reason for reason in pick.reasons if reason.weight > 0] or [*pick.reasons[:1]]
    helping.sort(key=lambda reason: reason.term not in ASKED_FOR)
    about_it = [reason for reason in helping if reason.term not in LAST_RESORTS][:REASONS_SHOWN]
    names_a_tone = any(tone in reason.text.lower() for tone in pick.tones for reason in about_it)
    tones = [] if names_a_tone or not pick.tones else [capitalised(listed(pick.tones))]
    said = [*tones, *(reason.text for reason in about_it or helping[:1])]
    return " ".join(f"{text(sentence, 200)}." for sentence in said)


def _also_on(wished: int, *, more: bool) -> str:
    if wished:
        return f"{'That is the only match' if wished == 1 else 'Those are the only matches'} within reach. Next best:"
    return f"Nothing {'else ' * more}within reach is a full match. The nearest:"


def _mood_buttons(member: Member) -> list[Button | None]:
    mood = member.request.mood
    if not request.feeling(member):
        return []
    matching = member.request.aim is Aim.MATCH
    other_aim = press("Lift my mood", "aim", Aim.LIFT) if matching else press("Match my mood", "aim", Aim.MATCH)
    return [press(f"Not {mood.word}", "mood", "none"), other_aim if mood.valence < 0 else None]


def to_five_minutes(moment: datetime) -> datetime:
    return datetime.fromtimestamp(round(moment.timestamp() / 300) * 300, moment.tzinfo)
