"""Reads the pages of International Showtimes, with the fields of either version."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from engine.domain.listing import Cinema, Listing, Performance
from engine.domain.place import Credit
from engine.identity.titles import OTHER_TITLE
from providers.showtimes import text
from providers.showtimes.positions import instant, point_at, zone_at
from providers.showtimes.source import CinemaListings

CREDIT = Credit("Showtimes from International Showtimes", "https://www.internationalshowtimes.com")
LANGUAGES = {
    "ar": "arabic", "bn": "bengali", "cs": "czech", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "fa": "persian", "fi": "finnish", "fr": "french", "he": "hebrew", "hi": "hindi",
    "hu": "hungarian", "id": "indonesian", "it": "italian", "ja": "japanese", "kn": "kannada", "ko": "korean",
    "ml": "malayalam", "nl": "dutch", "no": "norwegian", "pa": "punjabi", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sv": "swedish", "ta": "tamil", "te": "telugu", "th": "thai", "tr": "turkish",
    "uk": "ukrainian", "ur": "urdu", "vi": "vietnamese", "zh": "chinese",
}  # fmt: skip

Item = dict[str, Any]


@dataclass
class Pages:
    """The lists of every page so far. A showing may name a film or a cinema that came on another page."""

    showtimes: list[Any] = field(default_factory=list)
    movies: dict[str, Item] = field(default_factory=dict)
    cinemas: dict[str, Item] = field(default_factory=dict)

    def add(self, reply: Item) -> None:
        if not isinstance(reply["showtimes"], list):
            raise TypeError
        self.showtimes += reply["showtimes"]
        for known, name in ((self.movies, "movies"), (self.cinemas, "cinemas")):
            known.update({str(item["id"]): item for item in _items(reply.get(name)) if item.get("id")})

    def by_cinema(self, country: str, now: datetime) -> tuple[list[CinemaListings], list[str]]:
        """Each cinema's listings, and what was left out."""
        cinemas = {key: cinema for key, item in self.cinemas.items() if (cinema := _cinema(item))}
        grouped: dict[Cinema, dict[tuple[str, str], dict[Performance, None]]] = defaultdict(lambda: defaultdict(dict))
        left_out: Counter[str] = Counter()
        for item in self.showtimes:
            try:
                cinema, movie_id = cinemas.get(str(item["cinema_id"])), str(item.get("movie_id"))
                movie = self.movies.get(movie_id, {})
                title = text.verbatim(
                    item.get("cinema_movie_title") or movie.get("title") or movie.get("original_title")
                )
                if cinema and title.strip():
                    performance = _performance(item, movie, cinema)
                    grouped[cinema][movie_id, title][performance] = None  # Pages may overlap.
                else:
                    left_out[f"name no known {'film' if cinema else 'cinema'}"] += 1
            except text.MALFORMED:
                left_out["cannot be read"] += 1
        listed = []
        for cinema, films in grouped.items():
            listings = (
                _listing(cinema, title, tuple(performances), self.movies.get(movie_id, {}), country)
                for (movie_id, title), performances in films.items()
            )
            listed.append(CinemaListings(cinema, tuple(listings), now, (CREDIT,)))
        return listed, [f"International Showtimes: left out {n} showings that {why}" for why, n in left_out.items()]


def _items(value: object) -> list[Item]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _table(value: object) -> Item:
    return value if isinstance(value, dict) else {}


def _cinema(item: Item) -> Cinema | None:
    try:
        name, point = text.words(item["name"]), point_at(item["location"]["lat"], item["location"]["lon"])
    except text.MALFORMED:
        return None
    address = _table(item["location"].get("address"))
    street, city = text.words(address.get("display_text")).strip(", "), text.words(address.get("city"))
    cinema = Cinema(
        f"international:{text.words(str(item['id']))}",
        name,
        point,
        zone_at(point, text.words(item.get("timezone"))),
        street if city in street else f"{street}, {city}".strip(", "),
        url=text.link(item.get("website")),
    )
    return cinema if name else None


def _performance(item: Item, movie: Item, cinema: Cinema) -> Performance:
    spoken = text.words(item.get("audio_language") or item.get("language")).lower().partition("-")[0]
    original = text.words(movie.get("original_language")).lower()
    stated = {
        "3d": item.get("is_3d"),
        "imax": item.get("is_imax"),
        "subtitled": item.get("subtitle_language"),
        "dubbed": spoken in LANGUAGES and original in LANGUAGES and spoken != original,
        f"language:{LANGUAGES.get(spoken)}": spoken in LANGUAGES,
    }
    return Performance(
        instant(datetime.fromisoformat(item["start_at"]), cinema.zone),
        text.link(item.get("booking_link")) or text.link(item.get("movie_page_link")) or cinema.url,
        text.words(item.get("screen_name") or item.get("auditorium")),
        flags=text.flags_in(", ".join(text.names(item.get("attribute_codes")))) | {f for f, on in stated.items() if on},
    )


def _listing(cinema: Cinema, title: str, performances: tuple[Performance, ...], movie: Item, country: str) -> Listing:
    releases = [item for dates in _table(movie.get("release_dates")).values() for item in _items(dates)]
    age_limit = _table(movie.get("age_limits")).get(country)  # A word or a number, and 0 is a real one.
    ids = {"imdb": movie.get("imdb_id"), "tmdb": movie.get("tmdb_id"), "international": movie.get("id")}
    other_titles = [name for name in text.names([movie.get("title"), movie.get("original_title")]) if name != title]
    return Listing(
        cinema.id,
        title,
        performances,
        year=min(filter(None, (text.year(release.get("date")) for release in releases)), default=None),
        directors=text.names([one.get("name") for one in _items(movie.get("crew")) if one.get("job") == "director"]),
        cast=text.names([one.get("name") for one in _items(movie.get("cast"))]),
        genres=text.names([genre.get("name") for genre in _items(movie.get("genres"))]),
        runtime_minutes=text.runtime(movie.get("runtime")),
        certificate="" if age_limit is None else text.words(str(age_limit)),
        synopsis=text.words(movie.get("synopsis")),
        aliases=(
            *(f"{scheme}:{text.words(str(value))}" for scheme, value in ids.items() if value),
            *(OTHER_TITLE + name for name in other_titles),
        ),
    )
