import pytest

from engine.errors import ProviderError
from providers.exports.letterboxd_rss import LetterboxdDiary, UnknownMemberError
from providers.net.http import Http
from tests.support.letterboxd import MockLetterboxd, entry

DIARY = [
    entry("Tom & Jerry", 2021, 4.5),
    entry("Heat", 1995, watched=""),
    entry("Chernobyl", 2019, 5, tmdb="<tmdb:tvId>1</tmdb:tvId>"),
    entry("Tom & Jerry", 2021, 2, watched="2024-01-01"),
    "<item><title>A list</title></item>",
]


async def recent(name, mock):
    async with mock, Http() as http:
        return await LetterboxdDiary(http, mock.url).recent(name)


@pytest.mark.parametrize("name", ["wren", "@Wren", "https://letterboxd.com/wren/films/"])
async def test_reads_each_films_latest_entry(name):
    export = await recent(name, MockLetterboxd({"wren": DIARY}))
    assert [(seen.ref.title, seen.rating, f"{seen.at:%F}") for seen in export.watched] == [
        ("Tom & Jerry", 4.5, "2026-11-12"),
        ("Heat", None, "2026-11-13"),
    ]
    assert (export.rated[0].ref.aliases, sum(export.skipped.values())) == (("tmdb:2021",), 1)


async def test_an_empty_diary_is_not_an_error():
    assert (await recent("wren", MockLetterboxd({"wren": []}))).watched == ()


@pytest.mark.parametrize(("name", "calls"), [("nobody", 1), ("../admin", 0), ("wren?x=1", 0), ("", 0)])
async def test_a_wrong_name_is_the_users_mistake(name, calls):
    mock = MockLetterboxd({"wren": DIARY})
    with pytest.raises(UnknownMemberError):
        await recent(name, mock)
    assert len(mock.requests) == calls


@pytest.mark.parametrize(
    "trouble", [{"failure": "html"}, {"failure": "rubbish"}, {"prologue": '<!DOCTYPE rss [<!ENTITY a "b">]>'}]
)
async def test_a_reply_that_is_not_a_plain_feed_is_the_services_failure(trouble):
    with pytest.raises(ProviderError, match="Letterboxd"):
        await recent("wren", MockLetterboxd({"wren": DIARY}, **trouble))
