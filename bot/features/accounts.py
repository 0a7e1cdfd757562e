"""Linked accounts: posts that tell of a mood, and a Letterboxd diary that keeps ratings current."""

import asyncio
import re
from contextlib import suppress
from datetime import timedelta

from bot.features.asking import message
from bot.features.importing import report, save_export
from bot.messages.event import Trigger
from bot.messages.reply import Reply
from bot.services.conversation.new_requests import may_be_a_request
from bot.services.turn import Feature, StaleButtonError, Turn
from bot.store.people.associations import associate, dissociate
from bot.store.people.imports import forget_diary, mark_read, unread
from bot.store.sql.engines import StoreUnavailableError
from bot.views.account import linking as view
from engine.associations.posts import associations_from_posts
from engine.errors import MatineeError, ProviderError
from providers.exports.letterboxd_rss import UnknownMemberError, member_name
from providers.posts.accounts import Account, read_account

feature = Feature()

LETTERBOXD = "letterboxd"
SYNC_EVERY = timedelta(days=1)
HISTORY, HISTORY_POSTS = timedelta(days=730), 400
_DIARY = re.compile(r"(?:https?://)?(?:www\.)?letterboxd(?:\.com/|:?\s+)(\S+)", re.I)


@feature.command("connect", "Link Bluesky, Mastodon, X or Letterboxd")
@feature.button("connect")
async def connect(turn: Turn) -> list[Reply]:
    """The line on what is read and kept comes first, so an account named with the command waits for a yes."""
    text = turn.event.text.strip()
    if diary := _DIARY.fullmatch(text):
        return await _link_diary(turn, diary[1])
    if account := read_account(text):
        if account.network not in turn.services.networks:
            return [view.not_available(account.network)]
        turn.remember(about=f"{account.network} {account.handle}")
        return [view.confirm(account.network, account.handle, turn.offer())]
    turn.remember(awaiting="account")
    offered = [*turn.services.networks, *([LETTERBOXD] if turn.services.letterboxd else [])]
    return [view.which_account(offered, turn.preferences.accounts)]


@feature.on(Trigger.TEXT, "account")
async def account_given(turn: Turn) -> list[Reply]:
    text = turn.event.text.strip()
    if diary := _DIARY.fullmatch(text):
        return await _link_diary(turn, diary[1])
    if account := read_account(text):
        return [await _link(turn, account)]
    if may_be_a_request(turn):
        return await message(turn)
    turn.remember(awaiting="account")
    return [view.NOT_AN_ACCOUNT]


@feature.button("link")
async def confirmed(turn: Turn) -> list[Reply]:
    account = read_account(turn.chosen([turn.dialogue.about]))
    if account is None:
        raise StaleButtonError
    if turn.preferences.accounts.get(account.network) == account.handle:
        return []
    return [await _link(turn, account)]


@feature.command(LETTERBOXD)
async def letterboxd(turn: Turn) -> list[Reply]:
    return await _link_diary(turn, turn.event.text) if turn.event.text.strip() else [view.WHICH_DIARY]


@feature.command("disconnect", "Unlink an account")
@feature.button("disconnect")
async def disconnect(turn: Turn) -> list[Reply]:
    linked, named = turn.preferences.accounts, turn.event.text.strip().lower()
    network = next(iter(linked)) if len(linked) == 1 and not named else named
    if network not in linked:
        return [view.which_to_unlink(linked)]
    turn.prefer(accounts={other: handle for other, handle in linked.items() if other != network})
    turn.remember(about="")
    turn.save(dissociate, network)
    if network == LETTERBOXD:
        turn.unschedule(LETTERBOXD)
        turn.save(forget_diary)
    return [view.unlinked(network)]


@feature.on(Trigger.JOB, LETTERBOXD)
async def sync(turn: Turn) -> list[Reply]:
    if name := turn.preferences.accounts.get(LETTERBOXD):
        turn.schedule(LETTERBOXD, turn.now + SYNC_EVERY)
        with suppress(ProviderError, UnknownMemberError):  # The feed holds weeks of entries, so tomorrow will do.
            if turn.services.letterboxd:
                diary = await turn.services.letterboxd.recent(name)
                await save_export(turn, await turn.services.database.read(unread, turn.event.user_id, diary))
                turn.save(mark_read, diary)
    return []


async def _link(turn: Turn, account: Account) -> Reply:
    network = turn.services.networks.get(account.network)
    if network is None:
        return view.not_available(account.network)
    # Reading now finds a wrong name or an opt-out. Nothing from X may be kept, so its history is left alone.
    learns = account.network != "x"
    try:
        posts = await network.posts(account.handle, since=turn.now - HISTORY, limit=HISTORY_POSTS if learns else 1)
    except MatineeError as error:
        return _not_linked(account.network, error)
    user, films, reader = str(turn.event.user_id), turn.snapshot.films, turn.services.reader
    found = await asyncio.to_thread(associations_from_posts, user, posts, films, reader) if learns else []
    turn.save(dissociate, account.network)
    turn.save(associate, account.network, found)
    turn.prefer(accounts={**turn.preferences.accounts, account.network: account.handle})
    return view.linked(account.network, account.handle, len({each.film_id for each in found}))


async def _link_diary(turn: Turn, text: str) -> list[Reply]:
    if turn.services.letterboxd is None:
        return [view.not_available(LETTERBOXD)]
    try:
        name = member_name(text)
        diary = await turn.services.letterboxd.recent(name)
    except MatineeError as error:
        return [_not_linked(LETTERBOXD, error)]
    turn.prefer(accounts={**turn.preferences.accounts, LETTERBOXD: name})
    turn.schedule(LETTERBOXD, turn.now + SYNC_EVERY)
    turn.save(mark_read, diary)
    return [view.diary_linked(name), await report(turn, diary)]


def _not_linked(network: str, error: MatineeError) -> Reply:
    if isinstance(error, StoreUnavailableError):
        raise error
    # A service's own fault is worded for the operator.
    return view.unreachable(network) if isinstance(error, ProviderError) else view.refused(str(error))
