"""A loopback Telegram, which refuses any call that breaks the Bot API's rules.

    async with Telegram() as telegram, in_process(telegram, open_app):  # Or `running(telegram)`: see serving.py.
        ana = telegram.person("Ana")
        picks = await ana.ask("something funny near Angel")
        await ana.press("More")
        assert "leave by" in (await ana.reply()).text

Leaving the block fails the test if the bot broke a rule, unless `strict=False`.
"""

import asyncio
import itertools
import time
from collections import defaultdict, deque
from contextlib import AsyncExitStack, suppress

import aiohttp
from aiohttp import web

from tests.support.bot_api import Refusal, check, require
from tests.support.serve import serve
from tests.support.telegram_people import BOT, Chat, SentMessage, TelegramUser, eventually

TOKEN = f"{BOT['id']}:AAHloopback-token_0123456789abcdefghi"
NOT_MODIFIED = "message is not modified: specified new message content and reply markup are exactly the same"


class Telegram:
    def __init__(self, *, delay=0.0, limits=False, strict=True):
        self.delay = delay  # Seconds that each call takes, there and back.
        self.limits = limits  # Whether to enforce the sending rates.
        self.strict = strict
        self.interfere = lambda method, call: None  # Runs before each call, and may raise a Refusal.
        self.broken = []  # The rules that the bot broke.
        self.calls = defaultdict(int)
        self.conflicts = 0  # How often two pollers met.
        self.chats, self.files, self.taps = {}, {}, {}  # `taps` says whether each was answered.
        self.pending = deque()  # The updates that the bot has not confirmed.
        self.menu, self.group_menu, self.webhook = {}, {}, None
        self._ids = itertools.count(1000)
        self._wanted = None
        self._news = asyncio.Event()
        self._poller = None
        self._sent = deque(maxlen=30)
        self._last_error = None

    @property
    def environment(self):
        """The settings that aim a bot here, with pacing and abuse limits off."""
        return {
            "MATINEE_TELEGRAM_TOKEN": TOKEN,
            "MATINEE_TELEGRAM_URL": self.url,
            "MATINEE_SEND_PACING": str(int(self.limits)),
            "MATINEE_MESSAGES_PER_MINUTE": "0",
            "MATINEE_UPLOADS_PER_HOUR": "0",
            "MATINEE_METRICS_PORT": "0",
        }

    def person(self, name="Ana"):
        """Somebody new, in their private chat."""
        user = {"id": 5_000_000_000 + self.next_id(), "is_bot": False, "first_name": name}
        return TelegramUser(self, user, self._open_chat(user["id"], "private"))

    def group(self):
        """A new group; `person.inside(group)` speaks in it."""
        return self._open_chat(-self.next_id(), "group")

    def upgrade(self, group):
        """Make a group a supergroup, under a new id."""
        old, group.id, group.type = group.id, -(10**12) - self.next_id(), "supergroup"
        self.chats[group.id] = group
        return old

    def next_id(self):
        return next(self._ids)

    def push(self, update):
        """Queue an update. One that has its `update_id` already is thereby delivered again."""
        update = {"update_id": self.next_id()} | update
        if not self._wanted or set(update) & self._wanted:
            self.pending.append(update)
            self._news.set()
        return update

    async def confirmed(self):
        await eventually(lambda: not self.pending)

    async def __aenter__(self):
        app = web.Application(client_max_size=60 * 2**20)
        app.add_routes([web.post("/bot{token}/{method}", self._call), web.get("/file/bot{token}/{id}", self._download)])
        self._stack = AsyncExitStack()
        self.url = await self._stack.enter_async_context(serve(app))
        self._session = await self._stack.enter_async_context(aiohttp.ClientSession())
        self._stack.callback(asyncio.create_task(self._post_to_webhook()).cancel)
        return self

    async def __aexit__(self, kind, *_):
        await self._stack.aclose()
        assert not (self.strict and self.broken), f"the bot broke Telegram's rules: {self.broken}"

    def _open_chat(self, chat_id, kind):
        self.chats[chat_id] = Chat(chat_id, kind)
        return self.chats[chat_id]

    async def _call(self, request):
        method = request.match_info["method"]
        form = {
            name: (value.filename, value.file.read()) if isinstance(value, web.FileField) else value
            for name, value in (await request.post()).items()
        }
        await asyncio.sleep(self.delay / 2)
        try:
            if request.match_info["token"] != TOKEN:
                raise Refusal(401, "Unauthorized")
            try:
                call = check(method, form)
            except Refusal as refusal:
                self.broken.append(f"{method}: {refusal.description}")
                raise
            self.calls[method] += 1
            self.interfere(method, call)
            result = await self._get_updates(call) if method == "getUpdates" else self._act(method, call)
            status, body = 200, {"ok": True, "result": result}
        except Refusal as refusal:
            status, body = refusal.status, {"ok": False, "error_code": refusal.status, "description": str(refusal)}
            body |= {"parameters": refusal.parameters} if refusal.parameters else {}
        await asyncio.sleep(self.delay / 2)
        return web.json_response(body, status=status)

    async def _download(self, request):
        if request.match_info["token"] != TOKEN:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["id"]])

    async def _get_updates(self, call):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        self._wanted = set(call.get("allowed_updates", self._wanted or ()))
        while self.pending and self.pending[0]["update_id"] < call.get("offset", 0):
            self.pending.popleft()
        self._poller = me = object()
        self._news.set()
        await asyncio.sleep(0)
        with suppress(TimeoutError):
            async with asyncio.timeout(call.get("timeout", 0)):
                while not self.pending and self._poller is me:
                    self._news.clear()
                    await self._news.wait()
        if self._poller is not me:
            self.conflicts += 1
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        return list(itertools.islice(self.pending, call.get("limit", 100)))

    async def _post_to_webhook(self):
        while True:
            await asyncio.sleep(0.01)
            with suppress(aiohttp.ClientError):
                while self.webhook and self.pending:
                    headers = {"X-Telegram-Bot-Api-Secret-Token": self.webhook.get("secret_token", "")}
                    self._last_error = int(time.time())
                    async with self._session.post(self.webhook["url"], json=self.pending[0], headers=headers) as answer:
                        answer.raise_for_status()
                    self.pending.popleft()
                    self._last_error = None

    def _act(self, method, call):
        match method:
            case "getMe":
                return BOT
            case "setWebhook":
                self.webhook = call
            case "deleteWebhook":
                self.webhook = None
            case "getWebhookInfo":
                info = {"url": (self.webhook or {}).get("url", ""), "pending_update_count": len(self.pending)}
                return info | {"has_custom_certificate": False, "last_error_date": self._last_error}
            case "setMyCommands":
                menu = self.group_menu if call.get("scope") == {"type": "all_group_chats"} else self.menu
                menu.clear()
                menu |= {entry["command"]: entry["description"] for entry in call["commands"]}
            case "getFile":
                require(call["file_id"] in self.files, "invalid file_id")
                require(len(self.files[call["file_id"]]) <= 20 * 2**20, "file is too big")
                return {"file_id": call["file_id"], "file_unique_id": "u", "file_path": call["file_id"]}
            case "answerCallbackQuery":
                require(self.taps.get(call["callback_query_id"]) is False, "query is too old or query ID is invalid")
                self.taps[call["callback_query_id"]] = True
            case _:
                return self._show(method, call)
        return True

    def _show(self, method, call):
        chat = self.chats.get(call["chat_id"])
        require(chat, "chat not found")
        if chat.id != call["chat_id"]:
            raise Refusal(400, "Bad Request: group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.id)
        if chat.blocked:
            raise Refusal(403, "Forbidden: bot was blocked by the user")
        if self.limits:
            self._check_rate(chat)
        message = SentMessage.of(call, call.get("message_id") or self.next_id(), edited=method == "editMessageText")
        require(message.edited or message.topic in chat.open_topics, "TOPIC_CLOSED")
        if message.edited:
            old = chat.messages.get(message.id)
            require(old, "message to edit not found")
            require(not (old.file or old.poll), "there is no text in the message to edit")
            require((old.html, old.buttons) != (message.html, message.buttons), NOT_MODIFIED)
        chat.show(message)
        self._sent.append(message.at)
        result = chat.envelope(message.id, BOT)
        if message.poll:
            assert call["is_anonymous"] in (False, "false"), "Telegram does not say who voted in an anonymous poll"
            return result | {"poll": message.poll_state()}
        return result | {"text": message.text}

    def _check_rate(self, chat):
        now = time.monotonic()
        times = [message.at for message in chat.history[-20:]]
        windows = [(self._sent, 30, 1), (times, 4, 1), (times, 8, 4), *([(times, 20, 60)] if chat.id < 0 else [])]
        for sent, most, seconds in windows:
            if len(sent) >= most and now - sent[-most] < seconds:
                self.broken.append(f"more than {most} messages in {seconds} s")
                raise Refusal(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)
