from datetime import UTC, datetime, timedelta

from bot.settings import Settings
from bot.wiring.posts import build_posts
from providers.memory import MemoryBudget
from providers.net.http import Http
from providers.posts.fake import FakePosts
from tests.support.posts import X_TOKEN, MockBluesky, MockMastodon, MockX

NOW = datetime(2025, 1, 24, 17, tzinfo=UTC)


def test_x_is_offered_only_with_a_token():
    assert set(build_posts(Settings(), Http(), MemoryBudget())) == {"bluesky", "mastodon"}


async def test_offline_every_network_is_a_fake_that_follows_the_replayed_clock():
    networks = build_posts(Settings(x_token="t", now=NOW), Http(), MemoryBudget())

    assert [type(network) for network in networks.values()] == [FakePosts] * 3
    (post,) = await networks["x"].posts("wren", since=NOW - timedelta(hours=1), limit=5)
    assert post.at < NOW


async def test_an_address_is_used_even_offline():
    async with Http() as http, MockBluesky() as bluesky, MockMastodon() as mastodon, MockX({"x": []}) as x:
        settings = Settings(bluesky_url=bluesky.url, mastodon_url=mastodon.url, x_url=x.url, x_token=X_TOKEN)
        for network in build_posts(settings, http, MemoryBudget()).values():
            await network.check()

    assert [len(mock.requests) for mock in (bluesky, mastodon, x)] == [1, 1, 1]
