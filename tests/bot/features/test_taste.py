from bot.features.taste import ROUND_LENGTH
from engine.identity.catalogue import load_catalogue

PNG = b"\x89PNG"


def asked_about(heard):
    return heard[-1].button("Loved")["callback_data"].split(":")[1]


async def test_a_newcomer_is_offered_a_round_once_and_it_never_repeats_a_film(any_city):
    bot, ana = any_city, any_city.person()
    await ana.say(f"near {bot.city.here}")
    assert not [label for label in (await ana.say("later")).labels if "Rate a few" in label]
    heard, films = await ana.press("Rate a few"), []
    for number in range(ROUND_LENGTH):
        assert f"{number + 1} of {ROUND_LENGTH}" in heard
        films.append(asked_about(heard))
        if number == 5:
            await bot.restart()
        heard = await ana.double_tap(("Loved", "Fine", "Disliked", "Not seen")[number % 4])
        assert [message.edited for message in heard] == [True]
    assert len(set(films)) == ROUND_LENGTH
    assert "9 ratings" in heard
    assert sorted((await ana.ratings()).values()) == [1.5] * 3 + [3] * 3 + [5] * 3
    assert "leave by" in await ana.press("Show my picks")


async def test_a_wrong_tap_can_be_taken_back(bot):
    ana = bot.person()
    await ana.say("/taste")
    first = asked_about(await ana.press("Start a round"))
    assert ": disliked." in await ana.press("Disliked")
    assert asked_about(await ana.double_tap("Back")) == first
    assert not await ana.ratings()
    await ana.press("Not seen")
    assert "No ratings yet" in await ana.press("Enough")


async def test_the_picture_and_the_picks_follow_what_was_rated(bot):
    ana, ben, on = bot.person(), bot.person("Ben"), bot.snapshot.programme.films
    for who, loved, hated in ((ana, "horror", "romance"), (ben, "romance", "horror")):
        rows = [
            f'2024-01-01,"{film.title}",{film.year},{stars}\n'
            for genre, stars in ((loved, 5), (hated, 1))
            for film in [film for film in load_catalogue() if genre in film.genres and film.id not in on][:15]
        ]
        await who.send_document("ratings.csv", f"Date,Name,Year,Rating\n{''.join(rows)}".encode())
        heard = await who.press("See my taste")
        assert f"towards {loved}" in heard
        assert f"away from {hated}" in heard
        assert heard.file[1].startswith(PNG)
        showing, _ = await who.go_to("near Old Town after 8")
        assert hated not in on[showing.film_id].genres


async def test_a_rating_of_an_unknown_film_alone_still_gives_a_picture(bot):
    ana = bot.person()
    await ana.say("/rate Zorq (1999) 4")
    heard = await ana.say("/taste")
    assert "No genre stands out" in heard
    assert heard.file[1].startswith(PNG)


async def test_names_directors_decades_and_where_they_differ_from_most_people(bot):
    ana = bot.person()
    loved = ("Alien,1979", "Blade Runner,1982", "The Thing,1982", "Aliens,1986", "The Fly,1986", "Catwoman,2004")
    hated = ("The Godfather,1972", "Notting Hill,1999", "Amélie,2001", "Up,2009")
    rows = [f"2024-01-01,{film},{stars}\n" for films, stars in ((loved, 5), (hated, 1)) for film in films]
    await ana.send_document("ratings.csv", f"Date,Name,Year,Rating\n{''.join(rows)}".encode())

    heard = await ana.say("/taste")

    assert "Directors who suit you: Ridley Scott" in heard and "You favour the 1980s" in heard
    assert "You liked Catwoman" in heard and "You liked The Godfather" in heard


async def test_what_matters_can_be_said_or_tapped_and_is_kept(bot):
    ana = bot.person()
    assert "praised for their acting." in await ana.say("acting matters more to me than effects")
    assert "praised for their story and acting." in await ana.press("Story")
    assert "praised for their story." in await ana.press("✓ Acting")
    assert "You care most about story" in await ana.say("/taste")
