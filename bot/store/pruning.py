"""Deletes rows once they are of no use, so that the database stops growing."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from bot.store.installation.budget import spending, user_spending
from bot.store.installation.cache import cache
from bot.store.installation.incidents import tallies
from bot.store.queues.allowances import allowances
from bot.store.queues.chats import blocked_chats, sent_polls
from bot.store.queues.inbox import receipts
from bot.store.queues.jobs import jobs
from bot.store.queues.leases import StoreTime, leases
from bot.store.sql.schema import all_tables
from bot.store.sql.writer import scrub_on_commit

MAX_CACHE_BYTES = 256 * 2**20
DAY = timedelta(days=1)


def prune(connection: Connection, now: datetime) -> None:
    """Any table's rows go once their `expires` has passed."""
    today = now.date()
    for column, oldest in (
        *((table.c.expires, now) for table in all_tables() if "expires" in table.c),
        (receipts.c.at, now - 2 * DAY),  # Telegram keeps an update for one day.
        (allowances.c.until, now),
        (cache.c.until, now),
        (leases.c.until, StoreTime()),
        (sent_polls.c.at, now - 30 * DAY),
        (jobs.c.due, now - 90 * DAY),  # Held for a chat that blocked the bot, or for a terminal that was not opened.
        (blocked_chats.c.at, now - 180 * DAY),
        (user_spending.c.day, today - DAY),
        (spending.c.day, today - 366 * DAY),
        (tallies.c.day, today - 366 * DAY),
    ):
        connection.execute(column.table.delete().where(column < oldest))
    _trim_cache(connection)
    scrub_on_commit(connection)


def _trim_cache(connection: Connection) -> None:
    """Past the size limit, drop the entries that would have expired first."""
    kept_bytes = func.sum(func.length(cache.c.value)).over(order_by=(cache.c.until.desc(), cache.c.key))
    ranked = select(cache.c.key, kept_bytes.label("kept")).subquery()
    connection.execute(
        cache.delete().where(cache.c.key.in_(select(ranked.c.key).where(ranked.c.kept > MAX_CACHE_BYTES)))
    )
