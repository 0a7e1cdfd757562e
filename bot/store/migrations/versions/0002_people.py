"""People, their taste and their plans, and the films that those refer to."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Double, LargeBinary, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "films",
        Column("id", Text, primary_key=True),
        Column("facts", Text, nullable=False),
        Column("vector", LargeBinary),
    )
    op.create_table(
        "people",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("preferences", Text),
        Column("taste_version", Text),
    )
    op.create_table(
        "dialogues",
        Column("chat_id", BigInteger, primary_key=True, autoincrement=False),
        Column("state", Text, nullable=False),
        Column("expires", DateTime, nullable=False, index=True),
    )
    op.create_table(
        "viewings",
        Column("user_id", BigInteger, primary_key=True),
        Column("film_id", Text, primary_key=True, index=True),
        Column("ref", Text, nullable=False),
        Column("rating", Double),
        Column("criteria", Text, nullable=False),
        Column("context", Text, nullable=False),
        Column("at", DateTime),
        Column("source", Text, nullable=False),
    )
    op.create_table(
        "lists",
        Column("user_id", BigInteger, primary_key=True),
        Column("film_id", Text, primary_key=True, index=True),
        Column("list", Text, nullable=False),
        Column("ref", Text, nullable=False),
        Column("told", Boolean, nullable=False),
        Column("at", DateTime),
    )
    op.create_table(
        "diaries",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("entries", Text, nullable=False),
    )
    op.create_table(
        "associations",
        Column("user_id", BigInteger, primary_key=True),
        Column("source", Text, primary_key=True),
        Column("film_id", Text, primary_key=True),
        Column("emotions", Text, nullable=False),
    )
    op.create_table(
        "plans",
        Column("user_id", BigInteger, primary_key=True),
        Column("showing_id", Text, primary_key=True),
        Column("plan", Text, nullable=False),
        Column("expires", DateTime, nullable=False, index=True),
    )
    op.create_table(
        "reactions",
        Column("user_id", BigInteger, primary_key=True),
        Column("film_id", Text, primary_key=True),
        Column("text", Text, nullable=False),
        Column("at", DateTime, nullable=False),
    )
    op.create_table(
        "nights",
        Column("token", Text, primary_key=True),
        Column("chat_id", BigInteger, nullable=False, index=True),
        Column("expires", DateTime, nullable=False),
        Column("request", Text, nullable=False),
        Column("poll", Text, nullable=False),
        Column("options", Text, nullable=False),
        Column("votes", Text, nullable=False),
    )
    op.create_table(
        "guests",
        Column("token", Text, primary_key=True),
        Column("user_id", BigInteger, primary_key=True),
        Column("request", Text, nullable=False),
        Column("expires", DateTime, nullable=False),
    )
