import pytest

from bot.services import operator_files
from bot.settings import Settings
from engine.domain.film import Film
from engine.errors import MatineeError
from engine.fingerprint.fingerprint import Basis
from engine.fingerprint.reviews.counts import Review, ReviewCounter
from engine.fingerprint.themes import COLUMN
from engine.identity.index import FilmIndex
from engine.mood.counting import CountingReader
from tests.support.feel import OPENING, reviews_csv, reviews_of, shelf

FILMS, REVIEWS = shelf(each=2)
KNOWN = FilmIndex(FILMS)


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "reviews.csv").write_text(reviews_csv(FILMS, REVIEWS))
    rows = (
        f"writer{user},2024-03-{day + 10} {clock},{text}\n"
        for user in range(5)
        for day, one in enumerate(FILMS)
        for clock, text in (("19:00", "so sad today"), ("19:30", f"Watching {one.title}"))
    )
    (tmp_path / "posts.csv").write_text("user,time,text\n" + "".join(rows))
    return Settings(reviews_file=tmp_path / "reviews.csv", posts_file=tmp_path / "posts.csv")


def test_with_no_files_nothing_is_written():
    settings = Settings()

    fingerprints = operator_files.build_fingerprints(settings, KNOWN, [Review("sad0", "hilarious", OPENING)])

    assert fingerprints.of(KNOWN.get("sad0")).strengths.argmax() == COLUMN["funny"]
    assert operator_files.operator_associations(settings, KNOWN, CountingReader()) == []
    assert not settings.home.exists()


def test_unchanged_files_are_not_read_again(settings, monkeypatch):
    first = operator_files.build_fingerprints(settings, KNOWN, []).prepare(FILMS).like(FILMS[0])
    associations = operator_files.operator_associations(settings, KNOWN, CountingReader())
    monkeypatch.delattr(operator_files, "read_reviews")
    monkeypatch.delattr(operator_files, "read_post_archive")

    assert (operator_files.build_fingerprints(settings, KNOWN, []).prepare(FILMS).like(FILMS[0]) == first).all()
    assert operator_files.operator_associations(settings, KNOWN, CountingReader()) == associations
    assert first[1] > 0.6 > first[2:].max() and len(associations) == 30
    assert not any("writer" in each.user for each in associations)


def test_only_a_new_film_is_read_when_the_file_grows(settings, monkeypatch):
    operator_files.build_fingerprints(settings, KNOWN, [])
    new, tallied, tally = Film("new", "Brand New", 2024), [], ReviewCounter.tally
    settings.reviews_file.write_text(reviews_csv([*FILMS, new], REVIEWS + reviews_of("new", "sad")))
    monkeypatch.setattr(ReviewCounter, "tally", lambda self, reviews: tallied.append(reviews) or tally(self, reviews))

    assert operator_files.build_fingerprints(settings, KNOWN.extended([new]), []).of(new).basis is Basis.TIMELINE
    assert len(tallied) == 1


def test_a_film_that_becomes_known_later_gets_its_reviews(settings):
    assert operator_files.build_fingerprints(settings, FilmIndex(), []).of(FILMS[0]).basis is Basis.NOTHING
    assert operator_files.build_fingerprints(settings, KNOWN, []).of(FILMS[0]).basis is Basis.TIMELINE


def test_a_damaged_cache_is_made_again(settings):
    operator_files.build_fingerprints(settings, KNOWN, [])
    (cache,) = (settings.home / "feel").iterdir()
    cache.write_bytes(cache.read_bytes()[:500])

    assert operator_files.build_fingerprints(settings, KNOWN, []).of(FILMS[0]).basis is Basis.TIMELINE


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(MatineeError, match=r"gone\.csv: No such file"):
        operator_files.build_fingerprints(Settings(reviews_file=tmp_path / "gone.csv"), KNOWN, [])
