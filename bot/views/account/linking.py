"""Linking and unlinking accounts."""

from collections.abc import Collection, Mapping

from bot.messages.reply import Reply
from bot.views.wording import MY_PICKS, TONIGHT, counted, press, say, text

NAMES = {"bluesky": "Bluesky", "mastodon": "Mastodon", "x": "X", "letterboxd": "Letterboxd"}
_EXAMPLES = {
    "bluesky": "name.bsky.social",
    "mastodon": "@name@mastodon.social",
    "x": "x.com/name",
    "letterboxd": "letterboxd.com/name",
}
_TERMS = (
    "Each time you ask for a film, I read the mood of your latest public posts, then drop them. I keep the account's "
    "name, and which films you have posted about in which mood (from X, only the name)."
)
_AGAIN = press("Try again", "connect")

NOT_AN_ACCOUNT = say("That does not look like an account. Send its handle, or a link to it.", buttons=[[TONIGHT]])
WHICH_DIARY = say(
    "Send your Letterboxd name with the command: <i>/letterboxd name</i>. I'll read your public diary daily."
)


def which_account(networks: Collection[str], linked: Mapping[str, str]) -> Reply:
    return say(
        _TERMS,
        "",
        "To agree, send me your account:",
        *(
            f"• {NAMES[network]}{', for ratings' * (network == 'letterboxd')}: <code>{_EXAMPLES[network]}</code>"
            for network in networks
        ),
        f"\nLinked now: {_listed(linked)}. /disconnect undoes it." if linked else None,
    )


def confirm(network: str, handle: str, serial: str) -> Reply:
    question = f"Link {text(handle)} on {NAMES[network]}?"
    return say(_TERMS, "", question, buttons=[[press("Link it", "link", serial, 0), TONIGHT]])


def refused(why: str) -> Reply:
    return say(f"{text(why.rstrip('.'), 300)}. Nothing was linked.", buttons=[[_AGAIN]])


def unreachable(network: str) -> Reply:
    return say(f"I can't read {NAMES[network]} just now, so nothing was linked.", buttons=[[_AGAIN]])


def linked(network: str, handle: str, films: int) -> Reply:
    learnt = f" I found {counted(films, 'film')} in your posts." if films else ""
    return say(f"Linked {text(handle)} on {NAMES[network]}.{learnt} /disconnect undoes it.", buttons=[[MY_PICKS]])


def diary_linked(name: str) -> Reply:
    return say(f"I'll read {text(name)}'s Letterboxd diary daily. It holds only recent films: /import brings the rest.")


def not_available(network: str) -> Reply:
    instead = "/import takes its export" if network == "letterboxd" else "You can still paste or forward a post to me"
    return say(f"This bot is not set up to read {NAMES[network]}. {instead}.", buttons=[[TONIGHT]])


def which_to_unlink(accounts: Mapping[str, str]) -> Reply:
    if not accounts:
        return say("No account is linked. /connect links one.")
    buttons = [[press(f"Unlink {NAMES[network]}", "disconnect", network)] for network in accounts]
    return say(f"Linked now: {_listed(accounts)}.", buttons=buttons)


def unlinked(network: str) -> Reply:
    kept = "The ratings that came from it stay." if network == "letterboxd" else "What I learnt from it is deleted."
    return say(f"{NAMES[network]} is unlinked. {kept}", buttons=[[TONIGHT]])


def _listed(accounts: Mapping[str, str]) -> str:
    return ", ".join(f"{text(handle)} on {NAMES[network]}" for network, handle in accounts.items())
