import asyncio
from datetime import timedelta

import pytest

from bot.services import members
from bot.store.people.associations import shared_associations
from engine.domain.mood import EMOTIONS, Mood
from tests.support.conversations import FRIDAY, LARKHAVEN, serving
from tests.support.letterboxd import MockLetterboxd, entry
from tests.support.posts import X_TOKEN, Item, MockBluesky, MockMastodon, MockX
from tests.support.serve import FAILURES

REAL_TIMEOUT = members.POSTS_TIMEOUT_SECONDS
HANDLES = {"bluesky": "wren.bsky.social", "mastodon": "@wren@social.example", "x": "x.com/wren"}
TIMELINE = [
    Item("Best day ever, so happy!", FRIDAY - timedelta(minutes=5), repost=True),
    Item("I feel so sad and miserable about the quokka", FRIDAY - timedelta(minutes=10)),
    Item("Watching Whiplash at the cinema", FRIDAY - timedelta(days=30)),
    Item("I feel so sad today", FRIDAY - timedelta(days=30, minutes=20)),
]


@pytest.fixture
async def networks():
    timelines = {"timelines": {"wren": TIMELINE, "shy": TIMELINE}, "opted_out": ["shy"]}
    async with MockBluesky(**timelines) as bluesky, MockMastodon(**timelines) as mastodon, MockX(**timelines) as x:
        yield {"bluesky": bluesky, "mastodon": mastodon, "x": x}


@pytest.fixture
async def online(networks, monkeypatch):
    monkeypatch.setattr(members, "POSTS_TIMEOUT_SECONDS", 30)  # A busy machine must not lose the posts.
    async with serving(
        LARKHAVEN, x_token=X_TOKEN, **{f"{name}_url": mock.url for name, mock in networks.items()}
    ) as bot:
        yield bot


async def linked(bot, network):
    ana = bot.person()
    await ana.say(f"/connect {HANDLES[network]}")
    assert "Linked" in await ana.double_tap("Link it")
    return ana


@pytest.mark.parametrize("network", HANDLES)
async def test_a_linked_account_gives_the_mood_until_it_is_unlinked(online, networks, network):
    ana = online.person()
    assert "then drop them" in await ana.say("/connect")
    assert not networks[network].requests
    await online.restart()
    assert "Linked wren" in await ana.say(HANDLES[network])
    assert "so here's a lift" in await ana.say("near Old Town")
    assert "unlinked" in await ana.say("/disconnect")
    calls = len(networks[network].requests)
    assert "a lift" not in await ana.say("/tonight")
    assert len(networks[network].requests) == calls
    assert not await ana.stored("associations")


async def test_an_account_named_with_the_command_is_not_read_before_a_yes(online, networks):
    assert "then drop them" in await online.person().say("/connect wren.bsky.social")
    assert not networks["bluesky"].requests


@pytest.mark.parametrize("network", HANDLES)
async def test_an_unknown_opted_out_or_unreachable_account_is_not_linked(online, networks, network):
    ana = online.person()
    for name, failure in (("nobody", None), ("shy", None), ("wren", "wrong-shape")):
        networks[network].failure = failure
        await ana.say("/connect")
        heard = await ana.say(HANDLES[network].replace("wren", name))
        assert "othing was linked" in heard
        assert heard.labels == ["Try again"]
    assert "No account is linked" in await ana.say("/disconnect")


async def test_x_needs_the_operators_token(bot):
    ana = bot.person()
    assert "x.com" not in await ana.say("/connect")
    assert "not set up to read X" in await ana.say("x.com/wren")


@pytest.mark.parametrize("network", ["bluesky", "mastodon"])
async def test_what_an_account_teaches_shapes_only_its_user(online, network):
    ben = online.person("Ben")
    before = await ben.say("so sad. near Old Town")
    ana = await linked(online, network)
    (row,) = await ana.stored("associations")
    assert row["film_id"] == online.film("Whiplash").id
    assert max(row["emotions"]) == row["emotions"][EMOTIONS.index("sadness")]
    assert not await online.database.read(shared_associations)
    await online.refresh()
    assert (await ben.say("so sad. near Old Town")).text == before.text


async def test_nothing_derived_from_x_is_stored(online):
    ana = await linked(online, "x")
    assert "so here's a lift" in await ana.say("near Old Town after 9pm")
    await ana.go_to("a comedy")
    await online.skip_to("02:00")
    ((dialogue,), (plan,), (viewing,), (pick,)) = [
        await ana.stored(table) for table in ("dialogues", "plans", "viewings", "associations")
    ]
    assert {request.mood for request in (dialogue["state"].request, *dialogue["state"].offers)} == {Mood()}
    assert plan["plan"].context["mood"] == viewing["context"]["mood"] == "neutral"
    assert (pick["source"], pick["emotions"]) == ("pick", Mood().emotions)
    assert b"quokka" not in b"".join(path.read_bytes() for path in online.settings.home.rglob("*") if path.is_file())


async def test_picks_come_without_the_posts_when_networks_fail_or_hang(online, networks, monkeypatch):
    ana = online.person()
    for handle in HANDLES.values():
        await ana.say("/connect")
        await ana.say(handle)
    monkeypatch.setattr(members, "POSTS_TIMEOUT_SECONDS", REAL_TIMEOUT)
    assert REAL_TIMEOUT < 1
    for failure, delay in (*((failure, 0) for failure in FAILURES), (None, 3600)):
        for mock in networks.values():
            mock.failure, mock.delay = failure, delay
        heard = await asyncio.wait_for(ana.say("near Old Town"), 30)
        assert "leave by" in heard
        assert "a lift" not in heard


async def test_a_letterboxd_diary_is_read_daily_and_in_silence():
    diary = [entry("Whiplash", 2014, 4.0, "2025-01-20", tmdb="")]
    async with MockLetterboxd({"wren": diary}) as site, serving(LARKHAVEN, letterboxd_url=site.url) as bot:
        ana = bot.person()
        assert "/letterboxd name" in await ana.say("/letterboxd")
        assert "no member of that name" in await ana.say("/letterboxd nobody")
        assert "1 film seen and rated" in await ana.say("/connect https://letterboxd.com/Wren/")
        diary.insert(0, entry("Dunkirk", 2017, 3.5, "2025-01-25", tmdb=""))
        site.failure = "html"
        await bot.wait(days=1)
        site.failure = None
        await bot.restart(days=1)
        assert await ana.ratings() == {"Whiplash": 4, "Dunkirk": 3.5}
        assert not ana.news()
        assert "ratings that came from it stay" in await ana.say("/disconnect letterboxd")
        assert not await ana.stored("jobs")


async def test_a_diary_never_puts_back_a_rating_that_was_removed_but_a_new_entry_counts():
    diary = [entry("Whiplash", 2014, 4.0, "2025-01-20", tmdb="")]
    async with MockLetterboxd({"wren": diary}) as site, serving(LARKHAVEN, letterboxd_url=site.url) as bot:
        ana = bot.person()
        await ana.say("/letterboxd wren")
        diary.insert(0, entry("Dunkirk", 2017, 3.5, "2025-01-25", tmdb=""))
        await bot.wait(days=1)
        for title in ("Whiplash (2014)", "Dunkirk (2017)"):
            await ana.say(f"/rate {title}")
            await ana.press("I have not seen it")
        await bot.restart(days=1)
        assert await ana.ratings() == {}
        diary.insert(0, entry("Whiplash", 2014, 5.0, "2025-01-26", tmdb=""))
        await bot.wait(days=1)
        assert await ana.ratings() == {"Whiplash": 5}
        await ana.say("/disconnect letterboxd")
        assert not await ana.stored("diaries")
