"""What has changed since the first release."""

from alembic import op
from sqlalchemy import BigInteger, Column, DateTime, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("guests", Column("vote", Integer))
    op.create_table(
        "group_needs",
        Column("token", Text, primary_key=True),
        Column("user_id", BigInteger, primary_key=True),
        Column("needs", Text, nullable=False),
        Column("expires", DateTime, nullable=False),
    )
    op.create_table("installation", Column("id", Text, primary_key=True))
    op.create_table(
        "topics",
        Column("chat_id", BigInteger, primary_key=True, autoincrement=False),
        Column("topic", BigInteger, nullable=False),
    )
    op.create_table(
        "undo_log",
        Column("user_id", BigInteger, primary_key=True),
        Column("message_id", BigInteger, primary_key=True),
        Column("film_id", Text, primary_key=True),
        Column("before", Text, nullable=False),
        Column("after", Text, nullable=False),
        Column("expires", DateTime, nullable=False),
    )
    op.create_index("ix_undo_log_expires", "undo_log", ["expires"])
