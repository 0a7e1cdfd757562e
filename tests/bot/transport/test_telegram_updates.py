"""What reaches the features when people act in Telegram."""

import json

import pytest
from telegram import Update, User

from bot.messages.event import Trigger
from bot.messages.outcome import Outcome
from bot.messages.reply import Button, Reply
from bot.transport.telegram.updates import read_update
from engine.domain.place import Point
from tests.support.bot_api import METHODS
from tests.support.serving import in_process
from tests.support.telegram import Telegram
from tests.support.telegram_people import BOT, eventually
from tests.support.toy_app import app_of, say


@pytest.fixture
def events():
    return []


@pytest.fixture
async def telegram(events):
    async def respond(event):
        events.append(event)
        if event.attachment:
            return say(f"{event.attachment.name}: {(await event.attachment.read()).decode()}")
        if event.name == "poll":
            return Outcome((Reply("Which <film>?", poll=("Alien", "Heat"), poll_tag="round 2"),))
        return say("ok", buttons=((Button("More", "more:2:x"), Button("Join", url="https://t.me/{bot}?start=g_1")),))

    async with Telegram() as telegram, in_process(telegram, app_of(respond)):
        yield telegram


async def test_text_commands_locations_and_stickers_become_events(telegram, events):
    ana = telegram.person("Ana")
    await ana.say("something funny")
    await ana.say("/Rate@Matinee_Test_Bot  Alien\n5")
    await ana.share_location(51.53, -0.11)
    await ana.send_sticker()
    await ana.forward("so tired")
    await eventually(lambda: len(events) == 5)

    assert [(event.trigger, event.name, event.text) for event in events] == [
        (Trigger.TEXT, "", "something funny"),
        (Trigger.COMMAND, "rate", "Alien\n5"),
        (Trigger.LOCATION, "", ""),
        (Trigger.OTHER, "", ""),
        (Trigger.TEXT, "", "so tired"),
    ]
    assert {(event.chat_id, event.user_id, event.user_name) for event in events} == {(ana.id, ana.id, "Ana")}
    assert events[2].point == Point(51.53, -0.11)
    assert [event.forwarded for event in events] == [False] * 4 + [True]


async def test_a_text_edit_is_passed_on_and_a_live_location_step_is_not(telegram, events):
    ana = telegram.person()
    await ana.share_location(51.5, -0.1, live=True)
    await ana.move(51.6, -0.1)
    await ana.say("after 7")
    await ana.edit("after 8")
    await eventually(lambda: events and events[-1].edited)

    assert [(event.text, event.edited) for event in events] == [("", False), ("after 7", False), ("after 8", True)]


async def test_a_tap_is_answered_and_names_its_message(telegram, events):
    ana = telegram.person()
    message = await ana.ask("hello")
    await ana.press("More")
    await ana.reply()

    assert (events[1].name, events[1].text, events[1].message_id) == ("more", "2:x", message.id)
    await eventually(lambda: list(telegram.taps.values()) == [True])


async def test_a_tap_whose_message_is_gone_goes_to_the_private_chat(telegram):
    ana = telegram.person()
    telegram.push({"callback_query": {"id": "too old", "from": ana.user, "chat_instance": "1"}})

    assert (await ana.reply()).text == "ok"


async def test_a_link_to_the_bot_comes_back_as_start(telegram, events):
    ana = telegram.person()
    await ana.inside(group := telegram.group()).ask("/tonight")
    await ana.inside(group).press("Join")
    await ana.reply()

    assert (events[1].name, events[1].text, events[1].in_group) == ("start", "g_1", False)


async def test_in_a_group_only_commands_for_this_bot_are_heard(telegram, events):
    ana = telegram.person().inside(telegram.group())
    await ana.say("private chatter")
    await ana.say("/tonight@other_bot")
    await ana.share_location(51.5, -0.1)
    await ana.send_document("secrets.csv", b"x")
    await ana.ask(f"/tonight@{BOT['username']} at 8")

    assert [(event.name, event.text, event.in_group) for event in events] == [("tonight", "at 8", True)]


async def test_votes_come_back_to_the_chat_of_their_poll(telegram, events):
    group = telegram.group()
    ana, ben = telegram.person().inside(group), telegram.person().inside(group)
    poll = await ana.ask("/poll")
    await ana.vote(0)
    await ben.vote(1)
    await eventually(lambda: len(events) == 3)

    assert (poll.text, poll.poll) == ("Which <film>?", ["Alien", "Heat"])
    assert (events[2].trigger, events[2].chat_id, events[2].text) == (Trigger.POLL, group.id, "round 2")
    assert [(event.user_id, event.votes) for event in events[1:]] == [(ana.id, (0,)), (ben.id, (1,))]


async def test_a_document_is_fetched_when_it_is_read(telegram):
    ana = telegram.person()
    await ana.send_document("ratings.csv", b"Alien,5")

    assert (await ana.reply()).text == "ratings.csv: Alien,5"


@pytest.mark.parametrize("declared", [21 * 2**20, 0])
async def test_a_document_past_the_limit_is_refused_in_words(telegram, declared):
    ana = telegram.person()
    await ana.send_document("big.zip", bytes(21 * 2**20), file_size=declared)

    assert "20 MB" in (await ana.reply()).text


async def test_an_unreadable_update_does_not_hold_up_the_next(telegram, events):
    ana = telegram.person()
    telegram.push({"message": {"text": "no id, date or chat"}})
    telegram.push({"message": ana.chat.envelope(1, ana.user) | {"location": "here"}})
    telegram.push({"message": ana.chat.envelope(1, ana.user | {"id": 2**70}) | {"text": "from no real id"}})
    await ana.ask("a\0b\ud83d")

    assert [event.text for event in events] == ["ab"]


async def test_the_command_menu_is_registered(telegram):
    assert await eventually(lambda: telegram.menu) == {"start": "Begin"}


@pytest.mark.parametrize(("name", "trigger"), [("text", "text"), ("edited", "text"), ("location", "location")])
def test_reads_recorded_updates(shared, name, trigger):
    raw = json.loads((shared / f"services/samples/telegram/update-{name}.json").read_text())

    event = read_update(Update.de_json(raw), User.de_json(BOT)).news

    assert (event.trigger, event.edited) == (trigger, name == "edited")


def test_the_loopback_server_asks_for_what_the_specification_does(shared):
    methods = json.loads((shared / "services/samples/telegram/bot-api.json").read_text())["methods"]
    for method, (required, optional) in METHODS.items():
        fields = methods[method].get("fields", [])
        assert required >= {field["name"] for field in fields if field["required"]}
        assert required | optional <= {field["name"] for field in fields}
