"""The engine's documented interface, in one place. See docs/engine.md."""

from engine.domain.answer import Pick, Recommendation
from engine.domain.film import Film
from engine.domain.listing import Cinema, Feed, Listing, Performance
from engine.domain.mood import Aim, Mood
from engine.domain.party import Member
from engine.domain.people import Viewer, Viewing
from engine.domain.place import Mode, Place, Point
from engine.domain.request import Request, Window, Wishes
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from engine.language.names.vocabulary import Vocabulary
from engine.language.parse import parse
from engine.language.refine import refine
from engine.listings.programme import understand
from engine.mood.counting import CountingReader
from engine.rating.model_file import starter_model
from engine.recommend import Recommender

__all__ = [
    "Aim", "Cinema", "CountingReader", "Feed", "Film", "FilmIndex", "Listing", "Member", "Mode", "Mood", "Performance",
    "Pick", "Place", "Point", "Recommendation", "Recommender", "Request", "Viewer", "Viewing", "Vocabulary", "Window",
    "Wishes", "load_catalogue", "parse", "refine", "starter_model", "understand",
]  # fmt: skip
