"""A mock of Wikidata, Wikipedia and the page view counts, all at one address."""

import asyncio
import re
from datetime import date

from aiohttp import web

from tests.support.serve import MockService


def snak(value):
    return {"snaktype": "value", "datavalue": {"value": value}}


def statement(value, rank="normal", **qualifiers):
    qualified = {"qualifiers": {prop: [snak(one)] for prop, one in qualifiers.items()}} if qualifiers else {}
    return {"mainsnak": snak(value), "type": "statement", "rank": rank, **qualified}


def moment(day):
    return {"time": f"+{day}T00:00:00Z", "precision": 11}


def error(code, headers=None, **details):
    return web.json_response({"error": {"code": code, "info": "The request failed.", **details}}, headers=headers)


class WikimediaMock(MockService):
    """Its own failures: "maxlag", "query-service-lag", "too-many", "blocked" and "no-wikipedia"."""

    def __init__(self, **options):
        super().__init__(**options)
        self.entities, self.articles, self.views, self.redirects = {}, {}, {}, {}
        self.categories = {}
        self.most_at_once = self._at_once = 0
        self._named = {}

    def add_film(self, title, year=None, *, directors=(), cast=(), genres=(), languages=(), minutes=None, **more):
        """Also takes `imdb`, `tmdb`, `aliases`, `kind`, `claims`, `topics`, `extract`, `categories`, daily `views`."""
        item = self._add(title, "en")
        entity = self.entities[item]
        entity["aliases"] = {"en": [{"language": "en", "value": name} for name in more.get("aliases", ())]}
        values = {
            "P31": [{"id": more.get("kind", "Q11424")}],
            "P577": [moment(f"{year + 1}-02-01"), moment(f"{year}-00-00")] if year else [],
            "P2047": [{"amount": f"+{minutes}", "unit": "http://www.wikidata.org/entity/Q7727"}] if minutes else [],
            "P345": [more["imdb"]] if "imdb" in more else [],
            "P4947": [more["tmdb"]] if "tmdb" in more else [],
        }
        for prop, names in {
            "P57": directors,
            "P161": cast,
            "P136": genres,
            "P364": languages,
            **more.get("topics", {}),
        }.items():
            values[prop] = [{"id": self._item(name)} for name in names]
        entity["claims"] = {prop: list(map(statement, found)) for prop, found in values.items() if found}
        entity["claims"] |= more.get("claims", {})
        if "extract" in more:
            article = f"{title} ({year} film)"
            entity["sitelinks"] = {"enwiki": {"site": "enwiki", "title": article}}
            self.articles[article] = more["extract"]
            self.categories[article] = more.get("categories", ())
            self.views[article.replace(" ", "_")] = more.get("views")
        return item

    def _item(self, name):
        if name not in self._named:
            self._named[name] = self._add(name, "mul")
        return self._named[name]

    def _add(self, label, language):
        item = f"Q{900_000_001 + len(self.entities)}"
        self.entities[item] = {"type": "item", "id": item, "labels": {language: {"language": language, "value": label}}}
        return item

    def routes(self):
        views = "/api/rest_v1/metrics/pageviews/per-article/en.wikipedia/all-access/user/{article}/daily/{first}/{last}"
        return [web.get("/w/api.php", self._api), web.get(views, self._views)]

    async def _api(self, request):
        query = request.query
        self._at_once += 1
        self.most_at_once = max(self.most_at_once, self._at_once)
        await asyncio.sleep(0.001)
        self._at_once -= 1
        if self.failure == "blocked" or not re.match(r"\S+/\S+ \(.+\)", request.headers.get("User-Agent", "")):
            raise web.HTTPForbidden
        if self.failure == "too-many":
            raise web.HTTPTooManyRequests(headers={"Retry-After": "60"})
        if self.failure in ("maxlag", "query-service-lag") and "maxlag" in query:
            lagging = "db" if self.failure == "maxlag" else "wikibase-queryservice"
            if lagging == "db" or "prop" not in query:  # Wikipedia has no query service.
                return error("maxlag", {"Retry-After": "5"}, lag=90, type=lagging)
        if query.get("format") != "json":
            return web.Response(text="<html>API help</html>", content_type="text/html")
        if query["action"] == "wbgetentities":
            return self._entities(query["ids"].split("|"), query["props"].split("|"))
        return self._search(query) if query.get("list") == "search" else self._extract(query)

    def _entities(self, ids, props):
        if len(ids) > 50:
            return error("toomanyvalues")
        if not all(re.fullmatch(r"Q\d+", one) for one in ids):
            return error("no-such-entity")
        found = {one: self.entities.get(one, {"id": one, "missing": ""}) for one in ids}
        kept = {*props, "id", "type", "missing"}
        return web.json_response({"entities": {q: {k: e[k] for k in e.keys() & kept} for q, e in found.items()}})

    def _search(self, query):
        words, _, statements = query["srsearch"].partition("haswbstatement:")
        if len(query["srsearch"]) > 300 or re.search(r'["\\:]', words):
            return error("cirrussearch-syntax-error")
        wanted = [one.split("=") for one in statements.split("|")]
        hits = [
            {"ns": 0, "title": item}
            for item, entity in self.entities.items()
            if any(value in _values(entity, prop) for prop, value in wanted) and _words(words) <= _words(_names(entity))
        ]
        return web.json_response({"query": {"search": hits[: int(query.get("srlimit", 10))]}})

    def _extract(self, query):
        if self.failure == "no-wikipedia":
            raise web.HTTPBadGateway
        if query.get("formatversion") != "2" or "explaintext" not in query:
            return error("badvalue")
        asked = query["titles"]
        title = self.redirects.get(asked, asked)
        text = {"extract": self.articles[title]} if title in self.articles else {"missing": True}
        if "categories" in query["prop"].split("|") and self.categories.get(title):
            hidden = [] if query.get("clshow") == "!hidden" else ["Articles with short description"]
            listed = [*hidden, *self.categories[title]][: 500 if query.get("cllimit") == "max" else 10]
            text["categories"] = [{"ns": 14, "title": f"Category:{name}"} for name in listed]
        redirects = {"redirects": [{"from": asked, "to": title}]} if title != asked else {}
        return web.json_response({"query": {"pages": [{"ns": 0, "title": title, **text}], **redirects}})

    async def _views(self, request):
        first, last = (date.fromisoformat(request.match_info[end]) for end in ("first", "last"))
        if not (daily := self.views.get(request.match_info["article"])):
            raise web.HTTPNotFound
        return web.json_response({"items": [{"granularity": "daily", "views": daily}] * ((last - first).days + 1)})


def _values(entity, prop):
    found = [one["mainsnak"].get("datavalue", {}).get("value") for one in entity.get("claims", {}).get(prop, ())]
    return [value.get("id") if isinstance(value, dict) else value for value in found]


def _names(entity):
    return " ".join(one["value"] for one in [*entity["labels"].values(), *entity.get("aliases", {}).get("en", ())])


def _words(text):
    return set(re.findall(r"\w+", text.lower()))
