import asyncio
from datetime import UTC, datetime, timedelta

from bot.messages.event import FIRST_LOCAL_ID, LOCAL_USER, Event, Trigger
from bot.messages.outcome import deferred
from bot.messages.reply import Button, File, Reply
from bot.runtime.intake import release_jobs
from bot.store.queues import chats, inbox, jobs, leases, outbox
from engine.domain.place import Point

NOW = datetime(2027, 1, 8, 19, tzinfo=UTC)


def said(chat_id, text):
    return deferred(inbox.add, Event(Trigger.TEXT, chat_id, chat_id, text=text))


def job(key, chat_id=1, minutes=0, kind="remind"):
    due = NOW + timedelta(minutes=minutes)
    return deferred(jobs.schedule, key=key, kind=kind, chat_id=chat_id, user_id=chat_id, due=due, payload=key)


async def claim(database, worker="a", in_hand=()):
    await database.transact(leases.hold, f"worker:{worker}", worker, 60)
    return await database.transact(inbox.claim, worker, in_hand, 10)


def texts(claims):
    return [claim.event.text for claim in claims]


async def test_an_event_and_a_reply_come_back_as_they_went_in(database):
    event = Event(Trigger.POLL, -5, 6, "n", "é🎬", "Ana", True, 9, True, True, Point(1.5, -2.5), votes=(1, 0))
    reply = Reply("<b>x</b>", ((Button("a", "b:c"),),), edits=3, file=File("a.png", b"\0\xff"), poll=("y",), alert=True)
    upload = inbox.Upload("id", "ratings.csv", 12)
    await database.write(deferred(inbox.add, event, upload), deferred(outbox.add, [reply], chat_id=-5))

    assert [(one.event, one.upload) for one in await claim(database)] == [(event, upload)]
    assert [queued.reply for queued in await database.read(outbox.next_replies, [], 9)] == [reply]


async def test_a_chat_waits_for_its_turn_in_hand_while_other_chats_go_on(database):
    await database.write(said(1, "first"), said(1, "second"))
    [first] = await claim(database, "a")
    await database.write(said(2, "other"))

    assert texts(await claim(database, "b")) == ["other"]
    assert await claim(database, "a", in_hand=[first.id]) == []
    assert [await database.transact(inbox.finish, first.id) for _ in range(2)] == [1, None]
    assert texts(await claim(database, "a")) == ["second"]


async def test_the_chats_of_a_worker_whose_lease_ran_out_are_taken_over(database):
    await database.write(said(1, "hello"))
    await claim(database, "a")
    assert await claim(database, "b") == []

    await database.transact(leases.hold, "worker:a", "a", -1)

    assert [(one.event.text, one.number) for one in await claim(database, "b")] == [("hello", 2)]


async def test_rows_that_workers_keep_dying_with_are_taken_one_at_a_time(database):
    await database.write(said(1, "deadly"), said(2, "innocent"))
    for _ in range(inbox.SUSPECT_CLAIMS):
        assert len(await claim(database)) == 2
    await database.write(said(3, "new"))

    taken = await claim(database)
    assert sorted(texts(taken)) == ["deadly", "new"]
    assert await claim(database, in_hand=[one.id for one in taken]) == []


async def test_a_lease_has_one_holder_until_it_is_released(database):
    assert [await database.transact(leases.hold, "x", holder, 60) for holder in "aba"] == [True, False, True]
    await database.transact(leases.release, "a")
    assert await database.transact(leases.hold, "x", "b", 60)


async def test_a_due_job_enters_the_inbox_once_and_behind_its_chat(database):
    await database.write(said(1, "hello"), job("due"), job("later", minutes=5), job("other", chat_id=2))

    assert sum(await asyncio.gather(*(database.transact(release_jobs, NOW) for _ in range(3)))) == 2
    hello, other = await claim(database)
    await database.transact(inbox.finish, hello.id)
    [due] = await claim(database, in_hand=[other.id])
    assert due.event == Event(Trigger.JOB, 1, 1, "remind", "due")


async def test_a_job_is_replaced_by_its_key_and_can_be_cancelled(database):
    await database.write(job("moved"), job("moved", minutes=5), job("a"), job("c"))
    await database.write(deferred(jobs.cancel, "c"))

    assert [due.key for due in await database.read(jobs.due_jobs, NOW, local=False)] == ["a"]


async def test_the_terminal_and_telegram_each_get_their_own_jobs(database):
    await database.write(job("mine", LOCAL_USER), job("played", -FIRST_LOCAL_ID), job("theirs", -(2**52) + 1))

    assert [due.key for due in await database.read(jobs.due_jobs, NOW, local=True)] == ["mine", "played"]
    assert [due.key for due in await database.read(jobs.due_jobs, NOW, local=False)] == ["theirs"]


async def test_the_jobs_of_a_blocked_chat_wait(database):
    await database.write(job("due"), deferred(chats.block, 1, NOW))
    assert await database.transact(release_jobs, NOW) == 0
    await database.write(deferred(chats.unblock, 1))
    assert await database.transact(release_jobs, NOW) == 1


async def test_answers_go_before_alerts_and_one_to_a_chat(database):
    replies = [Reply("alert", chat_id=1, alert=True), Reply("first"), Reply("second"), Reply("busy", chat_id=3)]
    await database.write(deferred(outbox.add, replies, chat_id=2))

    assert [queued.reply.html for queued in await database.read(outbox.next_replies, [3], 9)] == ["first", "alert"]


async def test_a_group_takes_its_rows_along_when_it_moves(database):
    await database.write(said(-1, "hello"), job("due", -1), deferred(chats.move_chat, -1, -100))
    await database.write(deferred(chats.move_chat, -1, -100))  # Telegram says so twice.

    assert [one.event.chat_id for one in await claim(database)] == [-100]
    assert [due.event.chat_id for due in await database.read(jobs.due_jobs, NOW, local=False)] == [-100]
