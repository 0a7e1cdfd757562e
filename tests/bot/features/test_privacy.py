import csv
import io
import json
import zipfile

from bot.store.people.forgotten import id_columns
from bot.store.people.personal import rows_about
from bot.store.people.viewings import StoredViewing, all_viewings, save_seen
from bot.store.sql.schema import all_tables
from tests.support.conversations import LARKHAVEN, london_in, serving
from tests.support.photon import MockPhoton
from tests.support.telegram_people import eventually

SECRETS = ("Zorq", "quokka", "wombat.bsky", "allotment", "52.9511", "Anastasia")


async def regular(bot):
    """Somebody with a row in every table that can hold one."""
    ana, group = bot.person("Anastasia"), bot.telegram.group()
    await ana.tap("save-place:")
    await ana.say("allotment")
    await ana.share_location(52.9511, -0.4493)
    await ana.say("/connect")
    await ana.say("wombat.bsky.social")
    await ana.say("/rate =Zorq (1999) 4")
    await ana.say("/watchlist Zorq Returns (2026)")
    showing, _ = await ana.go_to(f"so tired. near {bot.city.here} after 9pm")
    await ana.tap(f"was:{showing.id}:overall:5")
    await ana.tap(f"react:{showing.id}")
    await ana.say("made me think of my quokka")
    await ana.inside(group).say("/tonight")
    await ana.inside(group).press("Join")
    await ana.press("Allotment")
    return ana


async def exported(person):
    with zipfile.ZipFile(io.BytesIO((await person.say("/export")).file[1])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def traces(bot, person):
    stored = b"".join(path.read_bytes() for path in bot.settings.home.rglob("*") if path.is_file())
    marks = (*(secret.encode() for secret in SECRETS), str(person.id).encode(), person.id.to_bytes(6, "big"))
    return [mark for mark in marks if mark in stored]


async def test_privacy_names_backups_and_services_in_a_few_lines(bot):
    heard = await bot.person().say("/privacy")
    assert all(words in heard for words in ("Backups", "Telegram", *bot.wired.services.seen_by))
    assert len(heard.text.splitlines()) <= 12


async def test_the_export_holds_everything_of_theirs_and_nothing_of_anyone_else(bot):
    await bot.person("Ben").say("/rate Bens Secret (2001) 3")
    files = await exported(await regular(bot))
    everything = files["everything.json"].decode()
    theirs = {"people", "dialogues", "viewings", "lists", "associations", "plans", "reactions", "guests", "jobs"}
    assert theirs <= json.loads(everything).keys()
    assert all(secret in everything for secret in SECRETS if secret != "Anastasia")
    assert "Bens Secret" not in everything
    rows = list(csv.DictReader(io.StringIO(files["ratings.csv"].decode())))
    assert {"Title": "'=Zorq", "Year": "1999", "Rating": "4.0", "WatchedDate": "2025-01-24"}.items() <= rows[0].items()
    assert b"Zorq Returns" in files["watchlist.csv"]


async def test_an_export_can_be_imported_again_by_its_owner_or_afresh(any_city):
    bot, ana, ben = any_city, any_city.person(), any_city.person("Ben")
    await bot.skip_to("09:00")
    films = bot.snapshot.programme.films.values()
    await bot.database.transact(
        save_seen, ana.id, [StoredViewing(film.id, film.ref, 3.5, at=bot.now) for film in films]
    )
    await ana.say("/rate =Zorq (1999) 4")
    await ana.say("/watchlist Zorq Returns (2026)")
    archive, files = (await ana.say("/export")).file, await exported(ana)
    await ana.say("/rate =Zorq (1999) 1")
    before = [await ana.stored(table) for table in ("viewings", "lists")]
    await ana.send_document("ratings.csv", files["ratings.csv"])
    await ana.send_document(*archive)
    assert [await ana.stored(table) for table in ("viewings", "lists")] == before

    await ben.send_document(*archive)
    assert {row["film_id"] for row in await ben.stored("viewings")} == {row["film_id"] for row in before[0]}
    assert "Zorq Returns" in await ben.say("/watchlist")


async def test_forgetting_leaves_no_trace_in_any_stored_file(any_city):
    bot, ana, ben = any_city, await regular(any_city), any_city.person("Ben")
    await ben.say("/rate Whiplash 3")
    assert len(traces(bot, ana)) >= len(SECRETS)
    await ana.say("/forget")
    heard = await ana.double_tap("Delete everything")
    assert "is deleted" in heard
    assert any(path.name.endswith("-wal") for path in bot.settings.home.iterdir())
    await eventually(lambda: not traces(bot, ana), seconds=20)  # The goodbye names their chat until it is sent.

    assert [user for user, _ in await bot.database.read(all_viewings, bot.snapshot.films)] == [str(ben.id)]
    assert ana.id not in {user for user, _ in bot.snapshot.viewers}
    await bot.restart(days=1)
    assert not ana.news()
    assert not traces(bot, ana)


async def test_a_typed_address_lasts_only_for_the_outing(shared):
    def stored():
        return b"".join(path.read_bytes() for path in bot.settings.home.iterdir() if path.is_file())

    async with MockPhoton() as maps, serving(london_in(shared), **maps.settings) as bot:
        assert "leave by" in await bot.person().say("near 12 Acacia Road")
        assert b"51.5353" in stored()
        await bot.skip_to("05:00")
        assert b"Acacia" not in stored()
        assert b"51.5353" not in stored()


async def test_every_table_is_filled_and_emptied_on_either_database(database_url):
    async with serving(LARKHAVEN, database_url=database_url) as bot:
        ana = await regular(bot)
        assert b"Zorq Returns" in (await exported(ana))["watchlist.csv"]
        await ana.say("/forget")
        await ana.press("Delete everything")
        assert await bot.database.read(rows_about, ana.id) == {}


def test_only_tables_that_name_nobody_escape_forgetting():
    impersonal = {table.name for table in all_tables() if not id_columns(table)}
    assert impersonal <= {
        "cache",
        "films",
        "forgotten",
        "installation",
        "leases",
        "models",
        "receipts",
        "spending",
        "tallies",
    }


async def test_a_confirmation_that_was_declined_or_used_deletes_nothing(bot):
    ana = bot.person()
    for label in ("Keep it", "Delete everything"):
        (question,) = await ana.say("/forget")
        await bot.restart()
        await ana.press(label)
        await ana.say("/rate Whiplash 3")
        assert "cannot be undone" in await ana.press("Delete everything", question)
        assert await ana.ratings()
