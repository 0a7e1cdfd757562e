"""Checks the networks whose posts are read."""

import asyncio

from bot.doctor.finding import OFFLINE, Finding, Installation, State, run_check
from bot.wiring.posts import build_posts
from providers.memory import MemoryBudget
from providers.posts.fake import FakePosts
from providers.posts.timeline import SocialNetwork


async def check_posts(install: Installation) -> list[Finding]:
    async def check(name: str, network: SocialNetwork) -> Finding:
        if isinstance(network, FakePosts):
            return Finding("posts", name.capitalize(), State.OFF, f"made-up posts, since {OFFLINE}")
        return await run_check("posts", name.capitalize(), network.check(), f"MATINEE_{name.upper()}_URL")

    networks = build_posts(install.settings, install.http, MemoryBudget())
    found = await asyncio.gather(*(check(name, network) for name, network in networks.items()))
    return found if "x" in networks else [*found, Finding("posts", "X", State.OFF, "set MATINEE_X_TOKEN to read X")]
