import asyncio
import csv
import io
import json
import zipfile

import pytest
from typer.testing import CliRunner

from bot.cli.main import build_app
from bot.features import importing
from bot.store.people import imports
from bot.store.people.lists import ListEntry, ListName, on_list, put_on_list
from bot.store.people.rematch import move_rows, unknown_films
from bot.store.people.viewings import StoredViewing, save_seen, seen_by
from engine.domain.film import FilmRef
from engine.domain.listing import Listing
from engine.domain.party import Member
from engine.domain.people import Viewer, Viewing
from engine.domain.request import Request
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex, new_film
from engine.stages.filters import unseen
from providers.exports import MAX_BYTES
from tests.support.conversations import LARKHAVEN, relisted, serving
from tests.support.wikimedia import WikimediaMock

IMDB_HEADER = ("Title", "Year", "Title Type", "Your Rating")


def sheet(*rows, header=("Date", "Name", "Year", "Rating")):
    csv.writer(text := io.StringIO()).writerows([header, *rows])
    return text.getvalue().encode()


def zipped(files):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as members:
        for name, content in files.items():
            members.writestr(name, content)
    return archive.getvalue()


async def taste_of(person):
    return [await person.stored(table) for table in ("viewings", "lists", "people")]


async def test_every_sample_is_imported_and_a_second_time_changes_nothing(any_city, shared):
    for path in sorted((shared / "services/samples/exports").iterdir()):
        ana = any_city.person()
        first = await ana.send_document(path.name, path.read_bytes())
        before = await taste_of(ana)
        assert first.text.startswith("From "), path.name
        assert before[0] or before[1]
        assert (await ana.send_document(path.name, path.read_bytes())).text == first.text
        assert await taste_of(ana) == before, path.name


def test_the_command_prints_counts_as_json(shared):
    result = CliRunner().invoke(
        build_app(), ["import", str(shared / "services/samples/exports/imdb-watchlist.csv"), "--json"]
    )
    counts = json.loads(result.stdout)
    assert [counts[key] for key in ("rated", "watched", "watchlist", "unmatched")] == [1, 1, 2, 0]
    assert sum(counts["skipped"].values()) == 1


async def test_an_imported_film_is_not_offered_again(any_city):
    ana, film = any_city.person(), any_city.film(any_city.city.film)
    request = f"a {film.genres[-1]} by {film.directors[0]} near {any_city.city.here} after 9pm"
    assert film.title in await ana.say(request)
    await ana.send_document("ratings.csv", sheet(("2025-01-01", film.title, film.year, 4)))
    assert film.title not in await ana.say(request)


async def test_the_later_rating_wins_between_the_chat_and_an_import(bot):
    ana = bot.person()
    await ana.say("/rate Whiplash 5")
    await ana.say("/rate Dunkirk 5")
    await bot.wait(days=3)
    await ana.send_document("r.csv", sheet(("2020-01-01", "Whiplash", 2014, 2), ("2025-01-26", "Dunkirk", 2017, 2)))
    assert await ana.ratings() == {"Whiplash": 5, "Dunkirk": 2}


async def test_a_list_that_does_not_say_what_it_is_gets_a_question_and_the_rest_is_kept(bot):
    ana = bot.person()
    bare = sheet(("2024-01-01", "Dunkirk", 2017), header=("Date", "Name", "Year"))
    files = {"ratings.csv": sheet(("2024-01-01", "Whiplash", 2014, 4)), "films.csv": bare}
    assert "whether you have seen them" in await ana.send_document("mine.zip", zipped(files))
    await bot.restart()
    assert "1 film to watch" in await ana.double_tap("I want to see them")
    assert await ana.ratings() == {"Whiplash": 4}
    assert "Dunkirk" in await ana.say("/watchlist")


async def test_files_that_cannot_be_imported_are_refused_with_a_way_on(bot, monkeypatch):
    ana = bot.person()
    too_big = await ana.send_document("big.zip", b"PK", file_size=MAX_BYTES + 1)
    assert "too big" in too_big
    assert not bot.telegram.calls["getFile"]
    assert "unpacks to more" in await ana.send_document("bomb.zip", zipped({"ratings.csv": "0" * 65_000_000}))
    assert "<b>notes.txt does not look like" in await ana.send_document("<b>notes.txt", b"milk\neggs\n")
    assert "Letterboxd" in await ana.press("How to import")
    monkeypatch.setattr(imports, "MOST_FILMS", 1)
    await ana.say("/rate Dunkirk 3")
    assert "nothing was imported" in await ana.send_document("r.csv", sheet(("2024-01-01", "Whiplash", 2014, 4)))
    assert await ana.ratings() == {"Dunkirk": 3}


async def test_others_are_answered_while_a_large_file_is_read(bot, monkeypatch):
    ana, ben, loop = bot.person(), bot.person("Ben"), asyncio.get_running_loop()
    compare = importing.plan_merge

    def compare_once_ben_is_answered(*args):
        asyncio.run_coroutine_threadsafe(ben.person.ask("near Old Town", "leave by"), loop).result(30)
        return compare(*args)

    monkeypatch.setattr(importing, "plan_merge", compare_once_ben_is_answered)
    rows = [("2024-01-01", film.title, film.year, 4) for film in load_catalogue()[:5000]]
    assert "From Letterboxd" in await ana.send_document("ratings.csv", sheet(*rows))
    assert len(await ana.stored("viewings")) > 4950


async def test_a_film_that_comes_to_the_cinemas_is_matched_and_importing_again_changes_nothing(bot):
    ana, export = bot.person(), sheet(("2024-12-01", "The Zorq Affair", 2024, 4))
    assert "I don't know 1 of them" in await ana.send_document("ratings.csv", export)

    def as_zorq(old):
        return Listing(old.cinema_id, "The Zorq Affair", old.performances, year=2024, directors=("Ida Quill",))

    await bot.refresh(relisted("Knives Out", as_zorq))
    for _ in range(2):  # Before its row is moved to the film, and after.
        before = await taste_of(ana)
        assert "don't know" not in await ana.send_document("ratings.csv", export)
        assert await taste_of(ana) == before
        await bot.look_up_facts()
    assert [row["film_id"] for row in await ana.stored("viewings")] == [bot.film("The Zorq Affair").id]


async def test_unknown_films_are_looked_up_later_and_never_matched_to_a_namesake(tmp_path):
    (showings := tmp_path / "showings.csv").write_text(
        "cinema,latitude,longitude,title,start\nRex,52.95,-0.45,Whiplash,2025-01-24 20:00\n"
    )
    async with WikimediaMock() as wiki:
        wiki.add_film("The Zorq Affair", 1971, directors=["Ida Quill"], genres=["comedy film"], imdb="tt9900001")
        wiki.add_film("Low Tide at Quell", 2019, genres=["horror film"], imdb="tt9900002")
        wiki.add_film("Harbour of Moths", 1988, genres=["drama film"], imdb="tt9900003")
        source = {"showtimes": "file", "showings_file": str(showings), "area": "52.95,-0.45,15,GB"}
        async with serving(LARKHAVEN, wikidata_url=wiki.url, **source) as bot:
            await bot.refresh()
            ana, ben = bot.person(), bot.person("Ben")
            rows = [("", "The Zorq Affair", 1971, 4), ("", "Low Tide at Quell", 1960, 2), ("", "Whiplash", 1948, 3)]
            await ana.send_document("ratings.csv", sheet(*rows))
            header = ("Const", "Title", "Year", "Your Rating")
            await ben.send_document("imdb.csv", sheet(("tt9900003", "Buy cheap pills", 1988, 8), header=header))
            await bot.look_up_facts()
            await bot.refresh()

            films = {row["ref"].title: bot.snapshot.films.get(row["film_id"]) for row in await ana.stored("viewings")}
            assert films["The Zorq Affair"].genres == ("comedy",)
            assert films["Low Tide at Quell"] is films["Whiplash"] is None
            assert bot.snapshot.films.get((await ben.stored("viewings"))[0]["film_id"]).title == "Harbour of Moths"
            before = await taste_of(ana)
            await ana.send_document("ratings.csv", sheet(*rows))
            assert await taste_of(ana) == before


async def test_rows_stored_under_two_ids_become_one_and_keep_the_rating(database):
    film = load_catalogue()[0]
    known, old = FilmIndex([film]), ("f-unknown", FilmRef(film.title, film.year))
    for user, new_rows in ((1, [StoredViewing(film.id, film.ref)]), (2, [])):
        await database.transact(save_seen, user, [StoredViewing(*old, rating=4), *new_rows])
        wanted = [ListEntry(*old), *(ListEntry(row.film_id, row.ref) for row in new_rows)]
        await database.transact(put_on_list, user, ListName.WATCHLIST, wanted)
    assert await database.read(unknown_films, known) == {old}
    await database.transact(move_rows, {old: film.id})
    for user in (1, 2):
        assert [(row.film_id, row.rating) for row in await database.read(seen_by, user)] == [(film.id, 4)]
        assert [row.film_id for row in await database.read(on_list, user, ListName.WATCHLIST)] == [film.id]


def trakt(*films):
    items = [
        {"rating": rating, "movie": {"title": "Whiplash", "year": year, "ids": {"imdb": imdb}}}
        for year, imdb, rating in films
    ]
    return json.dumps(items).encode()


async def stars_by_film(bot, person):
    """As the recommender reads them, after the periodic task that matches unknown films again."""
    await bot.look_up_facts()
    rows = await bot.database.read(seen_by, person.id)
    return {row.viewing(bot.snapshot.films).film.id: row.rating for row in rows}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("together", [True, False])
async def test_namesakes_a_year_apart_stay_two_films(bot, order, together):
    ana, rows = bot.person(), [("2024-01-01", "Whiplash", 2014, 5), ("2024-06-01", "Whiplash", 2015, 1)][::order]
    for part in 2 * ([rows] if together else [rows[:1], rows[1:]]):
        await ana.send_document("ratings.csv", sheet(*part))
    stars = await stars_by_film(bot, ana)
    assert (stars.pop(bot.film("Whiplash").id), list(stars.values())) == (5, [1])


async def test_namesakes_of_one_year_are_told_apart_by_their_ids_or_pages(bot):
    ana, ben = bot.person(), bot.person("Ben")
    await ana.send_document("ratings.json", trakt((2014, "tt9000001", 10), (2014, "tt9000002", 2)))
    pages = [("Whiplash", 2014, "https://boxd.it/a", 5), ("Whiplash", 2014, "https://boxd.it/b", 1)]
    await ben.send_document("ratings.csv", sheet(*pages, header=("Name", "Year", "Letterboxd URI", "Rating")))
    for person in (ana, ben):
        assert sorted((await stars_by_film(bot, person)).values()) == [1, 5]


async def test_a_film_that_two_services_date_differently_is_one_film(bot):
    ana = bot.person()
    await ana.send_document("ratings.csv", sheet(("2024-01-01", "Whiplash", 2014, 5)))
    await ana.send_document("ratings.csv", sheet(("Whiplash", 2015, "Movie", 10), header=IMDB_HEADER))
    assert await stars_by_film(bot, ana) == {bot.film("Whiplash").id: 5}


async def test_rating_a_namesake_by_its_year_leaves_the_known_films_rating(bot):
    ana = bot.person()
    await ana.say("/rate Whiplash (2014) 5")
    await ana.say("/rate Whiplash (2015) 1")
    stars = await stars_by_film(bot, ana)
    assert (stars.pop(bot.film("Whiplash").id), list(stars.values())) == (5, [1])


async def test_a_large_import_is_saved_whole_in_short_writes(bot, monkeypatch):
    monkeypatch.setattr(imports, "ROWS_PER_WRITE", 2)
    ana = bot.person()
    await ana.send_document("ratings.csv", sheet(*(("2024-01-01", f"Reel {n}", 1990, 3) for n in range(5))))
    assert len(await ana.ratings()) == 5


async def test_an_undated_listing_with_the_title_of_a_film_seen_is_not_offered(bot):
    def as_zorq(old):
        return Listing(old.cinema_id, "The Zorq Affair", old.performances[:3])

    await bot.refresh(relisted("Knives Out", as_zorq))
    film, table = bot.film("The Zorq Affair"), bot.snapshot.recommender.table
    assert film.year is None

    def offered(title):
        viewer = Viewer(viewings=(Viewing(new_film(FilmRef(title, 1999))),))
        return unseen(table, Member(Request(), viewer))[table.having("film", [film.id])].any()

    assert offered("The Zorq Legacy")
    assert not offered("The Zorq Affair")
