"""Builds (user, mood, film) associations from posts (Nosshi and others, section 3.1.1)."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from engine.associations.film_posts import film_in, film_named
from engine.domain.mood import Association, Post
from engine.identity.index import FilmIndex
from engine.mood.blend import HOUR, MAX_POSTS, sum_moods
from engine.ports import MoodReader

SAME_VIEWING = timedelta(hours=12)
FEWEST_FILM_POSTS = 5


@dataclass(frozen=True, slots=True)
class FilmPost(Post):
    """A post that an archive already marks as being about a film."""

    title: str


@dataclass(frozen=True, slots=True)
class PostedViewing:
    """A film post, and the general posts of the hour before it."""

    user: str
    film_id: str
    before: tuple[str, ...]


def associations_from_posts(
    user: str, posts: Sequence[Post], films: FilmIndex, reader: MoodReader
) -> list[Association]:
    """One person's associations, oldest first. With no general post in the hour before a film, the mood is neutral."""
    return with_moods(posted_viewings(user, posts, films), reader)


def associations_from_archive(
    archive: Mapping[str, Sequence[Post]], films: FilmIndex, reader: MoodReader
) -> list[Association]:
    """Everyone's, without the users and the films that have fewer than five film posts."""
    found = [outing for user, posts in archive.items() for outing in posted_viewings(user, posts, films)]
    # Once each and in this order, as in the paper.
    by_user = Counter(outing.user for outing in found)
    found = [outing for outing in found if by_user[outing.user] >= FEWEST_FILM_POSTS]
    by_film = Counter(outing.film_id for outing in found)
    return with_moods([outing for outing in found if by_film[outing.film_id] >= FEWEST_FILM_POSTS], reader)


def posted_viewings(user: str, posts: Sequence[Post], films: FilmIndex) -> list[PostedViewing]:
    general: list[Post] = []
    last_post: dict[str, datetime] = {}
    found = []
    for post in sorted(posts, key=lambda post: post.at):
        if isinstance(post, FilmPost):
            film = film_named(post.title, films, post.at.year)
        elif (film := film_in(post.text, films, post.at.year)) is None:
            general.append(post)
        if film is None:
            continue
        # "Off to see it" and "just saw it" are one evening, whose mood is the one before the first.
        if film.id not in last_post or post.at - last_post[film.id] > SAME_VIEWING:
            first = bisect_left(general, post.at - HOUR, key=lambda post: post.at)
            found.append(PostedViewing(user, film.id, tuple(earlier.text for earlier in general[first:][-MAX_POSTS:])))
        last_post[film.id] = post.at
    return found


def with_moods(found: Sequence[PostedViewing], reader: MoodReader) -> list[Association]:
    """Only the posts that precede a film are read."""
    texts = list(dict.fromkeys(text for outing in found for text in outing.before))
    moods = dict(zip(texts, reader.read(texts), strict=True)) if texts else {}
    summed = (sum_moods([moods[text] for text in outing.before]) for outing in found)
    return [Association(outing.user, outing.film_id, mood.emotions) for outing, mood in zip(found, summed, strict=True)]
