"""What the bot says, in the same words for Telegram and the terminal."""

import re
from dataclasses import dataclass

MAX_TEXT_CHARACTERS = 4096
MAX_CAPTION_CHARACTERS = 1024
MAX_BUTTON_DATA_BYTES = 64
LOCATION_BUTTON_LABEL = "📍 Send my location"  # Some clients send this as text instead of a location.


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str = ""  # "name:rest", which comes back as an event.
    url: str = ""

    def __post_init__(self) -> None:
        if len(self.data.encode()) > MAX_BUTTON_DATA_BYTES:
            raise ValueError(f"a button's data must fit in {MAX_BUTTON_DATA_BYTES} bytes")


@dataclass(frozen=True, slots=True)
class File:
    name: str  # A .png is shown as a picture.
    content: bytes

    @property
    def safe_name(self) -> str:
        """The name may come from a listing, and goes into a header or a path."""
        return re.sub(r"[^\w .-]|^\.", "_", self.name)


@dataclass(frozen=True, slots=True)
class Reply:
    html: str  # Telegram's HTML. The caption of a file; the question, as plain text, of a poll.
    buttons: tuple[tuple[Button, ...], ...] = ()
    chat_id: int | None = None  # Default: the chat of the event.
    edits: int | None = None  # Replace this message; if that fails, send a new one.
    file: File | None = None
    preview_url: str = ""  # A page whose picture Telegram shows above the text.
    poll: tuple[str, ...] = ()  # The options.
    poll_tag: str = ""  # Comes back with the votes, to tell this poll from an older one.
    asks_location: bool = False  # Show the location button, where the chat can have one.
    alert: bool = False  # Unprompted, so it waits behind answers.
    topic: int = 0  # Set by the runtime. 0 is General, or a chat without topics.
