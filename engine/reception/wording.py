"""A film's reception in words."""

from collections.abc import Iterator, Sequence

from engine.domain.film import Film
from engine.reception.awards import honours_in_words
from engine.reception.critics import reviewers_view

MOST_FIGURES = 3
MOST_CEREMONIES = 2
CLEAR_VIEW = 0.5
WELL_REVIEWED, MIXED_REVIEWS = 0.7, 0.45
HIGH_STANDING, LOW_STANDING = 0.75, 0.2


def verdicts_on(film: Film) -> list[str]:
    """Sentences with no full stop, each from a source: awards, scores, the critics' view, and viewers'."""
    return [sentence[:1].upper() + sentence[1:] for sentence in _verdicts(film)]


def reviews_in_a_word(score: float) -> str:
    """For a score with no source, which may have been read from words."""
    return f"{'good' if score >= WELL_REVIEWED else 'mixed' if score >= MIXED_REVIEWS else 'poor'} reviews"


def best_verdict(film: Film) -> str | None:
    """The weightiest thing that is known in its favour."""
    reviewed, loved = (film.review_score or 0) >= WELL_REVIEWED, (film.standing or 0) >= HIGH_STANDING
    if awards := honours_in_words(film):
        return f"It {'was ' * awards[0].startswith('nominated')}{awards[0]}"
    if reviewed:
        return f"It is well reviewed{''.join(f': {figure}' for figure in film.review_figures[:1])}"
    return "It is highly regarded" if loved else None


def worst_verdict(film: Film) -> str | None:
    if film.review_score is not None and film.review_score < MIXED_REVIEWS:
        return f"It is poorly reviewed{''.join(f': {figure}' for figure in film.review_figures[:1])}"
    return "It is not well regarded" if film.standing is not None and film.standing <= LOW_STANDING else None


def _verdicts(film: Film) -> Iterator[str]:
    yield from honours_in_words(film)[:MOST_CEREMONIES]
    if film.review_figures:
        yield ", ".join(film.review_figures[:MOST_FIGURES])
    elif (score := film.review_score) is not None:
        yield f"it had {reviews_in_a_word(score)}"
    views = reviewers_view(film).items()
    said = [
        f"{verb} the {_listed(names)}"
        for verb, sign in (("praised", 1), ("faulted", -1))
        if (names := [name for name, view in views if sign * view >= CLEAR_VIEW])
    ]
    if said:
        yield (
            f"critics {', and '.join(said)}, by Wikipedia's account" if film.lead else f"critics {', and '.join(said)}"
        )
    if film.standing is not None and not LOW_STANDING < film.standing < HIGH_STANDING:
        yield f"it is {'highly' if film.standing >= HIGH_STANDING else 'not well'} regarded"


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
