"""Linked accounts: posts that tell of a mood, and a Letterboxd diary that keeps ratings current."""

import asyncio
import re
from contextlib import suppress
from datetime import timedelta

from bot.features.importing import take_in
from bot.features.turn import Feature, Turn
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store.associations import associate, dissociate
from bot.views import accounts as view
from bot.views.importing import imported
from engine.associations.posts import associations_from_posts
from engine.errors import MatineeError
from providers.exports.letterboxd_rss import member_name
from providers.posts.accounts import read_account

feature = Feature()

LETTERBOXD = "letterboxd"
SYNC_EVERY = timedelta(days=1)
HISTORY, HISTORY_POSTS = timedelta(days=730), 400
_DIARY = re.compile(r"(?:https?://)?(?:www\.)?letterboxd(?:\.com/|:?\s+)(\S+)", re.I)


@feature.command("connect", "Link Bluesky, Mastodon, X or Letterboxd")
async def connect(turn: Turn) -> list[Reply]:
    """The line on what is read and kept comes first, so an account named with the command waits for a yes."""
    text = turn.event.text.strip()
    if _DIARY.fullmatch(text):
        return await link(turn)
    if read_account(text):
        turn.remember(about=text)
        return [view.confirm(text, turn.offer())]
    turn.remember(awaiting="account")
    return [view.which_account(turn.services.networks, turn.preferences.accounts)]


@feature.command(LETTERBOXD)
async def letterboxd(turn: Turn) -> list[Reply]:
    return await _link_diary(turn, member_name(turn.event.text))


@feature.on(Trigger.TEXT, "account")
async def link(turn: Turn) -> list[Reply]:
    return await _link(turn, turn.event.text.strip())


@feature.button("connect")
async def confirmed(turn: Turn) -> list[Reply]:
    text = turn.chosen([turn.dialogue.about])
    turn.offer()
    return await _link(turn, text)


@feature.command("disconnect", "Unlink an account")
@feature.button("disconnect")
async def disconnect(turn: Turn) -> list[Reply]:
    linked, named = turn.preferences.accounts, turn.event.text.strip().lower()
    gone = [network for network in linked if network == named or (not named and len(linked) == 1)]
    if not gone:
        return [view.which_to_unlink(linked)]
    turn.prefer(accounts={network: handle for network, handle in linked.items() if network not in gone})
    turn.save(dissociate, gone[0])
    if gone == [LETTERBOXD]:
        turn.unschedule(LETTERBOXD)
    return [view.unlinked(gone[0])]


@feature.on(Trigger.JOB, LETTERBOXD)
async def sync(turn: Turn) -> list[Reply]:
    if turn.services.letterboxd and (name := turn.preferences.accounts.get(LETTERBOXD)):
        turn.schedule(LETTERBOXD, turn.now + SYNC_EVERY)
        with suppress(MatineeError):  # The feed holds weeks of entries, so tomorrow will do.
            await take_in(turn, await turn.services.letterboxd.recent(name))
    return []


async def _link(turn: Turn, text: str) -> list[Reply]:
    if diary := _DIARY.fullmatch(text):
        return await _link_diary(turn, member_name(diary[1]))
    account = read_account(text)
    if account is None:
        return [view.NOT_AN_ACCOUNT]
    network = turn.services.networks.get(account.network)
    if network is None:
        return [view.not_available(account.network)]
    # Reading now finds a wrong name or an opt-out. Nothing from X may be kept, so its history is left alone.
    learns = account.network != "x"
    posts = await network.posts(account.handle, since=turn.now - HISTORY, limit=HISTORY_POSTS if learns else 1)
    user, films, reader = str(turn.event.user_id), turn.edition.films, turn.services.reader
    found = await asyncio.to_thread(associations_from_posts, user, posts, films, reader) if learns else []
    turn.save(dissociate, account.network)
    turn.save(associate, account.network, found)
    turn.prefer(accounts={**turn.preferences.accounts, account.network: account.handle})
    return [view.linked(account.network, account.handle, len({each.film_id for each in found}))]


async def _link_diary(turn: Turn, name: str) -> list[Reply]:
    if turn.services.letterboxd is None:
        return [view.not_available(LETTERBOXD)]
    summary = await take_in(turn, await turn.services.letterboxd.recent(name))
    turn.prefer(accounts={**turn.preferences.accounts, LETTERBOXD: name})
    turn.schedule(LETTERBOXD, turn.now + SYNC_EVERY)
    return [view.diary_linked(name), imported(summary, alerts_on=True)]
