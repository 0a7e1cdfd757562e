from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.associations.film_posts import film_in
from engine.associations.posts import FilmPost, associations_from_archive, associations_from_posts
from engine.domain.film import Film
from engine.domain.mood import EMOTIONS, Mood, Post
from engine.identity.index import FilmIndex
from engine.mood.counting import CountingReader
from tests.support.feel import OPENING

TITLES = ["Victoria", "It", "Her", "The Birds", "A Real Pain", "Dune", "Dune: Part Two", "Wicked", "1917", "The Game"]
FILMS = FilmIndex(
    [
        *(Film(title, title, 2024) for title in ("A Real Pain", "Wicked")),
        *(
            Film(title, title, 2019)
            for title in [*TITLES, "Ocean's Eleven", "Mamma Mia!", "Cars", "Scary Movie", "Chicago"]
        ),
        Film("old", "Nosferatu", 1922),
        Film("new", "Nosferatu", 2024),
    ]
)


def post(minutes, text):
    return Post(text, OPENING + timedelta(minutes=minutes))


def found(*posts):
    associations = associations_from_posts("me", posts, FILMS, CountingReader())
    return [(each.film_id, EMOTIONS[each.emotions.index(max(each.emotions))]) for each in associations]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Watching Victoria at the Rio", "Victoria"),
        ("Watching “Victoria”. Best birthday ever with my lovely friends", "Victoria"),
        ("watching nosferatu at the rio", "new"),
        ("just saw a real pain, so good", "A Real Pain"),
        ("Just saw Wicked!", "Wicked"),
        ("Off to see Dune: Part Two with Sam", "Dune: Part Two"),
        ("Rewatching Dune, again", "Dune"),
        ("#NowWatching #ARealPain", "A Real Pain"),
        ("Now watching: Ocean's Eleven", "Ocean's Eleven"),
        ("Can't wait. About to watch Mamma Mia! 🍿", "Mamma Mia!"),
        ("Seeing 1917 in IMAX", "1917"),
        ('Watching "it" tonight', "It"),
        ("At the Rio for Victoria 🎬", "Victoria"),
        ("Watching Nosferatu", "new"),
        ("Watched Nosferatu (1922) on 35mm", "old"),
        ("Seeing Victoria for lunch", None),
        ("Waiting at the station for Victoria", None),
        ("Saw Victoria at the shops", None),
        ("I saw her at the cinema", None),
        ("watching it now", None),
        ("watching a scary movie with my daughter", None),
        ("Watching the birds in the garden", None),
        ("watching the game at the pub", None),
        ("watching cars on the motorway", None),
        ("Watching Chicago lose again", None),
        ("Watching Victoria's dog", None),
        ("Watching the Dune trailer", None),
        ("Just watched the new Dune trailer", None),
        ("I have never watched Dune", None),
        ("Has anyone watched Wicked?", None),
        ("Watched Dune last week", None),
        ("Wicked weather today", None),
        ("Watching Nosferatu (1979)", None),
        ("Watching Some Film Nobody Knows", None),
    ],
)
def test_film_posts_are_told_from_general_ones(text, meant):
    film = film_in(text, FILMS, 2025)

    assert (film and film.id) == meant


def test_a_post_cannot_mean_a_film_that_was_not_yet_made():
    assert film_in("Watching Nosferatu", FILMS, 2016).id == "old"


@given(st.text())
def test_any_text_after_a_cue_is_safe(text):
    assert film_in(f"watching {text}", FilmIndex(), 2025) is None


def test_the_mood_comes_from_the_general_posts_of_the_hour_before():
    posts = [
        post(-61, "furious, so angry"),
        post(-59, "so sad today"),
        post(-5, "on the bus"),
        post(0, "Watching Victoria. So happy, best day ever"),
        post(1, "happy happy happy"),
    ]

    assert found(*reversed(posts)) == [("Victoria", "sadness")]


def test_with_no_post_before_it_the_mood_is_neutral():
    assert found(post(0, "Watching Dune, so happy"), post(30, "Watching Victoria")) == [
        ("Dune", "neutral"),
        ("Victoria", "neutral"),
    ]


def test_posts_about_one_evening_make_one_association():
    posts = [post(-1, "so sad"), post(0, "Watching Dune"), post(150, "so happy"), post(160, "Just watched Dune")]

    assert found(*posts, post(5000, "Watching Dune")) == [("Dune", "sadness"), ("Dune", "neutral")]


def test_an_archive_drops_users_and_films_with_fewer_than_five_posts():
    def user(*titles):
        return [FilmPost("", OPENING + timedelta(days=day), title) for day, title in enumerate(titles)]

    archive = {str(number): user(*TITLES[:5]) for number in range(5)}
    archive |= {"rare film": user(*TITLES[:4], "Wicked"), "few posts": user(*TITLES[:4])}

    associations = associations_from_archive(archive, FILMS, CountingReader())

    assert len(associations) == 29
    assert {each.emotions for each in associations} == {Mood().emotions}
    assert not [each for each in associations if each.user == "few posts" or each.film_id == "Wicked"]
