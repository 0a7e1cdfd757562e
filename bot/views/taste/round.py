"""The taste round."""

from bot.messages.reply import Button, Reply
from bot.views.wording import MY_PICKS, bold, counted, press, say, text, titled
from engine.domain.film import Film

Answered = tuple[Film, str]

MORE = press("Rate some more", "round")
_ANSWERS = {"Loved": "loved", "Fine": "fine", "Disliked": "disliked", "Not seen": "unseen"}
_SAID = {key: label.lower() for label, key in _ANSWERS.items()}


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
        buttons=[[MY_PICKS], [MORE, press("See my taste", "my-taste") if ratings else None], [_back(last)]],
    )


def _back(last: Answered | None) -> Button | None:
    return last and press("Back", "taste-back", last[0].id, last[1])
