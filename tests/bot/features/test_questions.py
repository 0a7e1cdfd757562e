"""Questions about a film, and comparisons."""

from dataclasses import replace

import pytest

from engine.domain.request import Wishes
from engine.language.change import Change, Intent, Question, Reference, Stance, Topic
from tests.support.conversations import relisted

SPOILER = "The butler did it."


def asking(*topics, about=(), at=(), intent=Intent.ASK, **fields):
    references = (Reference(Stance.ASKED, at),) if at else ()
    question = Question(topics, titles=about, **fields)
    return Change(intent=intent, question=question, references=references, wishes=Wishes(titles=frozenset(about)))


def comparing(*topics, **fields):
    return asking(*topics, intent=Intent.COMPARE, **fields)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (asking(Topic.DIRECTOR, about=("Alien",)), "Alien was directed by Ridley Scott."),
        (asking(Topic.CAST, about=("Alien",)), "Sigourney Weaver"),
        (asking(Topic.LENGTH, Topic.YEAR, about=("Alien",)), "Alien is 1 h 57 long. Alien is from 1979."),
        (asking(Topic.LANGUAGE, about=("Amélie",)), "Amélie is in French."),
        (asking(Topic.CONTENT, about=("Alien",), phrases=("scary",)), "I'd say Alien is scary."),
        (asking(Topic.CONTENT, about=("Paddington 2",), phrases=("gore",)), "shows no sign of gore. I can miss"),
        (asking(Topic.CONTENT, about=("Alien",), phrases=("trombones",)), "I don't know"),
        (asking(Topic.AGE, about=("Alien",), age=9), "No: Alien is rated 15"),
        (asking(Topic.AGE, about=("Paddington 2",), age=9), "Yes: Paddington 2 is rated PG, and made for children."),
        (asking(Topic.AGE, about=("Arrival",), age=9), "Probably not at 9"),
        (asking(Topic.AGE, about=("Casablanca",), age=6), "I doubt that it is made for children"),
        (asking(Topic.FOR_ME, about=("Jaws",)), "It is not on at any cinema that I know."),
        (asking(Topic.ABOUT, about=("Zzyzx Nights",)), "I don't know a film called “Zzyzx Nights”"),
        (asking(Topic.ABOUT), "Which film do you mean?"),
        (comparing(Topic.LENGTH, about=("Interstellar", "Alien")), "Alien is the shortest: 1 h 57, against 2 h 49"),
        (comparing(Topic.LENGTH, about=("Interstellar", "Alien"), wants_most=True), "Interstellar is the longest"),
        (comparing(Topic.CONTENT, about=("Hot Fuzz", "Alien"), phrases=("scarier",)), "Alien is the scariest"),
        (comparing(Topic.CONTENT, about=("Hot Fuzz", "Alien"), phrases=("less scary",)), "Hot Fuzz is the least"),
        (comparing(Topic.DIRECTOR, about=("Hot Fuzz", "Alien")), "Edgar Wright.\nAlien was directed by"),
        (comparing(Topic.LENGTH), "Which films shall I compare?"),
    ],
)
async def test_a_named_film_is_answered_for_without_a_place(bot, read_as, change, expected):
    assert expected in await bot.person().say(read_as(change))


async def test_a_comparison_that_names_no_phrase_goes_by_its_own_words(bot, read_as):
    change = comparing(Topic.CONTENT, about=("Hot Fuzz", "Alien"))
    assert "Alien is the scariest" in await bot.person().say(read_as(change, "which is scarier"))


async def test_every_topic_is_answered_briefly_with_no_plot_and_leaves_the_request_alone(bot, read_as):
    ana = bot.person()
    await ana.say("a comedy near Old Town tomorrow")
    before = (await ana.stored("dialogues"))[0]["state"]
    films = bot.snapshot.programme.films
    with_plots = {id: replace(film, plot=SPOILER) for id, film in films.items()}
    bot.wired.refresher.snapshot = replace(bot.snapshot, programme=replace(bot.snapshot.programme, films=with_plots))
    for topic in Topic:
        for change in (asking(topic, at=(1,)), asking(topic, about=("Alien",)), asking(topic, about=("Jaws",))):
            heard = await ana.say(read_as(change))
            assert 10 < len(heard.text) < 400
            assert SPOILER not in heard
        assert SPOILER not in await ana.say(read_as(comparing(topic, at=(0, 1))))
    after = (await ana.stored("dialogues"))[0]["state"]
    assert (after.request, after.shown) == (before.request, before.shown)
    assert not await ana.ratings()


async def test_an_unclear_it_is_asked_about_and_then_stays_in_view(bot, read_as):
    ana = bot.person()
    await ana.say("Old Town")
    which = await ana.say(read_as(asking(Topic.DIRECTOR)))
    assert "Which one do you mean?" in which
    second, third = which.labels[1:]
    assert f"{second} was directed by" in await ana.press(second)
    assert f"{second} is from" in await ana.say(read_as(asking(Topic.YEAR)))
    assert f"{third} is from" in await ana.say(read_as(asking(at=(2,)), "and the third"))

    await ana.press("Show my picks")
    assert "Which one do you mean?" in await ana.say(read_as(asking(Topic.DIRECTOR)))
    assert f"{third} was directed by" in await ana.say(third)


async def test_what_is_not_known_is_said_to_be_so(bot, read_as):
    def bare(listing):
        return replace(listing, title="Salt <Marsh>", directors=(), cast=(), certificate="", synopsis="", aliases=())

    await bot.refresh(relisted("Aftersun", bare))
    ana = bot.person()
    for topic, words in {
        Topic.DIRECTOR: "don't know who",
        Topic.AGE: "I can't say",
        Topic.QUALITY: "no reviews",
    }.items():
        heard = await ana.say(read_as(asking(topic, about=("Salt <Marsh>",))))
        assert words in heard
        assert "Salt <Marsh>" in heard


async def test_the_common_questions_and_comparisons_are_buttons(bot):
    ana = bot.person()
    await ana.say("Old Town")
    ids = (await ana.stored("dialogues"))[0]["state"].shown
    shortest = min(map(bot.snapshot.browser.showing, ids), key=lambda one: one.runtime_minutes)
    title = bot.snapshot.programme.films[shortest.film_id].title
    await ana.press("Compare")
    assert f"{title} is the shortest" in await ana.press("Shorter")
    await ana.press(f"Open {title}")
    assert f"{title} is rated" in await ana.press("Fine for children?")


async def test_two_films_that_were_asked_about_in_turn_can_be_compared(bot):
    ana = bot.person()
    await ana.say("who directed Alien?")
    await ana.say("and how long is Interstellar?")
    assert "Alien is the shortest" in await ana.say("which of the two is shorter?")


async def test_what_no_listing_says_is_owned_up_to(bot):
    ana = bot.person()
    await ana.say("Old Town")
    assert "I can't see prices" in await ana.say("how much are tickets for the first one?")
    assert "I don't know that about" in await ana.say("is there a post-credits scene?")


async def test_the_child_who_was_asked_about_can_come_along(bot):
    ana = bot.person()
    await ana.say("Old Town")
    assert "No: Alien is rated 15" in await ana.say("is Alien ok for my 9 year old?")
    assert "suitable for age 9" in await ana.say("ok, find something he can see")


async def test_a_film_goes_on_the_watchlist_in_plain_words(bot):
    ana = bot.person()
    await ana.say("what is Jaws about?")
    await ana.say("put it on my watchlist")
    assert [row["ref"].title for row in await ana.stored("lists")] == ["Jaws"]


async def test_somewhere_else_is_the_same_film_at_another_cinema(bot):
    ana = bot.person()
    await ana.say("Knives Out near Old Town tomorrow")
    await ana.press("1")
    before = (await ana.stored("dialogues"))[0]["state"].focus.film
    await ana.say("the same film at a different cinema")
    after = (await ana.stored("dialogues"))[0]["state"].focus.film
    showings = [bot.snapshot.browser.showing(one.showing) for one in (before, after)]
    assert before.film == after.film and showings[0].cinema_id != showings[1].cinema_id
