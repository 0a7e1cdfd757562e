from collections import defaultdict

from hypothesis import given
from hypothesis import strategies as st

from bot.runtime.send_limits import SendLimiter


def send_all(chats):
    """The times at which each message goes, if each goes as soon as it may."""
    send_limiter, now, ready, times = SendLimiter(), 0.0, defaultdict(float), []
    for chat in chats:
        now = max(now, ready[chat])
        now += send_limiter.wait(now, alert=False)
        send_limiter.begin()
        ready[chat] = send_limiter.end(chat, now)
        times.append(now)
    return times


def at_most(count, seconds, times):
    return all(later - earlier >= seconds - 1e-9 for earlier, later in zip(times, times[count:], strict=False))


@given(st.lists(st.lists(st.integers(-2, 60), max_size=40).map(lambda chats: chats * 3), max_size=5))
def test_no_order_of_messages_breaks_a_limit(bursts):
    chats = [chat for burst in bursts for chat in burst]
    times = send_all(chats)

    assert at_most(30, 1, times)
    for chat in set(chats):
        own = [time for time, to in zip(times, chats, strict=True) if to == chat]
        assert at_most(3, 1, own)
        assert at_most(10, 8, own)


def test_a_short_burst_passes_then_one_a_second_and_a_group_gets_twenty_a_minute():
    assert send_all([1] * 5) == [0, 0, 0, 1, 2]
    assert send_all([-1] * 21)[19:] == [17, 60]


def test_alerts_leave_room_for_answers_and_count_until_a_second_after_they_land():
    send_limiter = SendLimiter()
    for _ in range(25):
        send_limiter.begin()
    assert (send_limiter.wait(5.0, alert=True), send_limiter.wait(5.0, alert=False)) == (1, 0)

    for chat in range(25):
        send_limiter.end(chat, 5.0)
    assert [send_limiter.wait(now, alert=True) for now in (5.5, 6.0)] == [0.5, 0]
