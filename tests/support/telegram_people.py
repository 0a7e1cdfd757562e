"""The people who use the loopback Telegram, and what they see."""

import asyncio
import re
import time
from dataclasses import dataclass, field

BOT = {"id": 7000000001, "is_bot": True, "first_name": "Matinee", "username": "matinee_test_bot"}
PATIENCE = 60  # Seconds. Only a failing test waits this long.


async def eventually(condition, seconds=PATIENCE):
    """Wait for a condition to hold, and give its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.005)
    return value


@dataclass(frozen=True)
class SentMessage:
    """A message from the bot, or an edit of one."""

    id: int
    text: str  # As it is shown.
    html: str
    buttons: list  # Telegram's own: "text", with "callback_data" or "url".
    asks_location: bool
    file: tuple | None  # Its name and content.
    poll: list
    edited: bool
    previews_links: bool
    topic: int
    at: float = field(default_factory=time.monotonic)

    @classmethod
    def of(cls, call, message_id, edited):
        markup = call.get("reply_markup", {})
        return cls(
            message_id,
            call["shown"],
            call.get("text") or call.get("caption") or "",
            [key for row in markup.get("inline_keyboard", ()) for key in row],
            any(key.get("request_location") for row in markup.get("keyboard", ()) for key in row),
            call.get("photo") or call.get("document"),
            [option["text"] for option in call.get("options", ())],
            edited,
            "text" in call and not call.get("link_preview_options", {}).get("is_disabled"),
            call.get("message_thread_id", 0),
        )

    @property
    def labels(self):
        return [button["text"] for button in self.buttons]

    def button(self, label):
        """The button with this label, or else the first whose label contains it."""
        exact = [button for button in self.buttons if button["text"] == label]
        return next(iter(exact or [button for button in self.buttons if label in button["text"]]), None)

    def poll_state(self):
        options = [{"persistent_id": str(n), "text": text, "voter_count": 0} for n, text in enumerate(self.poll)]
        flags = {"is_closed": False, "is_anonymous": False, "allows_multiple_answers": False, "allows_revoting": True}
        poll = {"id": str(self.id), "question": self.text, "options": options, "total_voter_count": 0}
        return poll | flags | {"type": "regular", "members_only": False}


class Chat:
    def __init__(self, chat_id, kind):
        self.id, self.type, self.blocked = chat_id, kind, False
        self.open_topics = {0}  # 0 is General.
        self.history = []  # Every message and edit from the bot, in order.
        self.messages = {}  # Each as it stands now, by id.
        self.read = 0  # How much of the history `reply` has given out.
        self._grown = asyncio.Event()

    def show(self, message):
        self.history.append(message)
        self.messages[message.id] = message
        self._grown.set()

    def envelope(self, message_id, sender, topic=0):
        chat = {"id": self.id, "type": self.type}
        in_topic = {"message_thread_id": topic, "is_topic_message": True} if topic else {}
        return {"message_id": message_id, "date": int(time.time()), "chat": chat, "from": sender} | in_topic

    async def reply(self, containing="", seconds=PATIENCE):
        """The next unread message or edit; with `containing`, the next that has those words."""
        try:
            async with asyncio.timeout(seconds):
                while True:
                    while self.read < len(self.history):
                        self.read += 1
                        if containing in self.history[self.read - 1].text:
                            return self.history[self.read - 1]
                    self._grown.clear()
                    await self._grown.wait()
        except TimeoutError:
            raise AssertionError(
                f"no reply with {containing!r}, after {[one.text for one in self.history[-6:]]}"
            ) from None


class TelegramUser:
    """Each action returns its update. `reply` waits for what the bot says next."""

    def __init__(self, telegram, user, chat, topic=0):
        self.telegram, self.user, self.chat, self.topic = telegram, user, chat, topic
        self.id = user["id"]
        self._last_id = None

    def inside(self, group, topic=0):
        return TelegramUser(self.telegram, self.user, group, topic)

    @property
    def texts(self):
        return [message.text for message in self.chat.history]

    async def reply(self, containing="", seconds=PATIENCE):
        return await self.chat.reply(containing, seconds)

    async def ask(self, text, containing=""):
        """Say something and give the answer, passing over anything unread."""
        self.chat.read = len(self.chat.history)
        await self.say(text)
        return await self.reply(containing)

    async def say(self, text, **fields):
        return self._send(_text(text) | fields)

    async def forward(self, text):
        return await self.say(text, forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "A friend"})

    async def edit(self, text):
        return self._edit(_text(text))

    async def share_location(self, lat, lon, *, live=False):
        return self._send({"location": {"latitude": lat, "longitude": lon} | ({"live_period": 900} if live else {})})

    async def move(self, lat, lon):
        """A step of the live location that was just shared."""
        return self._edit({"location": {"latitude": lat, "longitude": lon, "live_period": 900}})

    async def send_document(self, name, content, **fields):
        file_id = f"file{self.telegram.next_id()}"
        self.telegram.files[file_id] = content
        document = {"file_id": file_id, "file_unique_id": file_id, "file_name": name, "file_size": len(content)}
        return self._send({"document": document | fields})

    async def send_sticker(self):
        sticker = {"file_id": "s", "file_unique_id": "s", "type": "regular", "width": 512, "height": 512}
        return self._send({"sticker": sticker | {"is_animated": False, "is_video": False}})

    async def press(self, label, message=None):
        """Press a button of `message`, or of the newest one that has it. A link to the bot starts it in private."""
        candidates = [message] if message else reversed(self.chat.messages.values())
        message = next((candidate for candidate in candidates if candidate.button(label)), None)
        assert message, f"no button {label!r} in {[one.labels for one in self.chat.messages.values()]}"
        button = message.button(label)
        if "url" not in button:
            return await self.tap(button["callback_data"], message.id)
        link = re.fullmatch(rf"https://t\.me/{BOT['username']}\?start=(.+)", button["url"])
        assert link, f"{label!r} leaves Telegram for {button['url']}"
        return await self.inside(self.telegram.chats[self.id]).say(f"/start {link[1]}")

    async def tap(self, data, message_id=1):
        """Send any button data, stale or forged."""
        tap_id = str(self.telegram.next_id())
        self.telegram.taps[tap_id] = False
        tap = {"id": tap_id, "from": self.user, "chat_instance": "1", "data": data}
        return self.telegram.push(
            {"callback_query": tap | {"message": self.chat.envelope(message_id, BOT, self.topic)}}
        )

    async def vote(self, index, message=None):
        """Choose an option, counted from 0, in `message` or the newest poll."""
        message = message or next(one for one in reversed(self.chat.history) if one.poll)
        vote = {"poll_id": str(message.id), "option_ids": [index], "option_persistent_ids": [str(index)]}
        return self.telegram.push({"poll_answer": vote | {"user": self.user}})

    async def block(self, blocked=True):
        self.chat.blocked = blocked
        return await self.change_bot_status(*(("member", "kicked") if blocked else ("kicked", "member")))

    async def change_bot_status(self, old, new):
        states = [{"status": status, "user": BOT, "until_date": 0} for status in (old, new)]
        change = {"old_chat_member": states[0], "new_chat_member": states[1]}
        envelope = self.chat.envelope(0, self.user)
        return self.telegram.push({"my_chat_member": {key: envelope[key] for key in ("chat", "from", "date")} | change})

    def _send(self, content):
        self._last_id = self.telegram.next_id()
        return self.telegram.push({"message": self.chat.envelope(self._last_id, self.user, self.topic) | content})

    def _edit(self, content):
        message = self.chat.envelope(self._last_id, self.user, self.topic) | content | {"edit_date": int(time.time())}
        return self.telegram.push({"edited_message": message})


def _text(text):
    command = re.match(r"/\w+(@\w+)?", text)
    entities = {"entities": [{"type": "bot_command", "offset": 0, "length": command.end()}]} if command else {}
    return {"text": text} | entities
