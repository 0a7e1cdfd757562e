"""Checks people's plans against the listings, and sets a job for each one whose owner has news to hear."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain

from sqlalchemy import Connection

from bot.services.plans.quiet_hours import time_to_tell
from bot.store.people.plans import Plan, load_plan, upcoming_plans
from bot.store.queues import jobs
from engine.domain.listing import FRESH_FOR, Coverage
from engine.domain.programme import Programme, Showing
from engine.identity.titles import title_key

PLAN_CHANGED = "plan-changed"
SAME_CINEMA_KM = 0.4


@dataclass(frozen=True, slots=True)
class PlanStatus:
    """With no showing and not gone, the listings cannot tell."""

    showing: Showing | None = None
    gone: bool = False
    stale_for: timedelta | None = None  # The listings' age, if it is reason for doubt.

    def is_news(self, plan: Plan) -> bool:
        return self.gone or bool(self.showing and self.showing.sold_out and not plan.sold_out)


class PlanChecker:
    def __init__(self, programme: Programme) -> None:
        self._programme = programme
        self._by_cinema: dict[str, list[Showing]] = defaultdict(list)
        self._films = {**programme.films, **{event.details.id: event.details for event in programme.events}}
        for showing in chain(programme.showings, *(event.showings for event in programme.events)):
            self._by_cinema[showing.cinema_id].append(showing)

    def status(self, plan: Plan, now: datetime) -> PlanStatus:
        cinema_ids = self._cinema_ids(plan)
        coverage = coverage_of(self._programme, cinema_ids)
        if showing := self._same_showing(plan, cinema_ids):
            ages = [now - one.as_of for one in coverage.values() if one.failing or now - one.as_of > FRESH_FOR]
            return PlanStatus(showing, stale_for=max(ages, default=None))
        cancelled = any((at, plan.film_id, plan.starts) in self._programme.cancelled for at in cinema_ids)
        sources = plan.listed_by or {source: one.as_of for source, one in coverage.items()}
        absent = [name in coverage and _would_list(coverage[name], plan, since) for name, since in sources.items()]
        return PlanStatus(gone=cancelled or (bool(absent) and all(absent)))

    def _cinema_ids(self, plan: Plan) -> list[str]:
        """A cinema's id changes when it is renamed, or when another source takes it over."""
        cinemas = self._programme.cinemas
        if plan.cinema.id in cinemas:
            return [plan.cinema.id]
        return [one.id for one in cinemas.values() if one.point.km_to(plan.cinema.point) <= SAME_CINEMA_KM]

    def _same_showing(self, plan: Plan, cinema_ids: Collection[str]) -> Showing | None:
        """A change of version or of the film's id changes a showing's id, but not the plan."""
        same = [
            one
            for cinema_id in cinema_ids
            for one in self._by_cinema[cinema_id]
            if one.starts == plan.local_start and self._is_same_film(one, plan)
        ]
        return max(same, key=lambda one: (one.id == plan.showing_id, not one.sold_out), default=None)

    def _is_same_film(self, showing: Showing, plan: Plan) -> bool:
        title, planned = title_key(self._films[showing.film_id].title), title_key(plan.ref.title)
        # With more evidence, the same words may be read as a shorter title or a longer one.
        reread = _names(showing.listed_title, plan) and (
            f" {title} " in f" {planned} " or title.endswith(f" {planned}")
        )
        return showing.film_id == plan.film_id or title == planned or reread


def coverage_of(programme: Programme, cinema_ids: Collection[str]) -> dict[str, Coverage]:
    """By source. A source that states no coverage is taken to have listed its cinemas in full."""
    if programme.coverage:
        return {one.source: one for one in programme.coverage if one.cinema_id is None or one.cinema_id in cinema_ids}
    return {"": Coverage("", None, programme.published_at)} if cinema_ids and programme.entries else {}


def find_changed_plans(connection: Connection, programme: Programme, now: datetime) -> list[tuple[int, Plan]]:
    if not (plans := upcoming_plans(connection, now)):
        return []
    checker = PlanChecker(programme)
    return [(user_id, plan) for user_id, plan in plans if checker.status(plan, now).is_news(plan)]


def schedule_reports(connection: Connection, changed: list[tuple[int, Plan]], now: datetime) -> None:
    """Any worker may set these, any number of times: the turn that tells the user also updates the plan."""
    for user_id, plan in changed:
        if load_plan(connection, user_id, plan.showing_id) == plan:  # They may have been told, or forgotten, since.
            jobs.schedule(
                connection,
                key=f"{PLAN_CHANGED}:{user_id}:{plan.showing_id}",
                kind=PLAN_CHANGED,
                chat_id=user_id,
                user_id=user_id,
                due=time_to_tell(plan, now),
                payload=plan.showing_id,
            )


def _would_list(coverage: Coverage, plan: Plan, listed_at: datetime) -> bool:
    """Listings from before the plan was made may lack its showing, and so may those from after it starts."""
    unread = any(not title or _names(title, plan) for title in coverage.unread)
    return listed_at <= coverage.as_of < plan.starts and not unread


def _names(listed_title: str, plan: Plan) -> bool:
    return f" {title_key(plan.ref.title)} " in f" {title_key(listed_title)} "
