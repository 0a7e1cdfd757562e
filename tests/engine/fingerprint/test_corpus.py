import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import Film
from engine.fingerprint.groups import group_films
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.likeness import Comparer
from engine.fingerprint.reviews import sax
from engine.fingerprint.reviews.corpus import Corpus
from engine.fingerprint.reviews.counts import DENIED, NEGATIVE, NEUTRAL, POSITIVE, Review
from engine.fingerprint.themes import COLUMN, THEMES
from tests.support.feel import OPENING, SAYINGS, film, reviews_of, shelf

FILMS, REVIEWS = shelf()
UNFITTED = Corpus()


@pytest.fixture(scope="module")
def corpus():
    return Corpus().updated(REVIEWS)


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("A wonderful robot.", POSITIVE),
        ("An awful robot. Wonderful seats, though!", NEGATIVE),
        ("The robot isn't wonderful.", NEGATIVE),
        ("It has a robot.", NEUTRAL),
        ("It has no robot.", DENIED),
        ("No. Robots.", NEUTRAL),
    ],
)
def test_a_topic_takes_the_feeling_of_its_sentence(text, tone):
    mentions = Corpus().counter.tally([Review("a", text, None)]).mentions[0, :, COLUMN["robots"]]

    assert mentions.tolist() == [float(each == tone) for each in range(4)]


@given(st.lists(st.text(max_size=30) | st.sampled_from(SAYINGS["sad"]), min_size=2, max_size=6))
def test_tallies_add_up(texts):
    reviews = [Review("a", text, OPENING.replace(day=1 + 3 * at) if at else None) for at, text in enumerate(texts)]
    tally = UNFITTED.counter.tally

    whole, parts = tally(reviews), tally(reviews[::2]) + tally(reviews[1::2])

    assert whole.segments.tolist() == parts.segments.tolist()
    assert np.allclose(whole.mentions, parts.mentions) and whole.reviews.sum() == len(texts)


def test_a_theme_learns_the_words_that_keep_its_company(corpus):
    topic_of = dict(zip(corpus.topics.words, corpus.topics.columns.tolist(), strict=True))

    assert topic_of["goosebumps"] == COLUMN["scary"]
    assert "parking" not in topic_of


def test_topics_that_the_taxonomy_lacks_are_found():
    chance = np.random.default_rng(0)
    words = np.array([[f"{side}{a}{b}" for a in "bcdfghjk" for b in "aeiouyxz"] for side in ("knit", "sail")])
    reviews = [Review(str(n), " ".join(chance.choice(words[n % 2], 4)), None) for n in range(24) for _ in range(60)]

    found = Corpus().updated(reviews).topics.names[len(THEMES) :]

    assert sorted(sorted({word[:4] for word in name.split(", ")}) for name in found) == [["knit"], ["sail"]]


def test_reviews_alone_put_films_in_named_groups(corpus):
    groups = group_films(Fingerprints(corpus), [*FILMS, film("Unknown")])

    assert sum(len(group.films) for group in groups) == len(FILMS)
    for group in groups:
        (kind,) = {one.title.split()[0] for one in group.films}
        assert kind.lower() in group.name.lower()


def test_adding_a_film_leaves_the_others_as_they_were(corpus):
    grown = corpus.updated([*REVIEWS, *reviews_of("new", "scary"), *reviews_of("sad0", "sad", [100])])

    assert grown.topics is corpus.topics
    assert [id for id, tally in grown.tallies.items() if tally is not corpus.tallies.get(id)] == ["sad0", "new"]
    assert FILMS[Fingerprints(grown).prepare(FILMS).like(Film("new", "New")).argmax()].id.startswith("scary")


def test_topics_are_found_again_once_the_films_have_doubled():
    small = Corpus().updated(reviews_of("one", "funny"))

    assert "goosebumps" not in small.topics.words and "goosebumps" in small.updated(REVIEWS).topics.words


def test_windows_are_25_days_long_and_20_apart():
    words = Fingerprints(reactions=reviews_of("a", "funny", range(1, 100))).of(Film("a", "A")).words

    assert (sax.WORD_LENGTH, sax.STEP) == (5, 4)
    assert words.shape == (2, 5, len(THEMES), 5)
    assert (words[:, :-1, :, -1] == words[:, 1:, :, 0]).all()


def test_the_five_letters_are_equally_likely():
    counts = np.bincount(sax.letters(np.random.default_rng(0).normal(size=50_000)) + 2)

    assert counts / 50_000 == pytest.approx([0.2] * 5, abs=0.01)


def test_distance_is_the_nearest_windows_in_the_farthest_polarity():
    east, north, between = [1, 0], [0, 1], [0.6, 0.8]
    mine = np.array([[east, north], [east, east]])
    theirs = np.array([[north, between, east], [between, north, east]])  # A film of two windows, then one of one.

    assert sax.distances(mine, theirs, np.array([0, 2])) == pytest.approx([0.4, 0])


def test_the_order_of_feelings_in_time_is_seen():
    def alternating(film_id, first, second):
        return [r for day in range(120) for r in reviews_of(film_id, (first, second)[day // 10 % 2], [day] * 3)]

    reviews = [*alternating("a", "funny", "sad"), *alternating("b", "funny", "sad"), *alternating("c", "sad", "funny")]
    prints = [Fingerprints(Corpus().updated(reviews)).of(Film(id, id)) for id in "abc"]

    alike = Comparer(prints).over_time(prints[0])

    assert alike[1] > alike[2] + 0.2


def test_reviews_decades_apart_keep_a_short_timeline():
    days = [year * 365 + day for year in range(30) for day in range(20)]

    assert Fingerprints(reactions=reviews_of("a", "sad", days)).of(Film("a", "A")).words.shape[1] == 9
