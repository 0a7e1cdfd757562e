"""A Letterboxd member's latest diary entries, from their public feed."""

import re
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

from engine.errors import MatineeError
from engine.identity.history import Export
from providers.exports.entries import TV, ExportBuilder, film_ref
from providers.files.cells import read_dates
from providers.net.http import Http, Service, ServiceError, reading

PUBLIC_URL = "https://letterboxd.com"
LETTERBOXD = Service("Letterboxd", per_second=1, burst=3, queue_seconds=20, max_bytes=2_000_000)
NAMESPACES = {"letterboxd": "https://letterboxd.com", "tmdb": "https://themoviedb.org"}
_MEMBER = re.compile(r"(?:@|(?:https?://)?(?:www\.)?letterboxd\.com/)?(\w{2,30})(?:/[\w/-]*)?", re.ASCII)


class UnknownMemberError(MatineeError):
    """The name is wrong, so trying again later will not help."""


def member_name(text: str) -> str:
    """The member's name, from itself or from a link to their page."""
    if not (found := _MEMBER.fullmatch(text.strip().lower())):
        raise UnknownMemberError("A Letterboxd name has only letters, digits and underscores")
    return found[1]


class LetterboxdDiary:
    def __init__(self, http: Http, url: str | None = None) -> None:
        self._http = http
        self._url = (url or PUBLIC_URL).rstrip("/")

    async def recent(self, name: str) -> Export:
        """Up to the last 50 entries, which is all that the feed holds."""
        try:
            response = await self._http.request(LETTERBOXD, f"{self._url}/{member_name(name)}/rss/")
        except ServiceError as error:
            if error.status == 404:
                raise UnknownMemberError("Letterboxd has no member of that name") from None
            raise
        builder = ExportBuilder()
        builder.sources[LETTERBOXD.name] = None
        with reading(LETTERBOXD):
            for item in reversed(_items(response.body)):  # Oldest first, so that the later of a day's two entries wins.
                _read_item(item, builder)
        return builder.export()


def _items(body: bytes) -> list[Element]:
    try:
        channel = ElementTree.fromstring(body, forbid_dtd=True).find("channel")
    except ElementTree.ParseError:
        channel = None
    if channel is None:
        raise ValueError("not an RSS feed")
    return channel.findall("item")


def _read_item(item: Element, builder: ExportBuilder) -> None:
    def field(name: str) -> str:
        return item.findtext(name, "", NAMESPACES).strip()

    ref = film_ref(field("letterboxd:filmTitle"), field("letterboxd:filmYear"), tmdb=field("tmdb:movieId"))
    if field("tmdb:tvId"):
        builder.skipped[TV] += 1
    elif ref:  # A list has no film.
        watched, logged = read_dates([field("letterboxd:watchedDate"), field("pubDate")]).values
        builder.add_watched(
            ref, builder.stars(field("letterboxd:memberRating"), out_of=5), watched or logged, diary=True
        )
