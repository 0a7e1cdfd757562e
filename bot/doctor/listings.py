"""Checks the showtime sources and the film facts."""

import asyncio

from bot.doctor.finding import OFFLINE, Finding, Installation, State, run_check
from bot.wiring.listings import SAMPLE, area_served, build_film_facts, build_sources, source_names
from bot.wiring.places import build_geocoder
from engine.errors import MatineeError
from providers.files.film_facts import read_film_facts


async def check_showtimes(install: Installation) -> list[Finding]:
    """The sources that `matinee run` would use."""
    settings, parts = install.settings, (install.http, install.cache, install.budget)
    area = area_served(settings, serving=True)
    geocoder = build_geocoder(settings, *parts, area)

    async def check(name: str) -> list[Finding]:
        if name == SAMPLE:
            why = f"{OFFLINE}, and no source has an address" if settings.offline else "MATINEE_SHOWTIMES names it"
            return [Finding("showtimes", "Sample city", State.OK, f"made-up listings, since {why}")]
        try:
            # Built alone, so that one source's missing key does not hide the state of the others.
            alone = settings.model_copy(update={"showtimes": name, "area": area})
            sources = build_sources(alone, *parts, geocoder, serving=True)[name]
        except MatineeError as error:
            return [Finding("showtimes", name, State.BROKEN, str(error))]
        return await asyncio.gather(*(run_check("showtimes", one.name, one.check(install.now)) for one in sources))

    checked = await asyncio.gather(*map(check, source_names(settings, serving=True)))
    return [finding for findings in checked for finding in findings]


async def check_film_facts(install: Installation) -> list[Finding]:
    settings = install.settings
    if facts := build_film_facts(settings, install.http, install.cache):
        return [await run_check("facts", facts.name, facts.check(install.now))]
    why = OFFLINE if settings.offline and not settings.wikidata_url else "the sample city needs none"
    return [Finding("facts", "Wikidata", State.OFF, why if settings.film_facts else "MATINEE_FILM_FACTS is off")]


async def check_films_file(install: Installation) -> list[Finding]:
    if (path := install.settings.films_file) is None:
        return []
    try:
        films = await asyncio.to_thread(read_film_facts, path, area_served(install.settings, serving=True).country)
    except (MatineeError, OSError) as error:
        cause = f"{path}: {error.strerror}" if isinstance(error, OSError) else str(error)
        return [Finding("facts", "Films file", State.BROKEN, cause)]
    described = sum(bool(film.overview or film.plot) for film in films)
    return [Finding("facts", "Films file", State.OK, f"{len(films):,} films, {described:,} with a description")]
