"""Letterboxd's member feeds, on loopback."""

from xml.sax.saxutils import escape

from aiohttp import web

from tests.support.serve import MockService


def entry(title, year, rating=None, watched="2026-11-12", tmdb="<tmdb:movieId>{}</tmdb:movieId>"):
    stars = f"<letterboxd:memberRating>{rating}</letterboxd:memberRating>" if rating else ""
    day = f"<letterboxd:watchedDate>{watched}</letterboxd:watchedDate>" if watched else ""
    return (
        f"<item><title>{escape(title)}, {year}</title><pubDate>Fri, 13 Nov 2026 15:09:02 +1300</pubDate>{day}{stars}"
        f"<letterboxd:filmTitle>{escape(title)}</letterboxd:filmTitle><letterboxd:filmYear>{year}</letterboxd:filmYear>"
        f"{tmdb.format(year)}</item>"
    )


class MockLetterboxd(MockService):
    """`diaries` maps a member's name to their entries, newest first."""

    def __init__(self, diaries=None, prologue="", **options):
        super().__init__(**options)
        self.diaries = diaries or {}
        self.prologue = prologue

    def routes(self):
        return [web.get("/{name}/rss/", self._feed)]

    async def _feed(self, request):
        if request.match_info["name"] not in self.diaries:
            raise web.HTTPNotFound
        items = "".join(self.diaries[request.match_info["name"]])
        spaces = 'xmlns:letterboxd="https://letterboxd.com" xmlns:tmdb="https://themoviedb.org"'
        return web.Response(text=f'{self.prologue}<rss version="2.0" {spaces}><channel>{items}</channel></rss>')
