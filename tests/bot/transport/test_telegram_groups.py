"""Being added to a group, its menu, and its topics."""

import pytest

from bot.messages.event import Trigger
from bot.messages.outcome import Outcome
from bot.messages.reply import Button, Reply
from bot.runtime import router
from tests.support.serving import in_process
from tests.support.telegram import Telegram
from tests.support.telegram_people import eventually
from tests.support.toy_app import app_of, say

GENERAL, FILMS, CHATTER = 0, 71, 72
HINT = "Send /tonight. Not Face/tonight, /tonights or /rate."


@pytest.fixture
async def telegram():
    async def respond(event):
        match event.trigger, event.name:
            case Trigger.COMMAND, "tonight":
                return say("A film?", buttons=((Button("Find", "find"),),))
            case Trigger.BUTTON, _:
                return Outcome((Reply("Which?", poll=("Alien", "Heat")),))
            case Trigger.POLL, _:
                return say("Settled")
            case Trigger.COMMAND, "join":
                return say("In", chat_id=int(event.text)) + say("Thanks")
            case Trigger.COMMAND, "over":
                return say("Send /tonight in the group, or /tonight here.")
        return say(HINT)

    async with Telegram() as telegram, in_process(telegram, app_of(respond)):
        yield telegram


@pytest.fixture
def forum(telegram):
    telegram.upgrade(forum := telegram.group())
    forum.open_topics = {FILMS, CHATTER}
    return forum


async def test_a_group_is_greeted_once_with_a_command_that_reaches_the_bot(telegram):
    ana = telegram.person().inside(group := telegram.group())
    await ana.change_bot_status("left", "member")
    await ana.change_bot_status("member", "member")
    await ana.say("/tonight")
    await group.reply("A film?")

    assert ana.texts == ["Send /tonight@matinee_test_bot. Not Face/tonight, /tonights or /rate.", "A film?"]
    assert (await telegram.person().ask("/help")).text == HINT


async def test_a_command_to_send_in_the_group_names_the_bot_in_private_too(telegram):
    advice = await telegram.person().ask("/over")
    assert advice.text == "Send /tonight@matinee_test_bot in the group, or /tonight here."


async def test_groups_have_a_menu_of_their_own(telegram):
    await eventually(lambda: telegram.group_menu)

    assert (list(telegram.menu), list(telegram.group_menu)) == (["start"], ["tonight"])
    assert set(router.GROUP_MENU) == {"tonight", "help"}
    assert router.GROUP_MENU["tonight"] != router.MENU["tonight"]


async def test_a_night_stays_in_the_topic_that_asked_for_it(telegram, forum):
    ana = telegram.person()
    await ana.inside(forum, FILMS).ask("/tonight")
    await ana.inside(forum, CHATTER).ask("/help")
    await ana.ask(f"/join {forum.id}")
    await forum.reply("In")
    await ana.inside(forum, FILMS).press("Find")
    await forum.reply("Which?")
    await ana.inside(forum).vote(0)
    await forum.reply("Settled")

    assert [message.topic for message in forum.history] == [FILMS, CHATTER, FILMS, FILMS, FILMS]
    assert [message.topic for message in ana.chat.history] == [GENERAL]


async def test_news_follows_a_night_to_general_or_goes_there_if_its_topic_is_closed(telegram, forum):
    ana, forum.open_topics = telegram.person(), {GENERAL, FILMS}
    await ana.inside(forum, FILMS).ask("/tonight")
    forum.open_topics = {GENERAL}
    await ana.say(f"/join {forum.id}")
    await forum.reply("In")

    forum.open_topics = {GENERAL, FILMS}
    await ana.inside(forum).ask("/tonight")
    await ana.say(f"/join {forum.id}")
    await forum.reply("In")

    assert [message.topic for message in forum.history] == [FILMS, GENERAL, GENERAL, GENERAL]


async def test_a_reply_to_a_message_is_not_taken_for_a_topic(telegram):
    ana = telegram.person().inside(telegram.group())
    await ana.say("/tonight", message_thread_id=5)

    assert (await ana.reply()).topic == GENERAL
    assert telegram.calls["sendMessage"] == 1
