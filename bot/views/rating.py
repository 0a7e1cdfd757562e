"""Rating one film."""

from collections.abc import Sequence

from bot.runtime.reply import Button, Reply
from bot.views.wording import MY_PICKS, bold, press, say, text, titled
from engine.domain.film import Film

RATE_WHAT = say(
    "Which film? Send its title, with stars if you like: <i>Arrival 4.5</i>",
    buttons=[[press("Or try a quick round", "round")]],
)
REMOVED = say("Removed: I no longer count that film as seen or rated.", buttons=[[MY_PICKS]])


def star_buttons(name: str, *parts: object) -> list[Button]:
    return [press(f"{stars}★", name, *parts, stars) for stars in range(1, 6)]


def how_many_stars(film: Film) -> Reply:
    return say(f"How many stars for {bold(titled(film))}?", buttons=[star_buttons("rate", film.id)])


def which_film(films: Sequence[Film], stars: float | None) -> Reply:
    choices = [[press(told_apart(film), "rate", film.id, f"{stars:g}" if stars else "")] for film in films]
    return say("Which one do you mean?", buttons=choices)


def told_apart(film: Film) -> str:
    who = next(iter((*film.directors, *film.cast)), None)
    return f"{titled(film)}, {who}" if who else titled(film)


def unknown_film(title: str) -> Reply:
    return say(
        f"I don't know “{text(title)}” yet. Check the spelling, or give its year and your stars, and I'll keep it "
        "until I do: <i>/rate Title (1999) 4</i>"
    )


def noted(film: Film, stars: float | None) -> Reply:
    undo = press("Undo", "unrate", film.id)
    if stars is None:
        seen = f"Noted that you have seen {bold(titled(film))}. How was it?"
        return say(seen, buttons=[star_buttons("rate", film.id), [MY_PICKS, undo]])
    return say(f"Noted: {bold(titled(film))}, {stars:g} of 5.", buttons=[[MY_PICKS, undo]])
