"""Which account someone means by a handle or by a link to a profile."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from providers.posts.hosts import host_name

LONGEST_TEXT = 500

_NETWORKS = {"bluesky": "bluesky", "bsky": "bluesky", "mastodon": "mastodon", "x": "x", "twitter": "x"}
_NAMED = re.compile(rf"({'|'.join(_NETWORKS)}):?\s+(\S+)")
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2066-\u2069]")  # Apps put these around a copied handle.
_REST = r"(?:[/?#]\S*)?"
_BLUESKY_LINK = re.compile(rf"(?:www\.)?bsky\.app/profile/([^/?#]+){_REST}")
_X_LINK = re.compile(rf"(?:www\.|mobile\.)?(?:x|twitter)\.com/@?([^/?#]+){_REST}")
_MASTODON_LINK = re.compile(rf"([^/@]+)/(?:web/|deck/)?(?:@|users/)([^/?#]+){_REST}")
_DID = re.compile(r"did:(?:plc|web):[a-z0-9.-]{1,253}")
_MASTODON_NAME = re.compile(r"[a-z0-9_](?:[a-z0-9_.-]{0,62}[a-z0-9_])?")
_X_NAME = re.compile(r"[a-z0-9_]{1,15}")
_X_PAGES = frozenset({"home", "i", "explore", "search", "settings", "messages", "notifications", "intent", "hashtag"})


@dataclass(frozen=True, slots=True)
class Account:
    network: str  # "bluesky", "mastodon" or "x"
    handle: str  # Lower case, with no leading @: "wren.bsky.social", "wren@social.example", "wren".


def read_account(text: str) -> Account | None:
    """A name with neither a dot nor a server is X's if it has an @. The network may be named: "bluesky wren"."""
    text = unquote(_INVISIBLE.sub("", text[:LONGEST_TEXT])).lower().strip().strip("<>\"'").rstrip(".,")
    if named := _NAMED.fullmatch(text):
        network, name = _NETWORKS[named[1]], named[2]
        if not set(name) & set(".:/") and network != "mastodon":
            return account_on(network, f"{name}.bsky.social" if network == "bluesky" else name)
        account = read_account(name)
        return account if account and account.network == network else None
    address = re.sub(r"^https?://", "", text)
    if link := _BLUESKY_LINK.fullmatch(address):
        return account_on("bluesky", link[1])
    if link := _X_LINK.fullmatch(address):
        return None if link[1] in _X_PAGES else account_on("x", link[1])
    if link := _MASTODON_LINK.fullmatch(address):
        return account_on("mastodon", link[2] if "@" in link[2] else f"{link[2]}@{link[1]}")
    return (
        account_on("mastodon", text)
        or account_on("bluesky", text)
        or (account_on("x", text) if text[:1] == "@" else None)
    )


def account_on(network: str, handle: str) -> Account | None:
    """None if the network has no such handles. What passes is safe in a path or a query."""
    handle = handle.lower().removeprefix("@")
    if network == "mastodon":
        name, _, server = handle.partition("@")
        valid = f"{name}@{host}" if _MASTODON_NAME.fullmatch(name) and (host := host_name(server)) else None
    elif network == "bluesky":
        valid = handle if _DID.fullmatch(handle) else host_name(handle)
    else:
        valid = handle if _X_NAME.fullmatch(handle) else None
    return Account(network, valid) if valid else None
