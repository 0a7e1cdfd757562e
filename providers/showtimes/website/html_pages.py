"""Reads a web page: its JSON-LD and microdata, its links, and what a film's own page says outside the markup."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import lxml.html
from extruct import JsonLdExtractor, MicrodataExtractor
from lxml.etree import LxmlError
from w3lib.encoding import html_to_unicode
from yarl import URL

from engine.domain.listing import Listing
from providers.showtimes import text
from providers.showtimes.website.addresses import resolve
from providers.showtimes.website.page import Page, one_line, plain_text, synopsis_in
from providers.showtimes.website.schema_org import read_markup

MOST_LINKS = 2000
MOST_MICRODATA_PROPERTIES = 20_000  # The library's time grows with their square.

_LINKS = "//a[not(contains(@rel, 'nofollow'))]/@href | //link[@type='text/calendar']/@href | //iframe/@src"
_NO_FOLLOW = "//meta[@name='robots' and contains(translate(@content, 'NOFLW', 'noflw'), 'nofollow')]"
_SYNOPSIS = "//*[contains(translate(concat(@class, @id), 'SYNOPI', 'synopi'), 'synopsis')]"
_CERTIFICATE = re.compile(r"(?:BBFC|IFCO|MPAA?|rated|certificate)[ :_-]+([\w+-]{1,5})", re.I)


def read_html(body: bytes, content_type: str, url: URL) -> Page:
    """Raises `ValueError` if it is not a page at all. A document of JSON-LD alone is read too."""
    content = html_to_unicode(content_type, body)[1]
    if content.lstrip().startswith(("{", "[")):
        return read_markup([json.loads(content, strict=False)], url)
    try:
        tree = lxml.html.document_fromstring(content.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    except LxmlError:
        raise ValueError("it is empty") from None
    base = resolve(url, tree.xpath("string(//base/@href)")) or url
    page = _with_page_facts(read_markup([*_json_ld(tree), *_microdata(tree, base)], base), tree)
    hrefs = [] if tree.xpath(_NO_FOLLOW) else [*(film.url for film in page.films if film.url), *tree.xpath(_LINKS)]
    links = filter(None, (resolve(base, href) for href in list(dict.fromkeys(map(str, hrefs)))[:MOST_LINKS]))
    name = one_line(str(tree.xpath("string(//meta[@property='og:site_name']/@content)")))
    return replace(page, links=tuple(dict.fromkeys(map(str, links))), name=name)


def _json_ld(tree: Any) -> Iterator[Any]:
    """Block by block, so that a broken one costs no other."""
    for script in tree.xpath("//script[contains(@type, 'ld+json')]"):
        script.set("type", "application/ld+json")
        try:
            yield from JsonLdExtractor().extract_items(script)
        except text.MALFORMED:
            if "ScreeningEvent" in (script.text or ""):
                yield {"@type": "ScreeningEvent", "startDate": ""}  # So that it counts as unread.


def _microdata(tree: Any, base: URL) -> list[Any]:
    if not tree.xpath("//*[contains(@itemtype, 'Event') or contains(@itemtype, 'Movie')]"):
        return []
    if tree.xpath("count(//*[@itemprop])") > MOST_MICRODATA_PROPERTIES:
        raise ValueError(f"it has more than {MOST_MICRODATA_PROPERTIES:,} microdata properties")
    with suppress(ValueError):  # One address that cannot be joined.
        return [_as_json_ld(item) for item in MicrodataExtractor().extract_items(tree, str(base))]
    return [{"@type": "ScreeningEvent", "startDate": ""}]


def _as_json_ld(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_json_ld(one) for one in value]
    if not isinstance(value, dict):
        return value
    properties = value.get("properties") or {"name": value.get("value")}
    identity = {f"@{key}": value[key] for key in ("type", "id") if key in value}
    return identity | {name: _as_json_ld(one) for name, one in properties.items()}


def _with_page_facts(page: Page, tree: Any) -> Page:
    """On a page about one film, a lone synopsis or certificate is that film's."""
    titles = {film.title for film in (*page.films, *(one.listing for one in page.listings))} - {""}
    if len(titles) != 1:
        return page
    (title,) = titles
    marked = tree.xpath(_SYNOPSIS)[: text.MOST_NAMES]
    innermost = [one for one in marked if not any(one in other.iterancestors() for other in marked)]
    synopses = {
        synopsis_in(plain_text(lxml.html.tostring(one, encoding=str, with_tail=False)), title) for one in innermost
    }
    labels = {found[1] for alt in tree.xpath("//img/@alt") if (found := _CERTIFICATE.fullmatch(alt.strip()))}
    facts = Listing("", title, (), synopsis=_only(synopses), certificate=_only(labels))
    return replace(page, films=(*page.films, facts))


def _only(values: set[str]) -> str:
    values = values - {""}
    return values.pop() if len(values) == 1 else ""
