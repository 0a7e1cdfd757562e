"""Rating one film."""

from collections.abc import Sequence

from bot.messages.reply import Button, Reply
from bot.store.people.viewings import StoredViewing
from bot.views.wording import MY_PICKS, bold, press, say, text, titled
from engine.domain.film import Film, FilmRef

UNSEEN, UNRATED = "unseen", "unrated"  # What an Undo button goes back to, if not to some stars.
_MOST_NAMED = 3
_ROUND = press("Try a quick round", "round")
_ANOTHER = press("Rate another", "rate-what")

RATE_WHAT = say("Which film? Send its title, with stars if you like: <i>Arrival 4.5</i>", buttons=[[_ROUND]])
OUT_OF_RANGE = say(
    "A rating goes from 0.5 to 5 stars, as in <i>/rate Arrival 4.5</i>. For marks out of ten, write 9/10.",
    buttons=[[_ANOTHER]],
)


def star_buttons(name: str, *parts: object) -> list[Button]:
    return [press(f"{stars}★", name, *parts, stars) for stars in range(1, 6)]


def how_many_stars(film: Film, before: StoredViewing | None = None, or_else: tuple[Film, float] | None = None) -> Reply:
    """`or_else` is the other reading of "Toy Story 3"."""
    other = or_else and press(f"No: {or_else[1]:g}★ for {titled(or_else[0])}", "rate", or_else[0].id, f"{or_else[1]:g}")
    return say(
        f"How many stars for {bold(titled(film))}?",
        f"Last time you gave it {before.rating:g}." if before and before.rating else None,
        buttons=[star_buttons("rate", film.id), [other], [_undo("I have not seen it", film, None) if before else None]],
    )


def which_film(films: Sequence[Film], stars: float | None) -> Reply:
    choices = [[press(told_apart(film), "rate", film.id, f"{stars:g}" if stars else "")] for film in films]
    which = f"Which one do you mean by {bold(films[0].title)}?"
    return say(f"{which} For another, add its year: <i>/rate Title (1999) 4</i>", buttons=choices)


def told_apart(film: Film) -> str:
    who = next(iter((*film.directors, *film.cast)), None)
    return f"{titled(film)}, {who}" if who else titled(film)


def unknown_film(title: str) -> Reply:
    return say(
        f"I don't know “{text(title)}” yet. Check the spelling, or give its year and your stars, and I'll keep your "
        "rating while I look it up: <i>/rate Title (1999) 4</i>",
        buttons=[[_ANOTHER]],
    )


def noted(film: Film, stars: float | None, before: StoredViewing | None, *, known: bool) -> Reply:
    name, earlier, undo = bold(titled(film)), before and before.rating, _undo("Undo", film, before)
    if stars is None and earlier:
        return say(f"I have {name} down as seen: you gave it {earlier:g} of 5.", buttons=[[MY_PICKS]])
    if stars is None:
        seen = f"Noted that you have seen {name}. How was it?"
        return say(seen, buttons=[star_buttons("rate", film.id), [MY_PICKS, _undo("Undo", film, None)]])
    return say(
        f"Noted: {name}, {stars:g} of 5{f' instead of {earlier:g}' if earlier and earlier != stars else ''}.",
        None if known else "I don't know that film yet, so I'll look it up.",
        buttons=[[_ANOTHER, undo], [MY_PICKS]],
    )


def undone(film: Film | None, now: StoredViewing | None) -> Reply:
    name = bold(titled(film)) if film else "that film"
    if now is None:
        state = f"I don't count {name} as seen or rated"
    else:
        state = f"{name} is back at {now.rating:g} of 5" if now.rating else f"{name} counts as seen, with no rating"
    return say(f"Done: {state}.", buttons=[[_ANOTHER, MY_PICKS]])


def taken_back(films: Sequence[FilmRef]) -> Reply:
    names = ", ".join(bold(film.title) for film in films) if len(films) <= _MOST_NAMED else f"{len(films)} films"
    return say(f"You edited that message, so I took back what it said of {names}.")


def _undo(label: str, film: Film, before: StoredViewing | None) -> Button:
    """It names the state to go back to, so a double tap does no more than one."""
    if before is None:
        return press(label, "unrate", film.id, UNSEEN, "")
    mark = f"{before.rating:g}" if before.rating else UNRATED
    return press(label, "unrate", film.id, mark, int(before.at.timestamp()) if before.at else "")
