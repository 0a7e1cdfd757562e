"""No button, however old or made up, may crash a turn. `serving` fails on any apology."""

import random

from bot.messages.event import Trigger
from bot.messages.reply import MAX_BUTTON_DATA_BYTES
from bot.runtime import router

NAMES = sorted({name for _, trigger, name in router._HANDLERS if trigger is Trigger.BUTTON})
ODD = [
    "",
    "0",
    "1",
    "-1",
    "4.5",
    "99999999999999",
    "nan",
    "²",
    "٣",
    "<b>",
    "&",
    "'",
    "🎬",
    " ",
    "on",
    "home",
    "overall",
]
LINES = [
    "Old Town",
    "Whiplash 4",
    "gym",
    "Orbit",
    "<i>",
    "/tonight",
    "/watchlist",
    "/settings",
    "/rate dune",
    "/forget",
]
STEPS = 300


async def test_old_and_forged_buttons_never_crash_in_private_or_in_a_group(any_city):
    bot, chance, chat = any_city, random.Random(6), any_city.telegram.group()
    ana, ben = bot.person(), bot.person("Ben")
    await ana.go_to(f"near {bot.city.here} after 9pm")
    await ana.inside(chat).say("/tonight")
    for one in (ana, ben):
        await one.inside(chat).press("Join")
        await one.say(bot.city.here)
    await ana.inside(chat).press("Find showings")
    for command in ("/settings", "/settings travel", "/rate dune 3", "/watchlist Whiplash", "/connect a.bsky.social"):
        await ana.say(command)

    for step in range(STEPS):
        shown = [button for place in (ana.chat, chat) for message in place.history for button in message.buttons]
        real = chance.choice([button["callback_data"] for button in shown if "callback_data" in button]).split(":")
        pieces = [*ODD, *(piece for button in shown for piece in button.get("callback_data", "").split(":")[1:])]
        mutated = [real[0], *(chance.choice([piece, chance.choice(ODD), chance.choice(pieces)]) for piece in real[1:])]
        made_up = [NAMES[step // 3 % len(NAMES)], *chance.choices(pieces, k=chance.randrange(4))]
        data = ":".join([real, mutated, made_up][step % 3]).encode()[:MAX_BUTTON_DATA_BYTES].decode(errors="ignore")
        who = chance.choice([ana, ana, ana, ben, ana.inside(chat)])
        await who.person.tap(data)
        if chance.random() < 0.2:
            await who.person.say(chance.choice(LINES))
        if step % 10 == 9:
            await bot.wait(minutes=chance.choice([0, 0, 0, 70]))
    assert all(bot.telegram.taps.values())
    assert len(ana.chat.history) > STEPS / 3
