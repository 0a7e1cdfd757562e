"""Makes a member of a party from what is stored about a person."""

import asyncio
from dataclasses import replace

from sqlalchemy import Connection

from bot.services.turn import Turn
from bot.store.people.associations import associations_of
from bot.store.people.lists import ListName, on_list
from bot.store.people.preferences import Person, Preferences
from bot.store.people.viewings import find_film, seen_by
from engine.domain.mood import Aim, Post
from engine.domain.party import Member
from engine.domain.people import Viewer, Viewing
from engine.domain.place import Mode
from engine.domain.request import DEFAULT_WITHIN_MINUTES, Request, Wishes
from engine.errors import MatineeError
from engine.identity.index import FilmIndex
from engine.mood.blend import DAY, MAX_POSTS

POSTS_TIMEOUT_SECONDS = 0.9
CHOICES_TO_MATCH = 2  # After this many more choices to match a low mood than to lift it, matching is the default.


async def own_viewer(turn: Turn) -> Viewer:
    viewer = await viewer_of(turn, turn.event.user_id, turn.person)
    if not turn.just_seen:
        return viewer
    return replace(viewer, viewings=_one_each([*viewer.viewings, *turn.just_seen]))


async def viewer_of(turn: Turn, user_id: int, person: Person) -> Viewer:
    if not person.taste_version:
        return Viewer(str(user_id))
    cache, key = turn.snapshot.viewers, (user_id, person.taste_version)
    if (viewer := cache.get(key)) is None:
        viewer = cache[key] = await turn.services.database.read(_load_viewer, user_id, turn.snapshot.films)
    return viewer


def member_of(turn: Turn, request: Request, viewer: Viewer, preferences: Preferences) -> Member:
    """What is asked for now wins over a standing wish, but never over an age limit or an access need."""
    standing = Wishes(
        no_cinemas=frozenset() if request.wishes.cinemas else preferences.excluded_cinemas,
        only_languages=frozenset() if request.wishes.languages else preferences.languages,
        youngest_age=preferences.age_limit,
        access=preferences.access,
        no_described=preferences.avoided_words - request.wishes.described - request.wishes.genres,
    )
    # One each, so that asking for one subject lets in no other.
    avoided = (Wishes(sensitive=frozenset({key})) for key in sorted(preferences.avoided_themes))
    usual_aim = Aim.MATCH if preferences.leaning_to_match >= CHOICES_TO_MATCH else None
    named = turn.snapshot.films.search(request.wishes.like) if request.wishes.like else []
    return Member(
        replace(request, aim=request.aim or usual_aim),
        replace(viewer, cares_about=preferences.cares_about),
        usual_mode=preferences.mode or Mode.TRANSIT,
        usual_minutes=preferences.within_minutes or DEFAULT_WITHIN_MINUTES,
        limits=tuple(limit for limit in (standing, *avoided) if limit != Wishes()),
        favourite_cinemas=preferences.favourite_cinemas,
        like=next(iter(named), None),
    )


async def recent_posts(turn: Turn, *, but: str = "") -> list[Post]:
    """The last day's posts from the linked accounts. A slow or failing network gives none."""
    networks = turn.services.networks

    async def posts_on(network: str, handle: str) -> list[Post]:
        try:
            async with asyncio.timeout(POSTS_TIMEOUT_SECONDS):
                return await networks[network].posts(handle, since=turn.now - DAY, limit=MAX_POSTS)
        except (TimeoutError, MatineeError):
            return []

    linked = [
        posts_on(*account) for account in turn.preferences.accounts.items() if account[0] in networks.keys() - {but}
    ]
    return [post for posts in await asyncio.gather(*linked) for post in posts]


def _load_viewer(connection: Connection, user_id: int, known: FilmIndex) -> Viewer:
    rows = sorted(seen_by(connection, user_id), key=lambda row: row.at.timestamp() if row.at else 0)
    declined = on_list(connection, user_id, ListName.DECLINED)
    return Viewer(
        str(user_id),
        _one_each([row.viewing(known) for row in rows]),
        frozenset(find_film(known, row.film_id, row.ref).id for row in declined),
        tuple(associations_of(connection, user_id)),
    )


def _one_each(viewings: list[Viewing]) -> tuple[Viewing, ...]:
    """Of two viewings of a film the later counts, unless only the earlier has a rating."""
    ordered = sorted(viewings, key=lambda viewing: viewing.rating is not None)
    return tuple({viewing.film.id: viewing for viewing in ordered}.values())
