"""A question that waits for a line must not swallow a new request."""

import pytest


@pytest.mark.parametrize(
    "button", ["rate-what:", "connect:", "cinemas:favourite", "save-place:home", "save-place:", "reaction"]
)
async def test_a_new_request_is_answered_whatever_was_asked(bot, button):
    ana = bot.person()
    if button == "reaction":
        showing, _ = await ana.go_to(f"near {bot.city.here}")
        button = f"react:{showing.id}"
    requests = {
        f"something funny near {bot.city.here} after 8": "leave by",
        f"comedy in {bot.city.here} tomorrow": "leave by",
        "never mind": "All right",
        "anything on tomorrow?": "leave by",
        f"where is {bot.city.film} on tomorrow?": bot.city.film,
    }
    for request, expected in requests.items():
        await ana.tap(button)
        assert expected in await ana.say(request), request
    assert not await ana.stored("reactions")
    preferences = (await ana.stored("people"))[0]["preferences"]
    assert not (preferences.places or preferences.favourite_cinemas or preferences.accounts)


async def test_a_command_ends_the_question(bot):
    ana = bot.person()
    await ana.tap("save-place:home")
    await ana.say("/privacy")
    assert "leave by" in await ana.say("Old Town")
    assert "Places: not set" in await ana.say("/settings")
