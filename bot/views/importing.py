"""What an import brought."""

from dataclasses import dataclass

from bot.runtime.reply import Reply
from bot.views.wording import MY_PICKS, counted, press, say, text

HOW_TO_IMPORT = say(
    "Send me your export as a file, zipped or not:",
    "• Letterboxd: Settings, Data, Export your data",
    "• IMDb: Your ratings (or Watchlist), Export",
    "• Trakt: Settings, Data, Export",
    "",
    "To keep a Letterboxd diary current: /letterboxd NAME",
)


@dataclass(frozen=True, slots=True)
class Imported:
    """Counts of distinct films, matched or not."""

    source: str
    rated: int
    watched: int
    watchlist: int
    unmatched: int
    skipped: dict[str, int]  # Rows, by reason.


def imported(summary: Imported, *, alerts_on: bool) -> Reply:
    alerts = (
        press("Tell me when watchlist films are on", "alerts", "on") if summary.watchlist and not alerts_on else None
    )
    return say(
        *(text(line, 600) for line in lines(summary)), buttons=[[MY_PICKS, press("See my taste", "my-taste")], [alerts]]
    )


def lines(summary: Imported) -> list[str]:
    """Plain text."""
    said = [
        f"From {summary.source}: {summary.rated:,} rated, {summary.watched:,} watched, {summary.watchlist:,} to watch."
    ]
    if summary.unmatched:
        said.append(f"I don't know {counted(summary.unmatched, 'film')} yet: kept, and looked up later.")
    if summary.skipped:
        said.append(f"Skipped: {', '.join(f'{reason} ({rows:,})' for reason, rows in summary.skipped.items())}.")
    return said


def watched_or_wanted(films: int, serial: str) -> Reply:
    return say(
        f"That file lists {counted(films, 'film')}, but not whether you have seen them.",
        buttons=[[press("I have seen them", "upload", serial, 0), press("I want to", "upload", serial, 1)]],
    )
