"""Telegram's sending limits, as waits. Times are seconds on any steady clock."""

from collections import OrderedDict, deque
from dataclasses import dataclass, field

OVERALL, OVERALL_SECONDS = 30, 1.1  # The windows are a little long, as the network can bunch messages together.
GROUP, GROUP_SECONDS = 20, 61.0
CHAT_BURST, CHAT_SECONDS = 3, 1.0  # One a second, though a short burst passes.
KEPT_FOR_ANSWERS = 5  # Of each overall window, so that an answer never queues behind a wave of alerts.


@dataclass(slots=True)
class _Chat:
    paid_until: float  # When its messages so far would have ended, at one a second.
    sent: deque[float] = field(default_factory=lambda: deque(maxlen=GROUP))


class Pacer:
    def __init__(self) -> None:
        self._sent: deque[float] = deque(maxlen=OVERALL)
        self._chats: OrderedDict[int, _Chat] = OrderedDict()

    def wait(self, now: float, *, alert: bool) -> float:
        """Seconds until the overall limit has room."""
        allowed = OVERALL - KEPT_FOR_ANSWERS if alert else OVERALL
        return max(0.0, self._sent[-allowed] + OVERALL_SECONDS - now) if len(self._sent) >= allowed else 0.0

    def book(self, chat_id: int, now: float) -> float:
        """Count a message that goes now, and give the time from which its chat may have another."""
        self._sent.append(now)
        chat = self._chats.pop(chat_id, None) or _Chat(now)
        chat.paid_until = max(chat.paid_until, now) + CHAT_SECONDS
        chat.sent.append(now)
        self._chats[chat_id] = chat
        while next(iter(self._chats.values())).sent[-1] < now - GROUP_SECONDS:
            self._chats.popitem(last=False)
        ready = chat.paid_until - (CHAT_BURST - 1) * CHAT_SECONDS
        return max(ready, chat.sent[0] + GROUP_SECONDS) if chat_id < 0 and len(chat.sent) == GROUP else ready
