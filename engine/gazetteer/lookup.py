"""Which place some typed words mean."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from statistics import fmean

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.domain.listing import Cinema
from engine.domain.place import Place, Point
from engine.gazetteer.area_map import KM_PER_DEGREE, MAX_CHOICES, SAME_PLACE_KM, AreaMap
from engine.gazetteer.coordinates import read_point
from engine.gazetteer.districts import districts_around
from engine.gazetteer.sites import PlacePhrase, Site, postcodes, read_sites
from engine.gazetteer.words import (
    BUILDINGS,
    MAX_PLACE_CHARACTERS,
    ORDINARY,
    STATION,
    STREETS,
    VENUE,
    is_typo_of,
    place_words,
    words,
)

_NEIGHBOURHOOD_KM = 1.5
_DISTRICT_PARTS = 4  # District, city, postcode, country.
_CENTRE = frozenset({"central", "centre", "downtown"})
# Words that pick out one part of a district: "Camden Town", "North Greenwich".
_PART_OF = frozenset(words("north south east west town centre central common junction broadway heath village high st"))
_Words = tuple[str, ...]
_Hit = tuple[Site, PlacePhrase]


class Gazetteer:
    def __init__(
        self,
        cinemas: Iterable[Cinema],
        area_map: AreaMap | None = None,
        is_word: Callable[[str], bool] = ORDINARY.__contains__,
    ) -> None:
        self.map, self._is_word = area_map or AreaMap(), is_word
        self._sites, shared = read_sites(list(cinemas))
        self._city = shared[0] if shared else ""
        self._shared = shared[:-1] or shared  # The last of several is the country.
        self._everywhere = frozenset(words(" ".join(shared)))
        self._brands = {word for site in self._sites for word in site.brand}
        self._with_word: dict[str, list[Site]] = defaultdict(list)
        self._spelt: dict[str, list[_Hit]] = defaultdict(list)  # Without spaces: "Southbank" is "South Bank".
        for site in self._sites:
            for word in _words_of(site) | site.name:
                self._with_word[word].append(site)
            for phrase in site.phrases:
                spelling = place_words(phrase.text)
                self._spelt["".join(spelling)].append((site, phrase))
                if len(spelling) > 2 and spelling[-1] in STREETS and spelling[-2] != "high":
                    self._spelt["".join(spelling[:-1])].append((site, phrase))  # "Mile End" for Mile End Road.
        self._known = sorted({*self._with_word, *self._everywhere, *self._spelt, *ORDINARY, *_PART_OF} - {""})

    @cached_property
    def _districts(self) -> AreaMap:
        return districts_around([site.cinema for site in self._sites])

    def exact(self, text: str) -> Place | None:
        """Coordinates or a cinema's name: what needs no geocoder."""
        if point := read_point(text):
            return self.name(point)
        return self._cinema(place_words(text), "the" in words(text)) if len(text) <= MAX_PLACE_CHARACTERS else None

    def find(self, text: str) -> list[Place]:
        """Nothing, the one place meant, or a few that lie far apart."""
        if place := self.exact(text):
            return [place]
        if len(text) > MAX_PLACE_CHARACTERS:
            return []
        # These words may be no place at all, so "bank" is not enough, and "polar" is no typo of Poplar.
        typed = place_words(text)
        too_ordinary = len(typed) == 1 and typed[0] in ORDINARY and STATION.isdisjoint(words(text))
        mapped = [] if too_ordinary else self.map.find(text, typos=not all(map(self._is_word, typed)))
        if places := mapped or self._centre(typed):
            return places
        named, is_spelt_so = self._named(text), "".join(typed) in self._spelt
        if not (too_ordinary or (is_spelt_so and len(named) == 1)):  # "Southwark" is no typo of "South Bank".
            named = self._districts.find(text, typos=not (named or all(map(self._is_word, typed)))) or named
        if places := named or self._by_postcode(text):
            return places
        # An address on a street that we don't know may still end with a district that we do.
        parts = text.split(",")[1:][-_DISTRICT_PARTS:]
        endings = [",".join(parts[start:]) for start in range(len(parts))]
        return next(filter(None, (self._district(ending) for ending in endings)), [])

    def name(self, point: Point) -> Place:
        """A point under its neighbourhood's name: the map's, or else as the nearest cinemas' addresses give it."""
        if named := self.map.name(point):
            return named
        level = (
            site for site in self._sites if abs(site.cinema.point.lat - point.lat) * KM_PER_DEGREE <= _NEIGHBOURHOOD_KM
        )
        near = sorted(level, key=lambda site: point.km_to(site.cinema.point))[:5]
        near = [site for site in near if point.km_to(site.cinema.point) <= _NEIGHBOURHOOD_KM]
        streets = [phrase.text for site in near for phrase in site.phrases if phrase.words[-1] in STREETS]
        labels = [*(site.neighbourhood for site in near), *streets, *(site.cinema.name for site in near)]
        return Place(next(filter(None, labels), "your location"), point)

    def _district(self, text: str) -> list[Place]:
        """The city alone is too wide to stand for an address."""
        return ([] if self.map.is_city(text) else self.map.find(text)) or self._named(text)

    def _cinema(self, typed: _Words, with_article: bool) -> Place | None:
        wanted = frozenset(typed) - VENUE
        if not wanted or (len(typed) == 1 and wanted <= ORDINARY):
            return None
        sites = [site for site in self._with_word.get(min(wanted), ()) if wanted <= site.name]
        # "Hackney" is a district, but "Picturehouse Hackney" and "the Ritzy" are cinemas.
        pointed_at = with_article or "cinema" in typed
        named = [site for site in sites if wanted == site.name] or [
            site
            for site in sites
            if (wanted & site.brand and wanted - site.brand) or (pointed_at and wanted == site.name - site.brand)
        ]
        return Place(named[0].cinema.name, named[0].cinema.point) if len(named) == 1 else None

    def _centre(self, typed: _Words) -> list[Place]:
        """The city's centre is taken to be where its cinemas are thickest."""
        said = set(typed)
        named = next((part for part in self._shared if said >= set(words(part))), "")
        if not (self._sites and (named or said & _CENTRE)):
            return []
        if not said <= self._everywhere | _CENTRE | {"city", "town", "of"} or (named and said >= {"city", "of"}):
            return []
        points = [site.cinema.point for site in self._sites[:: len(self._sites) // 150 + 1]]  # The search is quadratic.
        thickest = max(points, key=lambda point: sum(1 / (1 + point.km_to(other)) for other in points))
        return [Place(f"central {city}" if (city := named or self._city) else "the centre", thickest)]

    def _by_postcode(self, text: str) -> list[Place]:
        for code in postcodes(text):
            if sites := [site for site in self._sites if code in site.postcodes]:
                return [self._place(code if code[-2:-1] != " " else code[:-2], sites)]
        return []

    def _named(self, text: str) -> list[Place]:
        typed = tuple(self._respelt(word) for word in place_words(text) if not word[0].isdigit())
        if cinema := self._cinema(typed, with_article=False):
            return [cinema]
        local = tuple(word for word in typed if word not in self._everywhere)
        hits = (len(typed) > len(local) > 0 and self._whole(typed)) or self._whole(local) or self._partly(local)
        hits = hits or [hit for hit in self._whole(tuple(w for w in local if w not in _PART_OF)) if hit[1].is_area]
        areas = [hit for hit in hits if hit[1].is_area]
        places = [
            self._place(_label(group[0][1], typed), [site for site, _ in group]) for group in _apart(areas or hits)
        ]
        return places[:MAX_CHOICES]

    def _respelt(self, word: str) -> str:
        if word in self._with_word:
            return word
        close = process.extract(word, self._known, scorer=OSA.distance, score_cutoff=2, limit=None)
        return next((known for known, *_ in close if known == word or is_typo_of(word, known)), word)

    def _whole(self, typed: _Words) -> list[_Hit]:
        if not typed or (len(typed) == 1 and typed[0] in ORDINARY):
            return []
        return self._spelt.get("".join(typed), [])

    def _partly(self, typed: _Words) -> list[_Hit]:
        """Phrases whose telling words were all typed, at sites that account for every typed word."""
        telling = [word for word in typed if word not in ORDINARY and word not in self._brands]
        hits = []
        for site in self._with_word.get(telling[0], ()) if telling else ():
            if set(typed) - VENUE - site.brand <= _words_of(site):
                implied = ORDINARY | self._everywhere | set(words(site.neighbourhood))
                fitting = [p for p in site.phrases if telling[0] in p.words and set(p.words) - implied <= set(typed)]
                hits += [(site, phrase) for phrase in fitting[:1]]
        return hits

    def _place(self, label: str, sites: Sequence[Site]) -> Place:
        points = [site.cinema.point for site in sites]
        middle = Point(fmean(point.lat for point in points), fmean(point.lon for point in points))
        around = min(sites, key=lambda site: (not site.neighbourhood, middle.km_to(site.cinema.point)))
        is_area = any(phrase.is_area and phrase.text == label for site in sites for phrase in site.phrases)
        repeats = set(words(around.neighbourhood)) <= set(words(label))
        return Place(label if is_area or repeats else f"{label}, {around.neighbourhood}", middle)


def _words_of(site: Site) -> set[str]:
    return {word for phrase in site.phrases for word in phrase.words}


def _label(phrase: PlacePhrase, typed: _Words) -> str:
    """The phrase in full, so that a wrong match shows, but "Angel" rather than the "Angel Central" shopping centre."""
    return " ".join(word for word in phrase.text.split() if not set(words(word)) & (BUILDINGS - set(typed)))


def _apart(hits: Sequence[_Hit]) -> list[list[_Hit]]:
    """Group the hits that are near one another, the largest group first."""
    groups: list[list[_Hit]] = []
    for hit in hits:
        here = hit[0].cinema.point
        near = [g for g in groups if any(here.km_to(site.cinema.point) <= SAME_PLACE_KM for site, _ in g)]
        groups = [group for group in groups if group not in near] + [[*(h for group in near for h in group), hit]]
    return sorted(groups, key=len, reverse=True)
