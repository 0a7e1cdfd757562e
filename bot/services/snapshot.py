"""What is on at one moment, and all that is worked out from it."""

from dataclasses import dataclass, field
from functools import cached_property

from cachetools import LRUCache

from engine.browse.browser import Browser
from engine.domain.people import Viewer
from engine.domain.programme import Programme
from engine.gazetteer import Gazetteer
from engine.identity.index import FilmIndex
from engine.language.names.vocabulary import Vocabulary
from engine.ports import RatingModel
from engine.recommend import Recommender

CACHED_VIEWINGS = 50_000


def viewer_cache() -> LRUCache[tuple[int, str], Viewer]:
    """The latest viewers, by user and taste version. Its size is in viewings, and a viewer's own data counts as 20."""
    return LRUCache(CACHED_VIEWINGS, getsizeof=lambda viewer: min(len(viewer.viewings) + 20, CACHED_VIEWINGS))


@dataclass(frozen=True)
class Snapshot:
    """The listings at one moment. A turn keeps to one snapshot, whatever is refreshed meanwhile."""

    programme: Programme
    films: FilmIndex  # Those on the programme first, then all others that are known.
    vocabulary: Vocabulary
    gazetteer: Gazetteer
    rating_model: RatingModel
    recommender: Recommender
    problem: str = ""  # Why there are no listings.
    viewers: LRUCache[tuple[int, str], Viewer] = field(default_factory=viewer_cache)

    @cached_property
    def browser(self) -> Browser:
        return Browser(self.recommender.table, self.recommender.models)
