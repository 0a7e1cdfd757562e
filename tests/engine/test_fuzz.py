"""Whatever a cinema or an encyclopedia writes, what is read from it stays in range."""

from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import Film
from engine.fingerprint.advice import advised_strengths
from engine.fingerprint.merits import merits_asked, merits_of
from engine.fingerprint.premise import premise_in
from engine.reception.figures import with_review_figures
from engine.reception.wording import verdicts_on
from tests.support.feeds import listed, understood
from tests.support.fuzz import damaged_text

REVIEW = 'Critics praised the cast, but "the plot isn\'t good". It has 93% on Rotten Tomatoes and 71/100 on Metacritic.'
SYNOPSIS = "Dusk is a 2024 drama film directed by Ann Cole. Starring Bo Li, it follows a keeper who loses the key."
TITLES = ["NT Live: Hamlet (12A)", "Alien + Aliens: Double Bill", "Kids' Club: Up (2009) [35mm] + Q&A", "Film Quiz"]
NOTES = "Over 18s only. Parent & baby screening, not subtitled. No under 12s without an adult. Members only."


@given(damaged_text(REVIEW), damaged_text("Academy Award for Best Actor"))
def test_a_damaged_reception(reception, award):
    film = with_review_figures(Film("f", "", reception=reception, awards=(award,)))

    assert all(0 <= merit <= 1 for merit in merits_of(film).values()) and all(verdicts_on(film))


@given(damaged_text(SYNOPSIS), damaged_text("strong language, mild threat and sex references"))
def test_a_damaged_synopsis_or_advice(overview, advice):
    assert "\n" not in premise_in(Film("f", "Dusk", overview=overview))
    assert all(0 <= strength <= 1 for strength in advised_strengths(advice))


@given(damaged_text("an Oscar winning comedy with great acting"))
def test_a_damaged_wish_for_merits(wish):
    assert set(merits_asked(wish)[0]) <= merits_of(Film("f", "")).keys()


@given(st.lists(st.sampled_from(TITLES).flatmap(damaged_text), min_size=1, max_size=3), damaged_text(NOTES))
def test_damaged_titles_and_notes_cost_no_other_listing(titles, notes):
    sound = listed("The Keeper", directors=("Ann Cole",))

    programme = understood(sound, *(listed(title, notes=notes) for title in titles))

    assert "The Keeper" in [programme.films[showing.film_id].title for showing in programme.showings]
