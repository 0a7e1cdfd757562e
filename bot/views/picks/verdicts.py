"""What others made of a film, and what this viewer is likely to."""

from bot.views.wording import text
from engine.domain.answer import Pick
from engine.domain.film import Film
from engine.reception.wording import verdicts_on

SURE_WITHIN_STARS, FAIRLY_SURE_WITHIN_STARS = 0.6, 0.8
LONGEST_VERDICTS = 400


def reviews(film: Film) -> str | None:
    """Its scores with their sources, its awards and the critics' view. None if nothing is known."""
    return text(" ".join(f"{sentence}." for sentence in verdicts_on(film)), LONGEST_VERDICTS) or None


def prediction(pick: Pick) -> str | None:
    """None for someone who has rated nothing, whose rating would only be everyone's."""
    if not pick.personal:
        return None
    sure = (
        "sure" if pick.spread <= SURE_WITHIN_STARS else "fairly sure" if pick.spread <= FAIRLY_SURE_WITHIN_STARS else ""
    )
    criteria = ", ".join(f"{name} {stars:.1f}" for name, stars in pick.criteria.items())
    line = f"I think you'd give it {pick.rating:.1f} of 5, give or take {pick.spread:.1f} ({sure or 'a rough guess'})."
    return f"{line}\n{text(criteria.capitalize())}." if criteria else line
