"""Telegram's sending limits, as waits. Times are seconds on any steady clock.

A message counts from when it sets off until a window after Telegram has answered. However the network bunches
messages together, they cannot then arrive faster than a limit allows.
"""

from collections import OrderedDict, deque
from dataclasses import dataclass, field

OVERALL, OVERALL_SECONDS = 30, 1.0
GROUP, GROUP_SECONDS = 20, 60.0
CHAT_BURST, CHAT_SECONDS = 3, 1.0  # One a second, though a short burst passes.
KEPT_FOR_ANSWERS = 5  # Of the overall limit, so that an answer never queues behind a wave of alerts.


@dataclass(slots=True)
class _Chat:
    paid_until: float  # When its messages so far would have ended, at one a second.
    sent: deque[float] = field(default_factory=lambda: deque(maxlen=GROUP))


class SendLimiter:
    def __init__(self) -> None:
        self._in_flight = 0
        self._sent: deque[float] = deque(maxlen=OVERALL)
        self._chats: OrderedDict[int, _Chat] = OrderedDict()

    def wait(self, now: float, *, alert: bool) -> float:
        """The least time, in seconds, until the overall limit has room."""
        room = OVERALL - self._in_flight - (KEPT_FOR_ANSWERS if alert else 0)
        if room <= 0:
            return OVERALL_SECONDS
        return max(0.0, self._sent[-room] + OVERALL_SECONDS - now) if len(self._sent) >= room else 0.0

    def begin(self) -> None:
        self._in_flight += 1

    def end(self, chat_id: int, now: float) -> float:
        """Note that a message's call is over, and give the time from which its chat may have another."""
        self._in_flight -= 1
        self._sent.append(now)
        chat = self._chats.pop(chat_id, None) or _Chat(now)
        chat.paid_until = max(chat.paid_until, now) + CHAT_SECONDS
        chat.sent.append(now)
        self._chats[chat_id] = chat
        while next(iter(self._chats.values())).sent[-1] < now - GROUP_SECONDS:
            self._chats.popitem(last=False)
        ready = chat.paid_until - (CHAT_BURST - 1) * CHAT_SECONDS
        return max(ready, chat.sent[0] + GROUP_SECONDS) if chat_id < 0 and len(chat.sent) == GROUP else ready
