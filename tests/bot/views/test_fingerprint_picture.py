import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from matplotlib.image import imread

from bot.views.picks.fingerprint_picture import fingerprint_picture
from engine.fingerprint.library import Fingerprints
from tests.support.feel import film, reviews_of

LARKS, CELLAR = film("Larks", "comedy"), film("Cellar", "horror")


def height(*arguments):
    return imread(io.BytesIO(fingerprint_picture(*arguments)), "png").shape[0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("title", [r"$\frac{ $9.99", "千と千尋\x00\n", "Long " * 500])
def test_any_title_is_drawn_as_text(title):
    assert height(Fingerprints(), film(title), film("Unknown")) > 200


def test_dated_reviews_add_a_timeline():
    funny = Fingerprints(reactions=reviews_of("larks", "funny"))

    assert height(funny, LARKS, CELLAR) > height(Fingerprints(), LARKS, CELLAR) + 100


def test_pictures_drawn_at_once_do_not_mix():
    with ThreadPoolExecutor(3) as pool:
        a, b, c = pool.map(lambda other: fingerprint_picture(Fingerprints(), LARKS, other), [CELLAR, LARKS, CELLAR])

    assert a == c != b
