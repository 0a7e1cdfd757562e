"""The guard on Mastodon hosts, with a fake resolver and no connection."""

from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest

from engine.errors import MatineeError
from providers.net.http import ServiceError
from providers.posts.hosts import host_name, public_only
from providers.posts.mastodon import SERVICE, Mastodon

SINCE = datetime(2027, 1, 1, tzinfo=UTC)
PUBLIC = "93.184.216.34"
PRIVATE = (
    "127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1",
    "240.0.0.1", "::1", "::", "fc00::1", "fe80::1", "fec0::1", "ff0e::1", "::ffff:127.0.0.1", "::127.0.0.1",
    "64:ff9b::a00:1", "2002:a00:1::",
)  # fmt: skip


def resolving(**addresses):
    async def resolve(host):
        return addresses.get(host.partition(".")[0], [])

    return resolve


class NoNetwork:
    """Stands in for `Http`: notes where each call would have gone. The domain `split` redirects its WebFinger."""

    def __init__(self, redirect=""):
        self.redirect, self.calls = redirect, []

    async def json(self, service, url, *, params, resolver):
        host, path = urlsplit(url).hostname, urlsplit(url).path
        self.calls.append((url, await resolver(host)))
        if host != "split.example":
            return {"id": "7"} if path.endswith("lookup") else []
        raise ServiceError(SERVICE, "failed", status=301 if "webfinger" in path else 404, location=self.redirect)


@pytest.mark.parametrize("address", PRIVATE)
async def test_one_address_that_is_not_public_refuses_the_host(address):
    with pytest.raises(MatineeError, match="public internet"):
        await public_only(resolving(social=[PUBLIC, address]))("social.example")


@pytest.mark.parametrize("address", [PUBLIC, "2606:4700::1111", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"])
async def test_public_addresses_pass(address):
    assert await public_only(resolving(social=[address]))("social.example") == [address]


@pytest.mark.parametrize(
    "text",
    ["localhost", "127.0.0.1", "0x7f.0x1", "2130706433", "[::1]", "a.example:8443", "me@a.example", "a.example/x",
     "a..example", "a.example\n", "-a.example", "１２７.０.０.１", "a." * 130 + "example", ""]
)  # fmt: skip
def test_only_a_dotted_name_is_a_host(text):
    assert host_name(text) is None


def test_an_international_name_is_encoded():
    assert host_name("Bücher.Example") == "xn--bcher-kva.example"


async def test_every_call_goes_on_https_to_the_address_that_was_checked():
    http = NoNetwork()
    await Mastodon(http, resolve=resolving(social=[PUBLIC])).posts("wren@social.example", since=SINCE, limit=5)
    assert http.calls == [
        ("https://social.example/api/v1/accounts/lookup", [PUBLIC]),
        ("https://social.example/api/v1/accounts/7/statuses", [PUBLIC]),
    ]


async def test_a_host_that_turns_private_later_is_refused_then():
    addresses, http = [PUBLIC], NoNetwork()
    mastodon = Mastodon(http, resolve=resolving(social=addresses))
    await mastodon.posts("wren@social.example", since=SINCE, limit=5)
    addresses[0] = "10.0.0.1"
    with pytest.raises(MatineeError, match="public internet"):
        await mastodon.posts("wren@social.example", since=SINCE, limit=5)
    assert len(http.calls) == 2


async def test_a_split_domain_is_followed_to_its_server():
    http = NoNetwork("https://social.example/.well-known/webfinger?resource=acct:wren@split.example")
    mastodon = Mastodon(http, resolve=resolving(split=[PUBLIC], social=[PUBLIC]))
    await mastodon.posts("wren@split.example", since=SINCE, limit=5)
    assert http.calls[-1][0] == "https://social.example/api/v1/accounts/7/statuses"


@pytest.mark.parametrize(
    "target", ["https://inner.example/", "https://10.0.0.1/", "http://social.example/", "https://social.example:81/"]
)
async def test_a_redirect_is_checked_like_any_host(target):
    http = NoNetwork(target)
    mastodon = Mastodon(http, resolve=resolving(split=[PUBLIC], social=[PUBLIC], inner=["10.0.0.1"]))
    with pytest.raises(MatineeError, match="can't find"):
        await mastodon.posts("wren@split.example", since=SINCE, limit=5)
    assert {urlsplit(url).hostname for url, _ in http.calls} == {"split.example"}
