"""Builds the networks whose posts can be read."""

from collections.abc import Mapping

from bot.clock import Clock
from bot.settings.posts import PostSettings
from engine.ports import Budget
from providers.net.http import Http
from providers.posts import x
from providers.posts.bluesky import BLUESKY_URL, Bluesky
from providers.posts.fake import FakePosts
from providers.posts.mastodon import Mastodon
from providers.posts.timeline import SocialNetwork


def build_posts(settings: PostSettings, http: Http, budget: Budget) -> Mapping[str, SocialNetwork]:
    """By network. X is there only with a token; offline, a network without an address is a fake."""
    networks: dict[str, tuple[str | None, SocialNetwork]] = {
        "bluesky": (settings.bluesky_url, Bluesky(http, settings.bluesky_url or BLUESKY_URL)),
        "mastodon": (settings.mastodon_url, Mastodon(http, settings.mastodon_url)),
    }
    if settings.x_token:
        networks["x"] = (
            settings.x_url,
            x.X(http, settings.x_token.get_secret_value(), budget, settings.x_url or x.X_URL),
        )
    return {
        name: FakePosts(name, clock=Clock(settings.now)) if settings.offline and not url else network
        for name, (url, network) in networks.items()
    }


def daily_caps(settings: PostSettings) -> Mapping[str, int]:
    return {x.BUDGET: settings.x_daily_cap}
