"""Made-up films, reviews and moods for the fingerprint and mood stages."""

import random
from datetime import UTC, datetime, timedelta

from engine.domain.film import Film
from engine.fingerprint.reviews.counts import Review

OPENING = datetime(2024, 3, 1, tzinfo=UTC)

# "giggles" and "goosebumps" are in no theme: they can only be learnt from the company that they keep.
SAYINGS = {
    "funny": ["Hilarious, we loved it and had the giggles.", "A great joke in every scene.", "Such a witty delight."],
    "scary": [
        "Terrifying, I had goosebumps.",
        "A creepy and awful nightmare.",
        "The ghost is horrible and scary.",
        "Eerie and spooky.",
    ],
    "sad": ["Heartbreaking, and I cried.", "A poignant, quiet, lovely drama.", "Sad and moving."],
}
FILLER = ["We went on a weekday.", "The seats were red.", "It ran for two hours.", "Parking took a while."]


def film(title, *genres, **facts):
    return Film(title.lower().replace(" ", "")[:16], title, genres=genres, **facts)


def reviews_of(film_id, kind, days=range(90)):
    chance = random.Random(f"{film_id} {kind}")
    texts = (" ".join([chance.choice(SAYINGS[kind]), *chance.sample(FILLER, 2)]) for _ in days)
    return [Review(film_id, text, OPENING + timedelta(days=day)) for day, text in zip(days, texts, strict=True)]


def shelf(each=8):
    """Films with no facts at all, named for their kind, and their reviews."""
    films = [Film(f"{kind}{number}", f"{kind.title()} {number}", 2024) for kind in SAYINGS for number in range(each)]
    return films, [review for one in films for review in reviews_of(one.id, one.title.split()[0].lower())]


def reviews_csv(films, reviews):
    titles = {one.id: one.title for one in films}
    return "film,year,date,text\n" + "".join(f'{titles[r.film_id]},2024,{r.at.date()},"{r.text}"\n' for r in reviews)
