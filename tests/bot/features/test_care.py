"""What a message discloses, the subjects that someone avoids for good, and a film's warnings."""

import pytest

from bot.store.people.parties import find_night
from engine.domain.request import Wishes
from engine.language.change import Change
from tests.support.groups import GroupChat

BEREAVED = Wishes(sensitive=frozenset({"grief", "death"}))
UNDO = "That subject is fine"


def offered(bot, heard):
    ids = [one["callback_data"][5:] for one in heard[-1].buttons if one.get("callback_data", "").startswith("pick:")]
    return [bot.snapshot.programme.films[bot.snapshot.browser.showing(id).film_id] for id in ids]


def strongest(bot, films, key):
    return max(bot.snapshot.recommender.models.fingerprints.of(film).strength(key) for film in films)


async def every_pick(bot, person, first):
    films, heard = [], first
    while picks := offered(bot, heard):
        films, heard = films + picks, await person.press("More")
    return films


async def test_a_disclosure_is_answered_gently_and_one_tap_undoes_it(bot, read_as):
    ana = bot.person()
    await ana.say("Old Town this weekend")
    picks = await ana.say(read_as(Change(wishes=BEREAVED)))
    assert picks.text.startswith("I'm sorry. For this outing I'll try to steer clear of grief.")
    assert strongest(bot, await every_pick(bot, ana, picks), "grief") < 0.45

    afresh = await ana.say("/tonight this weekend")
    assert afresh.text.startswith("I'm still trying to steer clear of grief.")

    undone = await ana.press(UNDO)
    assert "steer" not in undone
    assert strongest(bot, await every_pick(bot, ana, undone), "grief") > 0.6


async def test_asking_for_the_subject_lets_it_in(bot, read_as):
    ana = bot.person()
    await ana.say(read_as(Change(place="Old Town", wishes=BEREAVED)))
    assert "steer" not in await ana.say(read_as(Change(wishes=Wishes(described=frozenset({"about grief"})))))


async def test_a_disclosure_is_in_no_plan_and_is_gone_after_the_outing(bot, read_as):
    ana = bot.person()
    await ana.go_to(read_as(Change(place="Old Town", wishes=BEREAVED)))
    assert "grief" in str(await ana.stored("dialogues"))
    for table in ("plans", "people", "jobs", "associations"):
        assert "'grief'" not in str(await ana.stored(table))
    assert await ana.stored("plans")

    await bot.skip_to("04:01")
    assert not await ana.stored("dialogues")
    assert "steer" not in await ana.say("Old Town tomorrow")


async def test_a_disclosure_never_reaches_a_group(bot, read_as):
    group = GroupChat(bot, 2)
    await group.host.say(f"/tonight {read_as(Change(wishes=BEREAVED))}")
    joined = await group.join(group.members[0], read_as(Change(place="Old Town", wishes=BEREAVED)))
    assert "stays between us" in joined

    night = await bot.database.read(find_night, bot.now, chat_id=group.chat.id)
    (guest,) = await group.members[0].stored("guests")
    assert not night.request.wishes.sensitive
    assert not guest["request"].wishes.sensitive
    assert "grief" not in group.transcript
    assert "steer clear of grief" in await group.members[0].say("/tonight")


async def test_subjects_in_the_settings_are_avoided_for_good(bot):
    ana = bot.person()
    before = await every_pick(bot, ana, await ana.say("Old Town this weekend"))
    assert min(strongest(bot, before, "gore"), strongest(bot, before, "space")) > 0.7

    await ana.say("/settings avoid")
    await ana.press("Gore")
    await ana.press("Type another subject")
    assert "Avoid: Gore, clowns, space" in await ana.say("Clowns, space.")
    await bot.wait(days=1)
    after = await every_pick(bot, ana, await ana.say("Old Town this weekend"))
    assert max(strongest(bot, after, "gore"), strongest(bot, after, "space")) < 0.7

    await ana.say("/settings avoid")
    assert "Avoid: Gore, clowns\n" in await ana.press("✕ space")


@pytest.mark.parametrize("typed", ["x" * 61, ", ".join(f"thing {number}" for number in range(21))])
async def test_too_many_subjects_are_refused_whole(bot, typed):
    ana = bot.person()
    await ana.tap("subjects:")
    assert "I keep up to 20 subjects" in await ana.say(typed)
    assert "Avoid: not set" in await ana.say("/settings avoid")


async def test_a_standing_subject_holds_in_a_group_unseen(bot, read_as):
    group = GroupChat(bot, 2)
    await group.members[1].tap("set:avoided_themes:Violence:on")
    asked = Wishes(described=frozenset({"exciting"}), no_described=frozenset({"sad"}))
    await group.gather("Old Town", "Old Town", asking=f"/tonight {read_as(Change(wishes=asked))}")
    films = [bot.snapshot.programme.films[one.film_id] for one in await group.options()]
    assert strongest(bot, films, "violence") < 0.45
    assert "Looking for: exciting.\nAvoiding: sad." in group.transcript
    assert "violence" not in group.transcript.lower()


async def test_a_card_marks_its_estimate_and_keeps_spoilers_behind_a_tap(bot):
    ana = bot.person()
    card = await ana.tap(f"pick:{bot.showings('Alien')[0].id}")
    assert bot.snapshot.recommender.models.fingerprints.of(bot.film("Alien")).premise in card
    assert "My own estimate: " in card
    assert "death" not in card
    assert card[0].previews_links
    assert "death" in await ana.press("Warnings that may spoil it")
