"""A made-up audience whose tastes are known, for testing the rating models."""

from functools import cache

import numpy as np
import pandas as pd

from engine.domain.film import Film
from engine.domain.people import Viewing
from engine.rating.training.tables import fold_numbers, from_viewings, tabulate

KINDS = ("horror", "comedy", "drama", "animation")


def table_of(users, items, ratings, films=(), columns=()):
    frame = pd.DataFrame({"user": list(users), "item": list(items), "rating": ratings, **dict(columns)})
    return tabulate(frame, {film.id: film for film in films})


def films(count=80):
    """Film n is of genre n % 4, and is a good one if Ace directed it."""
    return [
        Film(
            f"f{n}",
            f"Film {n}",
            1990 + n % 30,
            genres=(KINDS[n % 4],),
            directors=("Ace" if n % 5 == 0 else f"D{n % 7}",),
        )
        for n in range(count)
    ]


def viewings(users=120, each=20, among=None, seed=0):
    """User n loves genre n % 4. Everyone likes Ace's films, and comedies when sad. Half of the rows have criteria."""
    random, among, rows = np.random.default_rng(seed), among or films(), []
    for user in range(users):
        odds = np.array([3.0 if KINDS[user % 4] in film.genres else 1.0 for film in among])
        for at in random.choice(len(among), each, replace=False, p=odds / odds.sum()):
            film, mood = among[at], str(random.choice(["joy", "sadness", ""]))
            story = 2.5 + 1.5 * (KINDS[user % 4] in film.genres) + (mood == "sadness" and "comedy" in film.genres)
            visuals = 2.5 + 2 * ("Ace" in film.directors)
            story, visuals = np.clip(np.round(random.normal([story, visuals], 0.5)), 1, 5).tolist()
            rating = float(np.clip(round(0.7 * story + 0.3 * visuals + random.normal(0, 0.3)), 1, 5))
            criteria = {"story": story, "visuals": visuals} if random.random() < 0.5 else {}
            rows.append((str(user), Viewing(film, rating, criteria, {"mood": mood} if mood else {})))
    return rows


@cache
def split():
    """Training rows, and held-out rows."""
    history = from_viewings(viewings())
    held_out = fold_numbers(history, 5, 0) == 0
    return history.rows(~held_out), history.rows(held_out)


@cache
def trained_model():
    from engine.rating.training.fit import fit_hybrid

    return fit_hybrid(split()[0])


def rmse(predicted, truth):
    return float(np.sqrt(np.nanmean((predicted - truth) ** 2)))


def write_files(folder, rows):
    """The rows as ratings.csv and films.csv."""
    lines = ["user,item,rating,criterion:story,criterion:visuals,context:mood"]
    for user, seen in rows:
        story, visuals = (seen.criteria.get(name, "") for name in ("story", "visuals"))
        lines.append(f"{user},{seen.film.id},{seen.rating},{story},{visuals},{seen.context.get('mood', '')}")
    (folder / "ratings.csv").write_text("\n".join(lines))
    facts = (f"{film.id},{film.title},{film.year},{film.genres[0]},{film.directors[0]}" for film in films(90))
    (folder / "films.csv").write_text("\n".join(["item,title,year,genres,directors", *facts]))
