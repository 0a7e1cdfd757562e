"""One suite of behaviours for every network and for the fake, then what is particular to each."""

import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest

from engine.domain.mood import Post
from engine.errors import MatineeError, ProviderError
from providers.memory import MemoryBudget
from providers.net.http import Http
from providers.posts.bluesky import Bluesky
from providers.posts.fake import FakePosts
from providers.posts.mastodon import Mastodon
from providers.posts.timeline import MAX_PAGES
from providers.posts.x import BUDGET, X
from tests.support.posts import X_TOKEN, Item, MockBluesky, MockMastodon, MockX
from tests.support.serve import FAILURES

NOW = datetime(2027, 1, 8, 19, 0, tzinfo=UTC)
LONG_AGO = NOW - timedelta(days=900)
REAL = ("bluesky", "mastodon", "x")
HANDLES = {"bluesky": "{}.bsky.social", "mastodon": "{}@social.example", "x": "{}", "fake": "{}"}

every = pytest.mark.parametrize("name", [*REAL, "fake"])
real = pytest.mark.parametrize("name", REAL)


def hourly(count, reposts=0):
    return [Item(f"post {hour}", NOW - timedelta(hours=hour), repost=hour < reposts) for hour in range(count)]


@asynccontextmanager
async def network(name, items, *, opted_out=(), budget=None, token=X_TOKEN):
    """Gives a function that reads wren's posts, and the mock."""
    mock_type = {"bluesky": MockBluesky, "mastodon": MockMastodon}.get(name, MockX)
    async with Http() as http, mock_type({"wren": items}, opted_out) as mock:
        own = [Post(item.text, item.at) for item in items if not item.repost]
        source = {
            "bluesky": Bluesky(http, mock.url),
            "mastodon": Mastodon(http, mock.url),
            "x": X(http, token, budget or MemoryBudget(), mock.url),
            "fake": FakePosts("x", {"wren": own}, frozenset(opted_out)),
        }[name]

        async def read(who="wren", since=LONG_AGO, limit=20):
            return await source.posts(HANDLES[name].format(who), since=since, limit=limit)

        yield read, mock


@every
async def test_gives_the_text_as_it_was_written_with_its_time(name):
    text = "Rain & <deadlines>.\nI'm worn out 😴"
    async with network(name, [Item(text, NOW)]) as (read, _):
        assert await read("Wren") == [Post(text, NOW)]


@every
async def test_pages_back_through_history_up_to_the_limit(name):
    async with network(name, hourly(300)) as (read, _):
        assert [post.text for post in await read(limit=250)] == [f"post {hour}" for hour in range(250)]


@every
async def test_stops_at_since_without_reading_further(name):
    async with network(name, hourly(300)) as (read, mock):
        assert len(await read(since=NOW - timedelta(hours=2), limit=200)) == 3
        assert len(mock.requests) <= 2


@every
async def test_reposts_are_passed_over_even_whole_pages_of_them(name):
    async with network(name, hourly(62, reposts=60)) as (read, _):
        assert [post.text for post in await read(since=NOW - timedelta(days=5))] == ["post 60", "post 61"]


@every
async def test_an_account_without_posts_gives_none(name):
    async with network(name, []) as (read, _):
        assert await read() == []


@every
@pytest.mark.parametrize("who", ["nobody", "../admin?x=", ""])
async def test_an_unknown_account_is_the_users_mistake_not_an_outage(name, who):
    async with network(name, []) as (read, _):
        with pytest.raises(MatineeError, match="can't find that account") as raised:
            await read(who)
    assert not isinstance(raised.value, ProviderError)


@every
async def test_an_opt_out_is_honoured_and_explained(name):
    async with network(name, hourly(3), opted_out={"wren"}) as (read, _):
        with pytest.raises(MatineeError, match="so I don't read"):
            await read()


@real
async def test_an_opt_out_made_later_is_honoured_at_once(name):
    async with network(name, hourly(3)) as (read, mock):
        assert await read()
        mock.opted_out.add("wren")
        with pytest.raises(MatineeError, match="so I don't read"):
            await read()


@real
@pytest.mark.parametrize("failure", FAILURES)
async def test_a_failing_network_raises_an_error_that_names_no_one(name, failure):
    async with network(name, hourly(3)) as (read, mock):
        mock.failure = failure
        with pytest.raises(ProviderError) as raised:
            await read()
    assert not any(secret in str(raised.value) for secret in ("wren", X_TOKEN, mock.url))


@real
async def test_a_second_reading_takes_one_call(name):
    async with network(name, hourly(60)) as (read, mock):
        await read(since=NOW)
        mock.requests.clear()
        await read(since=NOW)
        assert len(mock.requests) == 1


async def test_an_endless_timeline_of_reposts_is_given_up():
    async with network("bluesky", hourly(200, reposts=200)) as (read, mock):
        assert await read(limit=1) == []
        assert len(mock.requests) == MAX_PAGES


@pytest.mark.parametrize("claimed", ["2099-01-01T00:00:00Z", "yesterday", None])
async def test_bluesky_does_not_trust_the_posters_clock(claimed):
    async with network("bluesky", hourly(1)) as (read, mock):
        mock.edit = lambda item: item["post"]["record"].update(createdAt=claimed)
        assert (await read())[0].at == NOW


async def test_mastodon_keeps_hashtags_whole_and_drops_the_quote_line():
    content = '<p class="quote-inline">RE: <a href="x">link</a></p><p>So <a>#<span>Tired</span></a></p><p>&lt;b&gt;</p>'
    async with network("mastodon", hourly(1)) as (read, mock):
        mock.edit = lambda status: status.update(content=content)
        assert (await read())[0].text == "So #Tired\n<b>"


async def test_mastodon_leaves_unlisted_posts_alone():
    async with network("mastodon", hourly(2)) as (read, mock):
        mock.edit = lambda status: status.update(visibility="unlisted" if status["id"] == "0" else "public")
        assert [post.text for post in await read()] == ["post 1"]


async def test_a_closed_mastodon_server_is_explained():
    async with network("mastodon", hourly(1)) as (read, mock):
        mock.failure = "closed"
        with pytest.raises(MatineeError, match="only to its members"):
            await read()


@pytest.mark.parametrize("spelling", ["note_tweet", "note_post"])
async def test_x_gives_the_whole_of_a_long_post(spelling):
    async with network("x", hourly(1)) as (read, mock):
        mock.edit = lambda tweet: tweet.update({spelling: {"text": "all of it"}})
        assert (await read())[0].text == "all of it"


async def test_x_is_never_called_past_the_budget():
    budget = MemoryBudget({BUDGET: 12})
    async with network("x", hourly(1), budget=budget) as (read, mock):
        await read()
        await read()
        with pytest.raises(ProviderError, match="allowance"):
            await read()
        assert (len(mock.requests), budget.spent[BUDGET]) == (3, 12)


@pytest.mark.parametrize(
    ("token", "failure", "mend"), [("wrong", None, "MATINEE_X_TOKEN"), (X_TOKEN, "no-credit", "top it up")]
)
async def test_x_tells_the_operator_what_to_mend(token, failure, mend):
    async with network("x", hourly(1), token=token) as (read, mock):
        mock.failure = failure
        with pytest.raises(ProviderError, match=mend):
            await read()


@pytest.mark.parametrize(
    ("name", "sample", "start"),
    [
        ("bluesky", "bluesky/author-feed.json", "Third late shift"),
        ("mastodon", "mastodon/statuses.json", "Rain & deadlines.\nI'm worn out.\n#FridayFeeling https://www.example"),
        ("x", "x/user-tweets.json", "Rain & deadlines."),
    ],
)
async def test_reads_the_reference_samples(shared, name, sample, start):
    reply = json.loads((shared / "services/samples" / sample).read_text())
    items = reply if name == "mastodon" else reply.get("feed") or reply["data"]
    async with network(name, hourly(len(items))) as (read, mock):
        replacements = iter(items)
        mock.edit = lambda item: (item.clear(), item.update(next(replacements)))
        texts = [post.text for post in await read(limit=2)]
    assert texts[0].startswith(start)
    assert not any("QUIZ" in text or "new flat" in text for text in texts)
