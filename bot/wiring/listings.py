"""Builds the showtime sources and the film facts from the settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from bot.settings import Settings
from engine.domain.place import Area
from engine.errors import MatineeError
from engine.ports import Budget, Cache, Geocoder, Showtimes
from providers.facts import api
from providers.facts.wikimedia import Wikimedia
from providers.net.http import Http
from providers.showtimes import international, serpapi
from providers.showtimes.cached_source import CachedSource
from providers.showtimes.clusterflick import LONDON, Clusterflick
from providers.showtimes.file import ShowingsFile
from providers.showtimes.merge import MergedSources
from providers.showtimes.positions import CinemaLocator
from providers.showtimes.sample import SAMPLE_AREA, SampleCity
from providers.showtimes.source import Source

T = TypeVar("T")

SAMPLE = "sample"


@dataclass(frozen=True, slots=True)
class SourceInputs:
    """What a source may be built from."""

    settings: Settings
    http: Http
    cache: Cache
    budget: Budget
    sites: CinemaLocator


@dataclass(frozen=True, slots=True)
class SourceKind:
    build: Callable[[SourceInputs], list[Source]]
    address: Callable[[Settings], str | None]  # Offline, a source with no address gives way to the sample city.
    area: Area | None = None


def _international(parts: SourceInputs) -> Source:
    settings = parts.settings
    key = _needed(settings.international_key, "MATINEE_INTERNATIONAL_KEY", "international").get_secret_value()
    return international.InternationalShowtimes(
        parts.http, parts.budget, key.strip(), parts.sites.area, settings.international_url, settings.international_days
    )


def _serpapi(parts: SourceInputs) -> Source:
    settings = parts.settings
    key = _needed(settings.serpapi_key, "MATINEE_SERPAPI_KEY", "serpapi").get_secret_value()
    listed = [name.strip() for name in settings.serpapi_cinemas.split(";") if name.strip()]
    cinemas = _needed(listed, "MATINEE_SERPAPI_CINEMAS", "serpapi")
    return serpapi.SerpApi(
        parts.http, parts.budget, parts.sites, key.strip(), cinemas, settings.serpapi_url, settings.serpapi_location
    )


def _file(parts: SourceInputs) -> Source:
    return ShowingsFile(parts.http, parts.sites, _needed(parts.settings.showings_file, "MATINEE_SHOWINGS_FILE", "file"))


def _websites(parts: SourceInputs) -> list[Source]:
    """Each address is a source of its own, so that one site's trouble costs no other."""
    from providers.showtimes.website.addresses import read_addresses
    from providers.showtimes.website.client import Hosts
    from providers.showtimes.website.source import Website

    addresses, hosts = _needed(read_addresses(parts.settings.websites), "MATINEE_WEBSITES", "website"), Hosts()
    return [Website(parts.http, parts.cache, parts.sites, hosts, one, at + 1) for at, one in enumerate(addresses)]


SOURCES = {
    "clusterflick": SourceKind(
        lambda p: [Clusterflick(p.http, p.settings.clusterflick_url, p.settings.area)],
        lambda s: s.clusterflick_url,
        LONDON,
    ),
    "international": SourceKind(lambda p: [_international(p)], lambda s: s.international_url),
    "serpapi": SourceKind(lambda p: [_serpapi(p)], lambda s: s.serpapi_url),
    "website": SourceKind(_websites, lambda s: s.websites),
    "file": SourceKind(lambda p: [_file(p)], lambda s: s.showings_file),
}


def source_names(settings: Settings, *, serving: bool) -> list[str]:
    """The sources in use, the most trusted first."""
    names = settings.showtimes.lower().replace(",", " ").split()
    if unknown := [name for name in names if name != SAMPLE and name not in SOURCES]:
        raise MatineeError(
            f"MATINEE_SHOWTIMES: there is no {unknown[0]!r}; choose from {', '.join([SAMPLE, *SOURCES])}"
        )
    if settings.offline:
        names = [name if name in SOURCES and SOURCES[name].address(settings) else SAMPLE for name in names]
    return list(dict.fromkeys(names)) or ["clusterflick" if serving and not settings.offline else SAMPLE]


def area_served(settings: Settings, *, serving: bool) -> Area:
    names = source_names(settings, serving=serving)
    if names == [SAMPLE]:
        return SAMPLE_AREA
    implied = [area for name in names if name in SOURCES and (area := SOURCES[name].area)]
    if area := settings.area or next(iter(implied), None):
        return area
    raise MatineeError(
        "set MATINEE_AREA to the latitude, longitude, radius in km and country served: 52.52,13.40,25,DE"
    )


def build_sources(
    settings: Settings, http: Http, cache: Cache, budget: Budget, geocoder: Geocoder | None, *, serving: bool
) -> dict[str, list[Source]]:
    """The real sources in use, by name. The sample city is not one."""
    parts = SourceInputs(
        settings, http, cache, budget, CinemaLocator(geocoder, cache, area_served(settings, serving=serving))
    )
    return {name: SOURCES[name].build(parts) for name in source_names(settings, serving=serving) if name != SAMPLE}


def build_showtimes(
    settings: Settings, http: Http, cache: Cache, budget: Budget, geocoder: Geocoder | None, *, serving: bool
) -> Showtimes:
    sources = build_sources(settings, http, cache, budget, geocoder, serving=serving)
    trusted_for = timedelta(days=settings.listings_max_age_days)
    ports: list[Showtimes] = []
    for name in source_names(settings, serving=serving):
        ports += [SampleCity()] if name == SAMPLE else [CachedSource(one, cache, trusted_for) for one in sources[name]]
    return ports[0] if len(ports) == 1 else MergedSources(ports)


def build_film_facts(
    settings: Settings, http: Http, cache: Cache, country: str = "GB", *, serving: bool = True
) -> Wikimedia | None:
    """None if facts are switched off, or would serve only the sample city, or there is nowhere to ask offline."""
    if not settings.film_facts or source_names(settings, serving=serving) == [SAMPLE]:
        return None
    if settings.offline and not settings.wikidata_url:
        return None
    addresses = api.Addresses(
        settings.wikidata_url or api.WIKIDATA,
        settings.wikipedia_url or (None if settings.offline else api.WIKIPEDIA),
        settings.pageviews_url or (None if settings.offline else api.PAGEVIEWS),
    )
    return Wikimedia(http, cache, addresses, country)


def daily_caps(settings: Settings) -> Mapping[str, int]:
    return {
        international.PAID_AS: settings.international_daily_calls,
        serpapi.PAID_AS: settings.serpapi_daily_searches,
    }


def _needed(value: T | None, setting: str, source: str) -> T:
    if not value:
        raise MatineeError(f"MATINEE_SHOWTIMES names {source}, which needs {setting}")
    return value
