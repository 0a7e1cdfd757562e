"""One fresh request from the command line."""

from dataclasses import dataclass, replace

from bot.cli.local import local_turn
from bot.messages.reply import MAX_TEXT_CHARACTERS
from bot.services.answering import apply, own_member
from bot.services.conversation.understanding import mood_of, read_message
from bot.services.locating import find_places
from bot.services.members import recent_posts
from bot.services.turn import Turn
from bot.services.viewings import note_remarks
from engine.domain.answer import Recommendation
from engine.domain.mood import Post
from engine.domain.party import Member
from engine.domain.place import Mode, Place
from engine.errors import MatineeError
from engine.language.change import Change
from engine.language.parse import parse_when


@dataclass(frozen=True, slots=True)
class Options:
    text: str
    at: str | None
    when: str | None
    by: Mode | None
    within: int | None
    posts: list[str]
    like: str | None
    count: int


async def recommend(options: Options) -> tuple[Turn, Member, Recommendation]:
    if max(map(len, [options.text, *options.posts, options.when or "", options.like or ""])) > MAX_TEXT_CHARACTERS:
        raise MatineeError(f"a text holds {MAX_TEXT_CHARACTERS:,} characters at most")
    async with local_turn() as turn:
        # The place comes first, as its time zone decides what the other words mean.
        turn.ask_for(place=await _place(turn, options.at, read_message(turn, options.text)))
        change = _with_options(turn, read_message(turn, options.text), options)
        if change.time_problem:
            raise MatineeError(change.time_problem)
        apply(turn, change)
        await note_remarks(turn, change)
        turn.ask_for(mood=await mood_of(turn, change.mood_text))
        posts = [*(Post(text, turn.now) for text in options.posts), *await recent_posts(turn)]
        member = await own_member(turn, posts)
        if options.like and member.like is None:
            raise MatineeError(f"--like: no film is known as {options.like!r}")
        return turn, member, await turn.snapshot.recommender.recommend([member], turn.now, options.count)


def _with_options(turn: Turn, change: Change, options: Options) -> Change:
    if options.when is not None:
        said = parse_when(options.when, turn.now, turn.services.area.country)
        change = replace(change, window=said.window, when=said.when, time_problem=said.time_problem)
    return replace(
        change,
        mode=options.by or change.mode,
        within_minutes=options.within or change.within_minutes,
        wishes=replace(change.wishes, like=options.like or change.wishes.like),
    )


async def _place(turn: Turn, at: str | None, change: Change) -> Place:
    gazetteer, programme = turn.snapshot.gazetteer, turn.snapshot.programme
    if words := at or change.place:
        found = await find_places(turn, words)
        if len(found) > 1:
            raise MatineeError(f"{words!r} could be {' or '.join(repr(place.name) for place in found)}: say which")
        if not found:
            raise MatineeError(" ".join([f"cannot find {words!r}; try --at LAT,LON.", *programme.notes]))
        return found[0]
    named = [*gazetteer.find(change.mood_text), *map(gazetteer.exact, sorted(change.wishes.cinemas))]
    if place := turn.preferences.places.get("home") or next(filter(None, named), None):
        return place
    return Place("the town centre (choose with --at)", turn.services.area.centre)
