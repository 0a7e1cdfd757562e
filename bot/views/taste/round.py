"""The taste round, and what it taught."""

from collections.abc import Mapping, Sequence

from bot.messages.reply import Button, Reply
from bot.views.wording import MY_PICKS, bold, counted, press, say, text, titled
from engine.domain.film import Film

Answered = tuple[Film, str]

CLEAR_LEANING_STARS = 0.1
CLEAR_SHARE = 0.25  # Of the strongest leaning.
FEW_RATINGS = 5
CLEAR_LEAD = 1.15  # A criterion must weigh this many times the next before it is named.
_MORE = press("Rate some more", "round")
_ANSWERS = {"Loved": "loved", "Fine": "fine", "Disliked": "disliked", "Not seen": "unseen"}
_SAID = {key: label.lower() for label, key in _ANSWERS.items()}

NOTHING_YET = say(
    "I have no ratings from you yet. A quick round takes a minute, or /import brings them from another service.",
    buttons=[[press("Start a round", "round")]],
)


def question(film: Film, number: int, of: int, last: Answered | None) -> Reply:
    return say(
        f"{text(last[0].title)}: {_SAID[last[1]]}.\n" if last else "How did you find these? One tap each.\n",
        f"{number} of {of}: {bold(titled(film))}",
        f"with {text(', '.join(film.cast[:2]))}" if film.cast else None,
        buttons=[
            [press(label, "taste", film.id, key) for label, key in _ANSWERS.items()],
            [_back(last), press("Enough", "round-over")],
        ],
    )


def round_over(ratings: int, last: Answered | None) -> Reply:
    so_far = f"Thanks. I have {counted(ratings, 'rating')} from you, and your picks follow them from now on."
    return say(
        so_far if ratings else "No ratings yet. You can also name a film that you know: <i>/rate Arrival 5</i>",
        buttons=[[MY_PICKS], [_MORE, press("See my taste", "my-taste") if ratings else None], [_back(last)]],
    )


def learnt(ratings: int, leanings: Mapping[str, float], criteria_weights: Mapping[str, float]) -> Reply:
    ranked = sorted(leanings, key=leanings.__getitem__, reverse=True)
    clear = max([CLEAR_LEANING_STARS, *(abs(stars) * CLEAR_SHARE for stars in leanings.values())])
    liked = [genre for genre in ranked[:3] if leanings[genre] >= clear]
    disliked = [genre for genre in ranked[:-3:-1] if leanings[genre] <= -clear]
    weights = sorted(criteria_weights.items(), key=lambda item: -item[1])
    cares = len(weights) > 1 and weights[0][1] >= CLEAR_LEAD * weights[1][1]
    return say(
        f"From {counted(ratings, 'rating')}{', so only a first guess' * (ratings < FEW_RATINGS)}:",
        f"You lean towards {_and(liked)}." if liked else "No genre stands out as a favourite yet.",
        f"You lean away from {_and(disliked)}." if disliked else None,
        f"You care most about {text(weights[0][0])}." if cares else None,
        buttons=[[MY_PICKS, _MORE]],
    )


def _back(last: Answered | None) -> Button | None:
    return last and press("Back", "taste-back", last[0].id, last[1])


def _and(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
