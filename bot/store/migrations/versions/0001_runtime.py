"""The queues, and everything else that processes must agree on."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Date, DateTime, Double, Integer, LargeBinary, Text

revision = "0001"
down_revision = None

Serial = BigInteger().with_variant(Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "receipts",
        Column("key", Text, primary_key=True),
        Column("at", DateTime, nullable=False),
    )
    op.create_table(
        "inbox",
        Column("id", Serial, primary_key=True),
        Column("chat_id", BigInteger, nullable=False),
        Column("user_id", BigInteger, nullable=False),
        Column("is_job", Boolean, nullable=False),
        Column("event", Text, nullable=False),
        Column("queued", Double, nullable=False),
        Column("worker", Text),
        Column("claims", Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_inbox_chat_id_id", "inbox", ["chat_id", "id"])
    op.create_index("ix_inbox_is_job_id", "inbox", ["is_job", "id"])
    op.create_table(
        "outbox",
        Column("id", Serial, primary_key=True),
        Column("chat_id", BigInteger, nullable=False),
        Column("alert", Boolean, nullable=False),
        Column("reply", Text, nullable=False),
        Column("file", LargeBinary),
        Column("queued", Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_outbox_alert_id", "outbox", ["alert", "id"])
    op.create_table(
        "jobs",
        Column("key", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("chat_id", BigInteger, nullable=False),
        Column("user_id", BigInteger, nullable=False, index=True),
        Column("due", DateTime, nullable=False, index=True),
        Column("payload", Text, nullable=False),
    )
    op.create_table(
        "blocked_chats",
        Column("chat_id", BigInteger, primary_key=True, autoincrement=False),
        Column("at", DateTime, nullable=False),
    )
    op.create_table(
        "sent_polls",
        Column("poll_id", Text, primary_key=True),
        Column("chat_id", BigInteger, nullable=False),
        Column("message_id", BigInteger, nullable=False),
        Column("tag", Text, nullable=False),
        Column("at", DateTime, nullable=False),
    )
    op.create_table(
        "allowances",
        Column("user_id", BigInteger, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("until", DateTime, nullable=False),
        Column("used", Integer, nullable=False),
    )
    op.create_table(
        "leases",
        Column("name", Text, primary_key=True),
        Column("holder", Text, nullable=False),
        Column("until", Double, nullable=False),
    )
    op.create_table(
        "cache",
        Column("key", Text, primary_key=True),
        Column("until", DateTime, nullable=False, index=True),
        Column("value", LargeBinary, nullable=False),
    )
    op.create_table(
        "spending",
        Column("day", Date, primary_key=True),
        Column("service", Text, primary_key=True),
        Column("units", BigInteger, nullable=False),
    )
    op.create_table(
        "user_spending",
        Column("day", Date, primary_key=True),
        Column("service", Text, primary_key=True),
        Column("user_id", Text, primary_key=True),
        Column("units", BigInteger, nullable=False),
    )
    op.create_table(
        "tallies",
        Column("day", Date, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("total", BigInteger, nullable=False),
    )
    op.create_table(
        "models",
        Column("version", BigInteger, primary_key=True, autoincrement=False),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "forgotten",
        Column("digest", Text, primary_key=True),
        Column("at", DateTime, primary_key=True),
        Column("salt", Text, nullable=False),
    )
