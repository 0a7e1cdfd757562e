"""An age limit or an access need stays until its owner withdraws it in words."""

import pytest

from tests.support.groups import GroupChat

FAR = "within 60 min"
PG = 5


@pytest.fixture
def group(london):
    return GroupChat(london, 2)


async def find(group):
    await group.host.press("Find showings")
    return await group.highest_age()


@pytest.mark.parametrize("way", ["change", "edit", "home", "next morning"])
async def test_a_new_answer_keeps_the_needs_of_the_last(london, group, way):
    ben = group.members[1]
    await ben.save_home("Hackney")
    await group.host.say("/tonight sunday")
    await group.join(ben, "from Islington with my 6 year old, wheelchair")
    if way == "next morning":
        await london.skip_to("09:00")
    if way != "edit":
        await ben.press("Change that")
    said = await {"edit": ben.edit, "home": lambda _: ben.press("Home")}.get(way, ben.say)("from Hackney")
    assert "from Hackney" in said
    assert "suitable for age 6 · wheelchair" in said


async def test_a_need_stated_in_the_group_outlasts_another_tonight_until_its_owner_withdraws_it(group):
    ana, ben = group.members
    await group.gather(f"Islington, {FAR}", f"Hackney, {FAR}", asking="/tonight tomorrow with our 6 year old")
    for words in ("sunday after 5", "sunday, the kids aren't coming"):
        assert "suitable for age 6" in await ben.inside(group.chat).say(f"/tonight {words}")
        assert await find(group) <= PG
    await ana.say("the kids aren't coming")
    assert "suitable" not in await group.host.say("/tonight sunday after 8")
    assert await find(group) > PG


@pytest.mark.parametrize("meanwhile", [[], ["thanks"], ["something funny tonight"]])
async def test_a_later_private_message_sets_a_limit_for_the_group(group, meanwhile):
    ben = group.members[1]
    await group.gather(f"Islington, {FAR}", f"Hackney, {FAR}", asking="/tonight tomorrow after 4")
    assert await group.highest_age() > PG
    for words in meanwhile:
        await ben.say(words)
    assert "suitable for age 6" in await ben.say("oh and I am bringing my 6 year old")
    assert "that poll is off" in group.host.news()
    await ben.say("a horror on monday, the kids aren't coming")
    await group.host.say("/tonight tomorrow after 4")
    assert await find(group) <= PG
    assert "age 6" not in group.transcript


async def test_a_poll_is_not_settled_on_what_a_new_setting_rules_out(group):
    await group.gather(f"Islington, {FAR}", f"Hackney, {FAR}", asking="/tonight Nosferatu tomorrow")
    await group.members[1].tap("set:age_limit:Up to PG:on")
    await group.vote(0, 0)
    assert "no longer suits everyone" in await group.vote(1, 0)


async def test_an_offer_from_before_a_need_does_not_drop_it(london):
    ana = london.person()
    offers = await ana.say("near Hackney, walking, within 2 minutes")
    await ana.say("with my 6 year old, near Zzyzx")
    assert "suitable for age 6" in await ana.press("Up to", offers[-1])


async def test_more_never_runs_on_into_films_for_adults(london):
    ana, offered = london.person(), []
    heard = await ana.say("near Soho with my 5 year old")
    while "More" in heard.labels:
        offered.append(heard.text)
        heard = await ana.press("More")
    assert offered
    assert not any(words in text for text in offered for words in ("Also on", "Rear Window", "Hiroshima"))
