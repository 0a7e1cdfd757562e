"""Linking and unlinking accounts."""

from collections.abc import Collection, Mapping

from bot.runtime.reply import Reply
from bot.views.wording import MY_PICKS, TONIGHT, counted, press, say, text

NAMES = {"bluesky": "Bluesky", "mastodon": "Mastodon", "x": "X", "letterboxd": "Letterboxd"}
_EXAMPLES = {"bluesky": "name.bsky.social", "mastodon": "@name@mastodon.social", "x": "x.com/name"}
_TERMS = (
    "I read your recent public posts for their mood each time you ask, and drop them; I keep the account's name and, "
    "but for X, which films you posted about in which mood."
)

NOT_AN_ACCOUNT = say("That does not look like an account. Send /connect to try again.", buttons=[[TONIGHT]])


def which_account(networks: Collection[str], linked: Mapping[str, str]) -> Reply:
    return say(
        _TERMS,
        "",
        "To agree, send me your account:",
        *(f"• {NAMES[network]}: <code>{_EXAMPLES[network]}</code>" for network in networks),
        "• Letterboxd, for ratings: <code>letterboxd name</code>",
        f"\nLinked now: {_listed(linked)}. /disconnect undoes it." if linked else None,
    )


def confirm(account: str, serial: str) -> Reply:
    return say(_TERMS, buttons=[[press(f"Link {account}", "connect", serial, 0)]])


def linked(network: str, handle: str, films: int) -> Reply:
    learnt = f" I found {counted(films, 'film')} in your posts." if films else ""
    return say(f"Linked {text(handle)} on {NAMES[network]}.{learnt} /disconnect undoes it.", buttons=[[MY_PICKS]])


def diary_linked(name: str) -> Reply:
    return say(f"I'll read {text(name)}'s Letterboxd diary daily. It holds only recent films: /import brings the rest.")


def not_available(network: str) -> Reply:
    return say(f"This bot is not set up to read {NAMES[network]}. You can still paste or forward a post to me.")


def which_to_unlink(accounts: Mapping[str, str]) -> Reply:
    if not accounts:
        return say("No account is linked. /connect links one.")
    buttons = [[press(f"Unlink {NAMES[network]}", "disconnect", network)] for network in accounts]
    return say(f"Linked now: {_listed(accounts)}.", buttons=buttons)


def unlinked(network: str) -> Reply:
    kept = "The ratings that came from it stay." if network == "letterboxd" else "What I learnt from it is deleted."
    return say(f"{NAMES[network]} is unlinked. {kept}")


def _listed(accounts: Mapping[str, str]) -> str:
    return ", ".join(f"{text(handle)} on {NAMES[network]}" for network, handle in accounts.items())
