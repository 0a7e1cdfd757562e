"""What an import brought."""

from bot.messages.reply import Reply
from bot.store.people.imports import Imported
from bot.views.wording import MY_PICKS, counted, press, say, text

HOW_TO_IMPORT = say(
    "Send me your export as a file, zipped or not:",
    "• Letterboxd: Settings, Data, Export your data",
    "• IMDb: Your ratings (or Watchlist), Export",
    "• Trakt: Settings, Data, Export",
    "",
    "To keep a Letterboxd diary current: /letterboxd NAME",
    buttons=[[press("Or try a quick round", "round")]],
)


def imported(summary: Imported, *, alerts_on: bool) -> Reply:
    alerts = (
        press("Tell me when watchlist films are on", "alerts", "on") if summary.watchlist and not alerts_on else None
    )
    taste = press("See my taste", "my-taste") if summary.rated else None
    return say(*(text(line, 600) for line in lines(summary)), buttons=[[MY_PICKS, taste], [alerts]])


def refused(why: str) -> Reply:
    return say(f"{text(why.rstrip('.'), 600)}.", buttons=[[press("How to import", "import")]])


def lines(summary: Imported) -> list[str]:
    """Plain text."""
    rated = {0: "", summary.watched: " and rated"}.get(summary.rated, f" ({summary.rated:,} rated)")
    brought = [
        f"{counted(summary.watched, 'film')} seen{rated}" if summary.watched else None,
        f"{counted(summary.watchlist, 'film')} to watch" if summary.watchlist else None,
    ]
    said = [f"From {summary.source}: {', '.join(filter(None, brought)) or 'no films'}."]
    if summary.unmatched:
        said.append(f"I don't know {summary.unmatched:,} of them yet: kept, to be looked up later.")
    if summary.skipped:
        said.append(f"Skipped: {', '.join(f'{reason} ({rows:,})' for reason, rows in summary.skipped.items())}.")
    return said


def watched_or_wanted(films: int, serial: str) -> Reply:
    return say(
        f"A list there has {counted(films, 'film')}, but does not say whether you have seen them.",
        buttons=[[press("I have seen them", "upload", serial, 0), press("I want to see them", "upload", serial, 1)]],
    )
