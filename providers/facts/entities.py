"""Reads a Wikidata entity as a film. Any property may be missing or malformed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from statistics import fmean
from typing import Any

from engine.domain.film import Film
from engine.identity.genres import normalise_genres
from engine.identity.titles import OTHER_TITLE
from providers.facts import ARTICLE
from providers.showtimes import text

INSTANCE_OF, GENRE, DIRECTOR, CAST, VOICES, LANGUAGE = "P31", "P136", "P57", "P161", "P725", "P364"
DURATION, PUBLISHED, REVIEW_SCORE, REVIEWER, METHOD, AS_OF = "P2047", "P577", "P444", "P447", "P459", "P585"
AWARD, NOMINATION, PLACE_OF_RELEASE = "P166", "P1411", "P291"
COUNTRIES = {
    "GB": "Q145", "US": "Q30", "IE": "Q27", "CA": "Q16", "AU": "Q408", "NZ": "Q664", "IN": "Q668", "DE": "Q183",
    "AT": "Q40", "CH": "Q39", "FR": "Q142", "ES": "Q29", "IT": "Q38", "NL": "Q55", "BE": "Q31", "SE": "Q34",
}  # fmt: skip
DAY_PRECISION = 11
# Main subject, narrative location and period, each with the words that Wikipedia's categories have for it.
TOPICS = {"P921": "Films about", "P840": "Films set in", "P2408": "Films set in"}
REVIEWERS = {"Q105584": "Rotten Tomatoes", "Q150248": "Metacritic", "Q37312": "IMDb"}
ID_PROPERTIES = {"imdb": "P345", "tmdb": "P4947"}
# The classes that films are filed under, each with the genre that it implies.
FILM_CLASSES = {
    "Q11424": "", "Q24869": "", "Q24862": "", "Q506240": "", "Q226730": "",
    "Q202866": "animation", "Q29168811": "animation", "Q20650540": "animation", "Q93204": "documentary",
}  # fmt: skip
MINUTES_IN = {"Q7727": 1, "Q25235": 60, "Q11574": 1 / 60}
MOST_CAST = 15
MOST_AWARDS = 30
MOST_TOPICS = 12  # Of each kind.
SCORE = re.compile(r"(\d+(?:[.,]\d+)?) ?(?:%|/ ?([1-9]\d*))")

Entity = Mapping[str, Any]


def names_of(entity: Entity) -> list[str]:
    """The label first, then the aliases. A name that all languages share is filed only under `mul`."""
    found = []
    with suppress(*text.MALFORMED):
        labels, aliases = entity.get("labels") or {}, entity.get("aliases") or {}
        found += [labels[language]["value"] for language in ("en", "mul") if language in labels]
        found += [alias["value"] for language in ("en", "mul") for alias in aliases.get(language, ())]
    return list(text.names(found))


def is_film(entity: Entity) -> bool:
    return not FILM_CLASSES.keys().isdisjoint(_items(entity, INSTANCE_OF))


def mentioned(entity: Entity) -> list[str]:
    """The items whose labels `read_film` needs."""
    honours = [*_honours(entity, AWARD), *_honours(entity, NOMINATION)]
    topics = [item for prop in TOPICS for item in _topics(entity, prop)]
    people = [*_items(entity, DIRECTOR), *_cast(entity)]
    return [*_items(entity, GENRE), *people, *_items(entity, LANGUAGE), *honours, *topics]


def read_film(item_id: str, entity: Entity, labels: Mapping[str, str], country: str) -> Film:
    def named(ids: list[str]) -> tuple[str, ...]:
        return tuple(labels[one] for one in ids if one in labels)

    title, *other_titles = names_of(entity) or [""]
    aliases = [f"wikidata:{item_id}", *(OTHER_TITLE + name for name in other_titles)]
    for scheme, prop in ID_PROPERTIES.items():
        aliases += [f"{scheme}:{value}" for value in text.names(list(_values(entity, prop)))]
    with suppress(*text.MALFORMED):
        aliases += [ARTICLE + text.words(entity["sitelinks"]["enwiki"]["title"])]
    years = [text.year(str(_field(value, "time")).lstrip("+")) for value in _values(entity, PUBLISHED)]
    implied = [FILM_CLASSES.get(kind, "") for kind in _items(entity, INSTANCE_OF)]
    scores = _review_scores(entity)
    return Film(
        item_id,
        title,
        year=min(filter(None, years), default=None),
        aliases=tuple(aliases),
        genres=normalise_genres([*named(_items(entity, GENRE)), *implied]),
        directors=named(_items(entity, DIRECTOR)),
        cast=named(_cast(entity)),
        runtime_minutes=_runtime(entity),
        language=_language(named(_items(entity, LANGUAGE))),
        categories=tuple(f"{words} {name}" for prop, words in TOPICS.items() for name in named(_topics(entity, prop))),
        opened=max(_release_days(entity, country), default=None),  # An earlier one is a festival's.
        review_score=round(fmean(share for share, _ in scores), 3) if scores else None,
        review_figures=tuple(figure for _, figure in scores if figure),
        awards=named(_honours(entity, AWARD)),
        nominations=named(_honours(entity, NOMINATION)),
    )


def _statements(entity: Entity, prop: str) -> list[dict[str, Any]]:
    """Those that have a value and are not deprecated, the preferred first."""
    listed = _field(entity.get("claims"), prop)
    kept = [one for one in listed if _value(_field(one, "mainsnak"))] if isinstance(listed, list) else []
    return sorted((one for one in kept if one.get("rank") != "deprecated"), key=lambda s: s.get("rank") != "preferred")


def _field(value: object, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _value(snak: object) -> Any:
    return _field(_field(snak, "datavalue"), "value")


def _values(entity: Entity, prop: str) -> Iterator[Any]:
    return (_value(statement["mainsnak"]) for statement in _statements(entity, prop))


def _items(entity: Entity, prop: str) -> list[str]:
    return list(text.names([_field(value, "id") for value in _values(entity, prop)]))


def _cast(entity: Entity) -> list[str]:
    return (_items(entity, CAST) + _items(entity, VOICES))[:MOST_CAST]


def _honours(entity: Entity, prop: str) -> list[str]:
    return _items(entity, prop)[:MOST_AWARDS]


def _topics(entity: Entity, prop: str) -> list[str]:
    return _items(entity, prop)[:MOST_TOPICS]


def _runtime(entity: Entity) -> int | None:
    for value in _values(entity, DURATION):
        with suppress(*text.MALFORMED):
            return text.runtime(float(value["amount"]) * MINUTES_IN[value["unit"].rpartition("/")[2]])
    return None


def _release_days(entity: Entity, country: str) -> Iterator[date]:
    for statement in _statements(entity, PUBLISHED):
        with suppress(*text.MALFORMED):
            places = [_value(snak)["id"] for snak in statement["qualifiers"][PLACE_OF_RELEASE]]
            released = _value(statement["mainsnak"])
            if COUNTRIES.get(country) in places and released["precision"] >= DAY_PRECISION:
                yield date.fromisoformat(released["time"][1:11])


def _language(labels: tuple[str, ...]) -> str | None:
    """Wikidata lists every language that is heard, in no order, so several settle nothing."""
    spoken = {label.split()[-1] for label in labels}  # "British English" is English.
    language = spoken.pop() if len(spoken) == 1 else ""
    return language if language.istitle() and language != "Language" else None


def _review_scores(entity: Entity) -> list[tuple[float, str]]:
    """The newest by each reviewer's each method: as a share of 1, and in words if the reviewer is a known one."""
    newest: dict[tuple[str, str], tuple[str, float, str]] = {}
    for statement in _statements(entity, REVIEW_SCORE):
        with suppress(*text.MALFORMED):
            score = SCORE.fullmatch(_value(statement["mainsnak"]).strip())
            if score and (share := float(score[1].replace(",", ".")) / int(score[2] or 100)) <= 1:
                about = {prop: _value(snaks[0]) for prop, snaks in statement.get("qualifiers", {}).items()}
                method = (_field(about.get(REVIEWER), "id"), _field(about.get(METHOD), "id"))
                figure = f"{score[0]} on {REVIEWERS[method[0]]}" if method[0] in REVIEWERS else ""
                dated = (_field(about.get(AS_OF), "time") or "", share, figure)
                newest[method] = max(dated, newest.get(method, dated))
    return [(share, figure) for _, share, figure in newest.values()]
