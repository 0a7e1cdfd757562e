"""Where each chat's conversation stands. It holds no message, and is deleted when the outing is over."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, Connection, Table, bindparam, select

from bot.store.sql.database import upsert
from bot.store.sql.schema import NOT_BACKED_UP, Id, Moment, metadata
from bot.store.sql.values import Value
from engine.domain.place import Place
from engine.domain.request import Request
from engine.identity.history import LoggedFilm
from engine.language.change import Change, Intent, Question


@dataclass(frozen=True, slots=True)
class BeforeMessage:
    """Where the dialogue stood when a message came, to go back to if it is edited."""

    message_id: int
    request: Request
    awaiting: str
    about: str
    intent: Intent


@dataclass(frozen=True, slots=True)
class SubjectIds:
    """A film that is talked about, and which showing of it, if one was meant."""

    film: str
    showing: str = ""


@dataclass(frozen=True, slots=True)
class Focus:
    """What "it", "the other one" and "and the third?" lean on. A new list ends it."""

    film: SubjectIds | None = None
    compared: tuple[SubjectIds, ...] = ()
    question: Question | None = None
    planned: bool = False  # Its showing is a plan that was just made or listed.
    earlier: SubjectIds | None = None  # The film that was asked about before it.
    retimed: bool = False  # Its showing was just moved, so a bare "later" moves it again.


@dataclass(frozen=True, slots=True)
class Browsing:
    """Where the list on show stands."""

    page: int = 0
    anywhere: bool = False  # Past the travel limit too.
    picture: bool = False  # It is to be drawn, once.
    cinemas: tuple[str, ...] = ()  # The names on a page of cinemas.
    cinema: str = ""  # The one last described.


@dataclass(frozen=True, slots=True)
class Dialogue:
    request: Request = Request()  # With the mood of the user's own words only, never that of their posts.
    mood_chosen: bool = False  # They set the mood with a button, so their posts are left out of it.
    sympathised: bool = False  # About what they disclosed.
    shown: tuple[str, ...] = ()  # The showings last offered.
    refused_last: bool = False  # The last message only ruled something out, so "or the first" does too.
    focus: Focus = Focus()
    browsing: Browsing = Browsing()
    awaiting: str = ""  # The handler of the next message, if the bot has just asked something.
    about: str = ""  # What that question is about.
    intent: Intent = Intent.RECOMMEND  # What to answer once the place is known.
    with_picture: bool = False
    # What the buttons of the last question stand for. They carry `serial`, by which older ones are known.
    serial: str = ""
    offers: tuple[Request, ...] = ()
    places: tuple[Place, ...] = ()
    upload: tuple[LoggedFilm, ...] = ()
    films: tuple[SubjectIds, ...] = ()
    pending: Change | None = None  # What to do with the one of `films` that is chosen.
    asked: tuple[str, ...] = ()  # The films of the taste round.
    before_message: BeforeMessage | None = None


dialogues = Table(
    "dialogues",
    metadata,
    Column("chat_id", Id, primary_key=True, autoincrement=False),
    Column("state", Value(Dialogue), nullable=False),
    Column("expires", Moment, nullable=False, index=True),
    info=NOT_BACKED_UP,
)

_ONE = select(dialogues.c.state).where(
    dialogues.c.chat_id == bindparam("chat"), dialogues.c.expires > bindparam("now", type_=Moment)
)


def load_dialogue(connection: Connection, chat_id: int, now: datetime) -> Dialogue:
    found: Dialogue | None = connection.scalar(_ONE, {"chat": chat_id, "now": now})
    return found or Dialogue()


def save_dialogue(connection: Connection, chat_id: int, dialogue: Dialogue, expires: datetime) -> None:
    upsert(connection, dialogues, [{"chat_id": chat_id, "state": dialogue, "expires": expires}])
