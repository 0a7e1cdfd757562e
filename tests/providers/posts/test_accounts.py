import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from providers.posts.accounts import Account, account_on, read_account

BLUESKY = Account("bluesky", "wren.bsky.social")
MASTODON = Account("mastodon", "wren@social.example")
X = Account("x", "wren_1")
SPELLINGS = {
    "@Wren.bsky.social": BLUESKY,
    "\u202a@wren.bsky.social\u202c": BLUESKY,
    "https://bsky.app/profile/wren.bsky.social/post/3k": BLUESKY,
    "bluesky wren": BLUESKY,
    "bsky.app/profile/did:plc:abc234": Account("bluesky", "did:plc:abc234"),
    "@wren@social.example": MASTODON,
    " wren@Social.Example. ": MASTODON,
    "Mastodon: @wren@social.example": MASTODON,
    "https://social.example/@wren/1174": MASTODON,
    "https://social.example/users/wren": MASTODON,
    "https://other.example/@wren@social.example": MASTODON,
    "@Wren_1": X,
    "twitter wren_1": X,
    "https://x.com/wren_1?s=21": X,
    "mobile.twitter.com/wren_1/status/20": X,
}


@pytest.mark.parametrize(("text", "account"), SPELLINGS.items())
def test_reads_handles_and_links_as_people_paste_them(text, account):
    assert read_account(text) == account


@pytest.mark.parametrize(
    "text",
    ["", "@", "wren", "two words", "@wren@localhost", "@wren@10.0.0.1", "wren@social.example:8443", "x.com/home",
     "mastodon wren", "x wren.bsky.social", "https://social.example/about", "@much_too_long_for_x_handles"]
)  # fmt: skip
def test_anything_else_is_no_account(text):
    assert read_account(text) is None


@given(st.sampled_from(list(SPELLINGS)), st.integers(0, 40), st.text(max_size=4))
def test_a_handle_is_safe_in_an_address_and_reads_as_itself(text, at, noise):
    if account := read_account(text[:at] + noise + text[at:]):
        assert re.fullmatch(r"[a-z0-9_.:@-]+", account.handle)
        assert account_on(account.network, account.handle) == account
