"""What `predict` needs beside a model: the ratings that its users are folded in from, and the films that they name."""

from dataclasses import replace

import numpy as np

from engine.archive import pack, unpacked
from engine.identity.catalogue import pack_films, unpack_films
from engine.rating.history import History

RATINGS_FILE = "ratings.npz"


def pack_history(history: History) -> bytes:
    return pack(
        {
            "films": np.frombuffer(pack_films(history.films), dtype=np.uint8),
            "overviews": [film.overview for film in history.films],
            "users": history.users,
            "criteria": history.criteria,
            "conditions": history.conditions,
            "user": history.user,
            "film": history.film,
            "marks": history.marks,
            "context": history.context,
            "at": history.at,
        }
    )


def unpack_history(content: bytes, name: str) -> History:
    with unpacked(content, name) as fields:
        described = zip(unpack_films(fields["films"].tobytes(), name), fields["overviews"], strict=True)
        return History(
            tuple(fields["users"]),
            tuple(replace(film, overview=overview) if overview else film for film, overview in described),
            tuple(fields["criteria"]),
            tuple((context, value) for context, value in fields["conditions"]),
            *(fields[column] for column in ("user", "film", "marks", "context", "at")),
        )
