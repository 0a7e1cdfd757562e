"""Runs every check at once."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import replace

from pydantic import SecretStr

from bot.clock import Clock
from bot.doctor import core, listings, maps, posts
from bot.doctor.finding import Finding, Installation, State
from bot.settings import Settings
from bot.store.installation.budget import StoredBudget
from bot.store.installation.cache import StoredCache
from bot.store.sql.database import open_database
from bot.wiring.places import daily_caps
from engine.errors import MatineeError
from providers.memory import MemoryBudget, MemoryCache
from providers.net.http import Http

Check = Callable[[Installation], Awaitable[list[Finding]]]

CHECKS: list[tuple[str, Check]] = [
    ("chat", core.check_telegram),
    ("store", core.check_database),
    ("models", core.check_encoder),
    ("models", core.check_rating_model),
    ("showtimes", listings.check_showtimes),
    ("facts", listings.check_film_facts),
    ("facts", listings.check_films_file),
    ("places", maps.check_places),
    ("places", maps.check_area_map),
    ("travel", maps.check_google_travel),
    ("travel", maps.check_osrm),
    ("travel", maps.check_journeys),
    ("weather", maps.check_weather),
    ("posts", posts.check_posts),
]


async def examine(settings: Settings) -> list[Finding]:
    clock, caps, findings = Clock(settings.now), daily_caps(settings), []
    with ExitStack() as stack:
        async with Http(contact=settings.contact) as http:
            install = Installation(settings, clock(), http, None, MemoryCache(), MemoryBudget(caps))
            try:
                database = stack.enter_context(open_database(settings))
                cache, budget = StoredCache(database, clock), StoredBudget(database, clock, caps, user_share=1)
                install = replace(install, database=database, cache=cache, budget=budget)
            except MatineeError as error:
                findings.append(Finding("store", "Database", State.BROKEN, str(error)))
            except OSError as error:
                detail = f"{error.filename}: {error.strerror}. Set MATINEE_HOME to a folder that you can write to"
                findings.append(Finding("store", "Database", State.BROKEN, detail))
            for found in await asyncio.gather(*(_run(topic, check, install) for topic, check in CHECKS)):
                findings += found
    return [_safe(finding, settings) for finding in findings]


async def _run(topic: str, check: Check, install: Installation) -> list[Finding]:
    try:
        return await check(install)
    except MatineeError as error:
        return [Finding(topic, "Settings", State.BROKEN, str(error))]


def _safe(finding: Finding, settings: Settings) -> Finding:
    """Part of a finding is a service's own words, which could hold a key or steer the terminal."""
    secrets = [value.get_secret_value().strip() for _, value in settings if isinstance(value, SecretStr)]

    def clean(text: str) -> str:
        for secret in filter(None, secrets):
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "…", text)
        return "".join(character if character.isprintable() else " " for character in text)

    return replace(finding, detail=clean(finding.detail), problems=tuple(map(clean, finding.problems)))
