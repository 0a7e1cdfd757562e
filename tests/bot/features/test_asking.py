import re

import pytest

from bot.messages.reply import LOCATION_BUTTON_LABEL
from engine.errors import ProviderError


def films(heard):
    return re.findall(r"^\d\. (.+?)(?: · |$)", heard.text, re.MULTILINE)


def starts(heard):
    return re.findall(r"^(\d\d:\d\d) ", heard.text, re.MULTILINE)


async def test_one_message_is_enough(any_city):
    heard = await any_city.person().say(f"something funny near {any_city.city.here} after 7")
    assert len(set(films(heard))) == heard.text.count("leave by") == heard[0].html.count(">book</a>") == 3
    assert "from 19:00, within 30 min by public transport" in heard
    assert "Looking for: funny." in heard
    assert "Travel times are estimates." in heard
    assert heard.labels[:6] == ["1", "2", "3", "More", "Change mood", "Change time or place"]


async def test_every_answer_names_its_source(any_city):
    source = "made-up" if any_city.city.name == "sample" else "Screening data from Clusterflick"
    assert source in await any_city.person().say(f"near {any_city.city.here}")


async def test_a_newcomer_is_asked_only_for_the_place_and_the_request_survives_a_restart(any_city):
    ana = any_city.person()
    asked = await ana.say("no horror, after 8")
    assert "Where are you?" in asked and asked[0].asks_location
    await any_city.restart()
    heard = await ana.say(any_city.city.here)
    assert "from 20:00" in heard and "no horror" in heard and len(films(heard)) == 3


async def test_a_shared_location_serves_as_the_place(any_city):
    ana = any_city.person()
    await ana.say("/start")
    assert len(films(await ana.share_location(*any_city.city.point))) == 3


async def test_the_location_buttons_label_is_never_taken_for_a_place(bot):
    ana = bot.person()
    await ana.say("/start")
    assert "did not send a location" in await ana.say(LOCATION_BUTTON_LABEL)
    assert films(await ana.say(bot.city.here))


async def test_follow_ups_refine_the_last_request(london):
    ana = london.person()
    first = await ana.say("near Soho, walking")
    later = await ana.say("later")
    assert min(starts(later)) > max(starts(first))
    closer = await ana.say("closer")
    assert "on foot" in closer and "within 30 min" not in closer
    assert "Nosferatu" in films(await ana.say("something scary"))
    assert "Nosferatu" not in films(await ana.say("no horror"))


async def test_more_never_repeats_a_film_and_ends_with_a_way_on(bot):
    ana = bot.person()
    heard, offered = await ana.say(f"near {bot.city.here}"), []
    while films(heard):
        offered += films(heard)
        heard = await ana.press("More")
    assert len(offered) == len(set(offered)) > 3
    assert films(await ana.press(heard.labels[0])) == offered[:3]


async def test_an_edited_message_is_answered_as_it_now_reads(bot):
    ana = bot.person()
    await ana.say(f"near {bot.city.here} after 7")
    assert "from 21:00" in await ana.edit(f"near {bot.city.here} after 9")


async def test_the_place_is_gone_once_the_outing_is_over(bot):
    ana = bot.person()
    await ana.say(f"near {bot.city.here}")
    await bot.wait(hours=16)
    assert "Where are you?" in await ana.press("More")


async def test_a_parent_with_a_six_year_old_gets_family_films(london):
    ana = london.person()
    heard = await ana.say("near Islington with my 6 year old tomorrow")
    assert set(films(heard)) <= {
        "Moana 2",
        "Mufasa: The Lion King",
        "Paddington in Peru",
        "Raya and the Last Dragon",
        "Sonic the Hedgehog 3",
        "The Wild Robot",
        "Wicked",
    }
    assert len(re.findall(r"^\d\. .+ · (?:U|PG) · ", heard.text, re.MULTILINE)) == 3
    assert "suitable for" in await ana.say("/tonight")
    assert "suitable for" not in await ana.press("Without the children")


async def test_a_viewer_who_needs_captions_gets_words_on_the_screen(london):
    heard = await london.person().say("near Soho tomorrow, I'm deaf and need captions")
    assert len(re.findall(r"^\d\. .+ · (?:captions|subtitled|hard of hearing)", heard.text, re.MULTILINE)) == 3


async def test_a_suburb_late_at_night_is_offered_tomorrow(london):
    await london.skip_to("23:30")
    ana = london.person()
    heard = await ana.say("near Uxbridge")
    tomorrow = next(label for label in heard.labels if label.startswith(("Tomorrow", "Saturday")))
    assert not films(heard)
    assert len(films(await ana.press(tomorrow))) == 3


async def test_a_mood_is_shown_and_one_tap_corrects_it_or_changes_its_aim(bot):
    ana = bot.person()
    lifted = await ana.say(f"feeling so sad and miserable, near {bot.city.here}")
    matched = await ana.press("Match my mood")
    assert "You sound sad, so here's a lift" in lifted and "I'll match that" in matched
    assert films(lifted) != films(matched)
    assert "You sound" not in await ana.press("Not sad")
    await ana.press("Change mood")
    assert "You sound stressed" in await ana.press("Stressed")


async def test_choosing_to_match_a_low_mood_again_and_again_makes_it_the_default(bot):
    ana = bot.person()
    for _ in range(2):
        assert "here's a lift" in await ana.say(f"so sad today, near {bot.city.here}")
        await ana.press("Match my mood")
        await bot.wait(days=1)
    assert "I'll match that" in await ana.say(f"so sad today, near {bot.city.here}")


async def test_a_forwarded_post_is_read_for_mood_alone(bot):
    ana = bot.person()
    await ana.say(f"near {bot.city.here}")
    heard = await ana.forward("so miserable and sad, no horror could be worse, see you tomorrow at 8")
    assert "You sound" in heard and "rest of today" in heard and "Looking for" not in heard


async def test_like_names_shared_themes_and_sends_a_picture(bot):
    ana = bot.person()
    await ana.say("/like Arrival")
    heard = await ana.say(bot.city.here)
    assert heard.file[1].startswith(b"\x89PNG")
    assert "Like Arrival, it is" in heard and "Arrival" not in films(heard)


async def test_a_wish_that_cannot_be_checked_is_named(bot):
    assert "can't check this in the listings: parking" in await bot.person().say(
        f"near {bot.city.here}, somewhere with parking"
    )


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("yesterday at 8", "already passed"),
        ("near Xyzzyqq", "couldn't find “Xyzzyqq”"),
        ("/like <b>&Xyzzyqq", "“<b>&Xyzzyqq”"),
        ("near 48.85,2.35", "no cinema near"),
        ("qwfp zxcv", "didn't catch"),
        ("/nonsense", "don't know that command"),
        ("/like Xyzzyqq", "don't know a film"),
        ("😀" * 2048, "Near "),
        ("word " * 819, "didn't catch"),
    ],
    ids=lambda value: value[:20],
)
async def test_bad_input_gets_a_short_answer_and_the_bot_goes_on(bot, message, words):
    ana = bot.person()
    await ana.say(f"near {bot.city.here}")
    assert words in await ana.say(message)
    assert films(await ana.say(f"near {bot.city.here} tonight"))


async def test_a_sticker_does_not_lose_the_question_that_was_asked(bot):
    ana = bot.person()
    await ana.say("something funny")
    assert "only read words" in await ana.send_sticker()
    assert "Looking for: funny" in await ana.say(bot.city.here)


@pytest.mark.parametrize("data", ["pick:nothing", "offer:old:0", "place:x", "mood:<b>", "when:never", "nonsense", ":"])
async def test_a_stale_or_forged_button_points_to_a_fresh_start(bot, data):
    ana = bot.person()
    await ana.say(f"near {bot.city.here}")
    assert "/tonight" in await ana.tap(data)


async def test_without_listings_the_bot_says_so_and_the_rest_still_works(bot):
    def down(feed):
        raise ProviderError("the source is down")

    await bot.refresh(down)
    ana = bot.person()
    assert "can't get the cinemas' listings" in await ana.say(f"near {bot.city.here}")
    assert "Noted" in await ana.say("/rate Jaws 5")


@pytest.mark.parametrize("words", ["2", "the second one", "number two please", "I'll take the 2nd one"])
async def test_naming_a_pick_opens_its_card(bot, words):
    ana = bot.person()
    second = films(await ana.say(f"near {bot.city.here}"))[1]
    card = await ana.say(words)
    assert card.text.startswith(second) and "I'm going" in card.labels


async def test_a_number_with_a_word_of_time_is_still_a_time(bot):
    ana = bot.person()
    await ana.say(f"near {bot.city.here}")
    assert "14:30" in await ana.say("about 3")


async def test_asking_about_a_pick_without_saying_which_offers_their_cards(bot):
    ana = bot.person()
    await ana.say(f"near {bot.city.here}")
    assert "I'm going" in (await ana.press((await ana.say("book it")).labels[1])).labels


async def test_small_talk_fits_the_moment_and_is_never_taken_for_a_place(bot):
    ana = bot.person()
    await ana.say("something funny")
    for words, reply in (("ok", "tap its button"), ("thanks", "Any time"), ("never mind", "All right")):
        assert reply in await ana.say(words)
    assert "Looking for: funny" in await ana.say(bot.city.here)
    assert "Enjoy the film" in await ana.say("thanks")
    assert f"I'll look near {bot.city.here}" in await ana.say("hi")


async def test_an_unknown_place_does_not_become_a_wish_for_an_unlisted_film(bot):
    ana = bot.person()
    await ana.say("hi")
    assert "couldn't find “London”" in await ana.say("London")
    assert "Looking for" not in await ana.say(bot.city.here)


async def test_a_deaf_viewer_who_says_subtitled_is_offered_captioned_films_too(london):
    heard = await london.person().say("I'm deaf, anything subtitled in Stratford on Sunday?")
    assert re.search(r"^\d\. .+ · (?:captions|hard of hearing)", heard.text, re.MULTILINE) and "Also on" not in heard


async def test_a_card_says_which_access_needs_the_showing_meets(london):
    ana = london.person()
    await ana.say("need audio description and wheelchair space, near Camden")
    assert re.search("Access: audio description, .*wheelchair spaces", (await ana.press("1")).text)


async def test_no_warning_of_flashing_lights_is_not_passed_off_as_a_promise(bot):
    assert "not every cinema says" in await bot.person().say(f"near {bot.city.here}, no flashing lights")


async def test_a_showings_own_age_rule_is_not_passed_off_as_the_films_certificate(london):
    ana = london.person()
    assert "Sonic the Hedgehog 3 · PG, but 18+ at this showing" in await ana.say("Sonic near Islington after 11pm")
    assert "00:20 (18+)" in await ana.say("where is Sonic on?")


async def test_a_showing_after_tomorrows_midnight_is_not_taken_for_tonights(london):
    heard = await london.person().say("something funny near Islington tomorrow after 11:30pm, walking")
    assert "tomorrow night 00:05" in heard


@pytest.mark.parametrize(
    ("limit", "cause"), [("with my 6 year old", "it is rated 15"), ("under 90 minutes", "it runs for 2 h")]
)
async def test_a_named_film_that_a_limit_rules_out_says_which(london, limit, cause):
    ana = london.person()
    assert f"I left out Nosferatu: {cause}" in await ana.say(f"Nosferatu near Soho {limit}")


async def test_a_parent_who_asks_where_an_adult_film_is_on_is_told_why_not_and_can_go_alone(london):
    ana = london.person()
    await ana.say("near Soho with my 6 year old")
    assert "it is rated 15" in await ana.say("where is Nosferatu on?")
    assert "Nosferatu, for the rest of today:" in await ana.press("Without the children")


async def test_one_tap_drops_wishes_that_nothing_meets_and_keeps_the_limits(london):
    ana = london.person()
    await ana.say("a western in 70mm near Uxbridge, no horror")
    assert "Looking for: no horror." in await ana.press("Any film will do")


async def test_the_format_of_a_direct_question_does_not_outlive_it(london):
    ana = london.person()
    await ana.say("near Soho")
    await ana.say("is The Brutalist on in 70mm?")
    assert "Looking for: funny." in await ana.say("something funny")


async def test_no_lift_is_promised_when_nothing_is_on(bot):
    heard = await bot.person().say("so sad and miserable, near 48.85,2.35")
    assert "You sound sad." in heard
