"""Sources' free-text genres, as the fixed list that wishes use."""

from collections.abc import Iterable
from functools import lru_cache

from engine.domain.film import GENRES
from engine.identity.titles import title_key

_OTHER_NAMES = {
    "action": "martial arts, kung fu, superhero, wuxia, azione, accion",
    "adventure": "swashbuckler, avventura, abenteuer, aventura, aventure",
    "animation": "animated, anime, cartoon, animazione, animacion, zeichentrick",
    "biography": "biopic, biographical, biografico, biografie, biografia",
    "comedy": "comedies, satire, satirical, parody, slapstick, romcom, rom com, dramedy, tragicomedy, mockumentary, "
    "commedia, komodie, comedia, comedie",
    "crime": "gangster, heist, noir, poliziesco, krimi, crimen, policier",
    "documentary": "documentaries, docs, documentario, dokumentarfilm, documental, documentaire",
    "drama": "melodrama, dramedy, docudrama, tragedy, tragicomedy, tearjerker, drammatico, drame",
    "family": "kids, children, childrens, famiglia, familie, familia, famille",
    "fantasy": "fairy tale, fantastico, fantasia, fantastique",
    "history": "historical, period, storico, historia, histoire",
    "horror": "slasher, zombie, splatter, terror, horreur",
    "music": "concert, musica, musik, musique",
    "musical": "musicals, sing a long, sing along",
    "mystery": "detective, whodunit, whodunnit, giallo, misterio",
    "romance": "romantic, romcom, rom com, sentimentale, liebesfilm",
    "sci-fi": "scifi, science fiction, kaiju, cyberpunk, fantascienza, ciencia ficcion",
    "sport": "sports, sportivo",
    "thriller": "suspense, spy",
    "war": "guerra, krieg, guerre",
}
_NAMES = {genre: [title_key(name) for name in (genre, *_OTHER_NAMES.get(genre, "").split(","))] for genre in GENRES}


def normalise_genres(words: Iterable[str]) -> tuple[str, ...]:
    """The genres that these labels name, in order. "Comedy drama" names two, and "Event Cinema" none."""
    return tuple(dict.fromkeys(genre for label in words for genre in _genres_in(label)))


@lru_cache(maxsize=4096)
def _genres_in(label: str) -> tuple[str, ...]:
    text = f" {title_key(label)} "
    return tuple(genre for genre, names in _NAMES.items() if any(name and f" {name} " in text for name in names))
