"""Tells someone, once a day, that they have used their share of the paid services."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.messages.event import FIRST_LOCAL_ID, LOCAL_USER
from bot.messages.reply import Reply
from bot.store.queues import allowances, outbox

SHARE_SPENT = (
    "You have used your share of today's paid look-ups. I'll still answer, but until tomorrow "
    "travel times may be rougher."
)


def tell_share_is_spent(connection: Connection, user: str, now: datetime) -> None:
    on_telegram = user.isdecimal() and LOCAL_USER < int(user) < FIRST_LOCAL_ID
    if on_telegram and allowances.use(connection, int(user), "paid calls", timedelta(days=1), now) == 1:
        outbox.add(connection, [Reply(SHARE_SPENT, alert=True)], chat_id=int(user))
