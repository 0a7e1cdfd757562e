"""A recommendation for scripts."""

from datetime import datetime
from typing import Any

from bot.views.picks import answer
from bot.views.wording import counted
from engine.domain.answer import Pick, Recommendation
from engine.domain.party import Member
from engine.domain.programme import Programme
from engine.identity.years import has_guessed_year
from engine.mood.words import mood_json


def answer_json(found: Recommendation, member: Member, programme: Programme, now: datetime) -> dict[str, Any]:
    window, place = member.request.window, member.request.place

    def local(moment: datetime | None) -> str | None:
        return moment.astimezone(now.tzinfo).replace(microsecond=0).isoformat() if moment else None

    notes = [
        *([] if found.picks else [answer.why_nothing(found, member, programme, now)]),
        *([] if all(pick.as_wished for pick in found.picks) else [_fillers(found)]),
        *(f"{offer.label}: {counted(offer.films, 'film')}." for offer in found.offers),
        *answer.notes(found, member),
        *(credit.text for credit in answer.credits(found, member, programme)),
    ]
    return {
        "place": place and {"name": place.name, "lat": place.point.lat, "lon": place.point.lon},
        "by": member.mode,
        "within_minutes": member.within_minutes,
        "window": {
            "earliest_start": local(window.earliest_start),
            "latest_start": local(window.latest_start),
            "latest_end": local(window.latest_end),
        },
        "mood": mood_json(member.request.mood),
        "funnel": [{"stage": each.stage, "films": each.films, "showings": each.showings} for each in found.funnel],
        "picks": [_pick(pick) for pick in found.picks],
        "notes": notes,
    }


def _fillers(found: Recommendation) -> str:
    others = ", ".join(pick.film.title for pick in found.picks if not pick.as_wished)
    return f"Also on, though not what you asked for: {others}."


def _pick(pick: Pick) -> dict[str, Any]:
    film, showing = pick.film, pick.showing
    return {
        "title": film.title,
        "listed_title": showing.listed_title,
        "year": film.year,
        "year_is_a_guess": has_guessed_year(film),
        "premise": pick.premise or None,
        "tones": pick.tones,
        "genres": film.genres,
        "certificate": showing.certificate and showing.certificate.label,
        "runtime_minutes": showing.runtime_minutes,
        "labels": showing.labels,
        "cinema": pick.cinema.name,
        "starts": showing.starts.isoformat(),
        "ends": pick.ends and pick.ends.isoformat(),
        "leave_by": pick.leave_by.isoformat(),
        "travel_minutes": pick.travel_minutes,
        "travel_mode": pick.mode,
        "booking_url": showing.booking_url or None,
        "rating": round(pick.rating, 2),
        "rating_spread": round(pick.spread, 2),
        "criteria": {name: round(stars, 2) for name, stars in pick.criteria.items()} or None,
        "as_wished": pick.as_wished,
        "score": pick.score,
        "reasons": [{"term": reason.term, "text": reason.text, "weight": reason.weight} for reason in pick.reasons],
    }
