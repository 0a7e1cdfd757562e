"""Words for a picture, whose font has no Chinese, Japanese, Korean, Thai or Indian scripts."""

from functools import cache

from matplotlib.font_manager import FontProperties, findfont, get_font

from engine.domain.film import Film
from engine.identity.titles import titles_of


def drawable(words: str) -> str:
    """Without the characters that would be drawn as boxes. Empty if no letter is left of those that there were."""
    kept = "".join(one if one.isprintable() and ord(one) in _glyphs() else " " for one in words)
    lost_all = any(map(str.isalpha, words)) and not any(map(str.isalpha, kept))
    return "" if lost_all else " ".join(kept.split()).replace("( )", "").strip(" -–:/")


def drawable_title(film: Film) -> str:
    """A title of the film that can be drawn whole, or else what can be drawn of its first, or else a description."""
    whole = (title for title in titles_of(film) if drawable(title) == title)
    described = f"A film by {film.directors[0]}" if film.directors and drawable(film.directors[0]) else "A film"
    return next(whole, "") or drawable(film.title) or drawable(described + (f" ({film.year})" if film.year else ""))


@cache
def _glyphs() -> frozenset[int]:
    """The bold face has the fewest."""
    return frozenset(get_font(findfont(FontProperties(weight="bold"))).get_charmap())
