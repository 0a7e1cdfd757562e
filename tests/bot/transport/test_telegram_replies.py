"""What people see of a feature's replies, whatever Telegram makes of them."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from bot.messages.outcome import Outcome
from bot.messages.reply import Button, File, Reply
from bot.store.installation.incidents import Incident, counted_since
from bot.store.queues import outbox
from tests.support.bot_api import Refusal
from tests.support.databases import count_rows
from tests.support.serving import in_process
from tests.support.telegram import Telegram
from tests.support.telegram_people import eventually
from tests.support.toy_app import app_of

PNG = File("map.png", b"\x89PNG picture")
MORE = ((Button("More", "more"),),)


@asynccontextmanager
async def scripted(**options):
    """Gives `telegram`, and `answer(person, *replies)`, which has the bot say those to a command."""
    scripts = {}

    async def respond(event):
        return Outcome(scripts[event.text])

    async def answer(person, *replies):
        scripts[key := str(len(scripts))] = replies
        await person.say(f"/say {key}")

    async with Telegram(**options) as telegram, in_process(telegram, app_of(respond)) as telegram.served:
        yield telegram, answer


def refuse(telegram, refusals):
    """Answer the next sends with these."""

    def interfere(method, call):
        if method == "sendMessage" and refusals:
            raise refusals.pop(0)

    telegram.interfere = interfere


async def test_text_pictures_and_documents_arrive_in_order_with_no_link_preview():
    async with scripted() as (telegram, answer):
        ana, calendar = telegram.person(), File("Amélie at 8.ics", b"BEGIN:VCALENDAR")
        await answer(ana, Reply("<b>Tom &amp; Jerry</b>", MORE), Reply("Map", file=PNG), Reply("", file=calendar))
        text, picture, document = [await ana.reply() for _ in range(3)]

    assert (text.text, text.labels, text.previews_links) == ("Tom & Jerry", ["More"], False)
    assert (picture.text, picture.file, telegram.calls["sendPhoto"]) == ("Map", ("map.png", PNG.content), 1)
    assert document.file == (calendar.name, calendar.content)


async def test_an_over_long_reply_arrives_whole_with_its_buttons_last():
    lines = [f"Film number {number} 🎬" for number in range(600)]
    async with scripted() as (telegram, answer):
        ana = telegram.person()
        await answer(ana, Reply("<b>" + "\n".join(lines) + "</b>", MORE))
        await ana.reply(lines[-1])

    assert "\n".join(ana.texts).splitlines() == lines
    assert [message.labels for message in ana.chat.history] == [[], [], ["More"]]


async def test_an_edit_replaces_a_repeat_is_let_pass_and_a_failed_one_is_sent_anew():
    async with scripted() as (telegram, answer):
        ana = telegram.person()
        await answer(ana, Reply("first", MORE))
        first = await ana.reply()
        await answer(ana, Reply("second", edits=first.id), Reply("second", edits=first.id), Reply("third", edits=404))
        await ana.reply("third")

    assert [(one.text, one.edited) for one in ana.chat.history] == [
        ("first", False),
        ("second", True),
        ("third", False),
    ]


async def test_the_location_button_is_offered_only_where_it_can_be():
    async with scripted() as (telegram, answer):
        ana, group = telegram.person(), telegram.group()
        await answer(ana, Reply("Where?", asks_location=True), Reply("Or?", MORE, asks_location=True))
        await answer(ana, Reply("Where?", asks_location=True, chat_id=group.id))
        shown = [await ana.reply(), await ana.reply(), await ana.reply(), await group.reply()]

    assert [(one.asks_location, one.labels) for one in shown] == [
        (True, []),
        (False, ["More"]),
        (True, []),
        (False, []),
    ]


async def test_a_reply_that_telegram_refuses_goes_in_a_plainer_form():
    spoilt = ((Button("Book", url="javascript:alert(1)"), Button("More", "more")),)
    async with scripted(strict=False) as (telegram, answer):
        ana = telegram.person()
        await answer(ana, Reply("<b>Alien</b>", spoilt), Reply("<b>Heat & Dust", MORE))
        link, markup = await ana.reply(), await ana.reply()

    assert (link.html, link.labels) == ("<b>Alien</b>", ["More"])
    assert (markup.text, markup.labels) == ("Heat & Dust", ["More"])


async def test_a_reply_that_can_never_be_sent_is_counted_and_does_not_block_its_chat():
    async with scripted(strict=False) as (telegram, answer):
        ana = telegram.person()
        await answer(ana, Reply(""), Reply("still here"))

        assert (await ana.reply()).text == "still here"
        counted = await telegram.served.database.read(counted_since, telegram.served.clock().date())
        assert counted[Incident.UNDELIVERABLE] == 1


async def test_an_outage_delays_replies_and_keeps_their_order():
    async with scripted() as (telegram, answer):
        refuse(telegram, [Refusal(502, "Bad Gateway"), web.HTTPForbidden(text="<h1>A proxy</h1>")])
        await answer(ana := telegram.person(), Reply("one"), Reply("two"))
        await ana.reply("two")

    assert ana.texts == ["one", "two"]


async def test_a_429_is_waited_out_by_its_chat_alone():
    async with scripted() as (telegram, answer):
        ana, ben, started = telegram.person(), telegram.person(), time.monotonic()
        refuse(telegram, refusals := [Refusal(429, "Too Many Requests: retry after 2", retry_after=2)])
        await answer(ana, Reply("late"))
        await eventually(lambda: not refusals)
        await answer(ben, Reply("prompt"))
        late, prompt = await ana.reply(), await ben.reply()

    assert prompt.at < late.at
    assert late.at - started >= 2


async def test_a_429_in_two_chats_pauses_them_all():
    async with scripted() as (telegram, answer):
        started = time.monotonic()
        refuse(telegram, refusals := [Refusal(429, "Too Many Requests", retry_after=2) for _ in range(2)])
        for _ in range(2):
            await answer(telegram.person(), Reply("refused"))
        await eventually(lambda: not refusals)
        await asyncio.sleep(0.2)
        await answer(cat := telegram.person(), Reply("held"))

        assert (await cat.reply()).at - started >= 2


async def test_a_wave_of_alerts_keeps_to_the_limits_and_an_answer_overtakes_it():
    async with scripted(limits=True) as (telegram, answer):
        ana, crowd = telegram.person(), [telegram.person() for _ in range(80)]
        await answer(ana, *(Reply("news", chat_id=person.id, alert=True) for person in crowd))
        await crowd[0].reply()
        await answer(ana, *(Reply(f"answer {number}") for number in range(5)))
        first, _, last_alert = await ana.reply(), await ana.reply("answer 4"), await crowd[-1].reply()

    assert first.at < last_alert.at


@pytest.mark.parametrize("told", [True, False])
async def test_nothing_more_is_sent_to_somebody_who_blocked_the_bot_until_they_write(told):
    async with scripted() as (telegram, answer):
        ana, ben = telegram.person(), telegram.person()
        if told:
            await ana.block()
        ana.chat.blocked = True
        await answer(ben, *(Reply("news", chat_id=ana.id, alert=True) for _ in range(3)), Reply("done"))
        await ben.reply()
        while await telegram.served.database.read(count_rows, outbox.outbox):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert telegram.calls["sendMessage"] == (1 if told else 2)

        ana.chat.blocked = False
        await answer(ana, Reply("welcome back"))
        assert (await ana.reply()).text == "welcome back"


async def test_replies_follow_a_group_that_became_a_supergroup():
    async with scripted() as (telegram, answer):
        old = telegram.upgrade(group := telegram.group())
        await answer(telegram.person(), Reply("one", chat_id=old), Reply("two", chat_id=old))

        assert [(await group.reply()).text for _ in range(2)] == ["one", "two"]
