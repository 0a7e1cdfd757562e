"""An operator's CSV of many people's posts, laid out like the first paper's Table 1."""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC
from pathlib import Path
from unicodedata import normalize

from engine.associations.posts import FilmPost
from engine.domain.mood import Post
from engine.errors import MatineeError
from providers.files.cells import clock_time, dates, is_blank
from providers.files.tables import read_bytes, read_table

_REQUIRED = {
    "user": ("user id", "author", "author id", "account", "handle", "username"),
    "text": ("post", "post content", "content", "tweet", "body"),
    "time": ("created at", "posted at", "timestamp", "datetime", "date"),
}
_OPTIONAL = {"film": ("movie", "film title", "movie title"), "date": ("day",)}


def read_post_archive(path: Path) -> dict[str, list[Post]]:
    """Each user's posts. A time with no offset is taken as UTC; only the gaps between one user's posts matter."""
    table = read_table(read_bytes(path), path.name, _REQUIRED, _OPTIONAL)
    archive: dict[str, list[Post]] = defaultdict(list)
    if "date" in table and clock_time(next(iter(table["time"]), "")):
        joined = [f"{day} {time}" if time else "" for day, time in zip(table["date"], table["time"], strict=True)]
        table = replace(table, columns={**table.columns, "time": joined})
    times = dates(table, "time")
    for row, (user, text, at, film) in enumerate(zip(table["user"], table["text"], times, table["film"], strict=True)):
        if not user or at is None:
            raise table.fault(row, f"the {'time' if user else 'user'} is blank")
        at = at.replace(tzinfo=at.tzinfo or UTC)
        archive[normalize("NFKC", user).casefold()].append(
            Post(text, at) if is_blank(film) else FilmPost(text, at, film)
        )
    if not archive:
        raise MatineeError(f"{path.name} has no posts")
    if not any(at and (at.hour or at.minute) for at in times):
        raise MatineeError(f"{path.name} gives days but no times of day, so the hour before a film cannot be found")
    return dict(archive)
