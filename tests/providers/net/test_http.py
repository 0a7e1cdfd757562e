import asyncio
import gzip
import subprocess
import sys
import traceback
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise
from time import monotonic

import pytest
from aiohttp import web

from engine.errors import ProviderError
from providers.net.http import Http, Service, ServiceError, reading
from tests.support.serve import MockService

SERVICE = Service("Example")
ONCE = replace(SERVICE, retries=0)


class Scripted(MockService):
    """Gives the replies in `script`, then echoes the query."""

    def __init__(self):
        super().__init__()
        self.script = []
        self.times = []

    def routes(self):
        return [web.route("*", "/{path:.*}", self._answer)]

    async def _answer(self, request):
        self.times.append(monotonic())
        return self.script.pop(0) if self.script else web.json_response(dict(request.query))


@pytest.fixture
async def mock():
    async with Scripted() as mock:
        yield mock


@pytest.fixture
def errors():
    return []


@pytest.fixture
async def http(errors):
    async with Http(contact="ops@example.org", on_error=errors.append) as http:
        yield http


async def test_sends_text_as_text_and_says_who_is_calling(http, mock):
    assert await http.json(SERVICE, mock.url, params={"q": "a&b=c #é\n"}) == {"q": "a&b=c #é\n"}
    agent = mock.requests[0].headers["User-Agent"]
    assert agent.startswith("Matinee/") and "ops@example.org" in agent


async def test_retries_a_passing_failure_a_bounded_number_of_times(http, mock, errors):
    mock.script = [web.Response(status=503)]
    assert await http.json(SERVICE, mock.url) == {}
    assert errors == []

    mock.failure = "down"
    with pytest.raises(ServiceError, match="Example answered HTTP 503"):
        await http.json(SERVICE, mock.url)
    assert (len(mock.requests), errors) == (2 + 3, ["Example"])


async def test_gives_adapters_the_body_of_a_refusal_and_does_not_retry_it(http, mock):
    mock.script = [web.json_response({"code": 10005}, status=403)]
    with pytest.raises(ServiceError) as caught:
        await http.json(SERVICE, mock.url)
    assert (caught.value.status, caught.value.json(), len(mock.requests)) == (403, {"code": 10005}, 1)


async def test_waits_as_long_as_retry_after_asks(http, mock):
    mock.script = [web.Response(status=429, headers={"Retry-After": "1"})]
    await http.json(SERVICE, mock.url)
    assert mock.times[1] - mock.times[0] >= 1


@pytest.mark.parametrize("as_date", [False, True])
async def test_a_wait_past_the_deadline_fails_at_once_and_is_still_obeyed(http, mock, as_date):
    header = format_datetime(datetime.now(UTC) + timedelta(minutes=2), usegmt=True) if as_date else "120"
    mock.script = [web.Response(status=429, headers={"Retry-After": header})]
    for problem in ("HTTP 429", "left alone"):
        with pytest.raises(ServiceError, match=problem):
            await http.json(SERVICE, mock.url)
    assert len(mock.requests) == 1


async def test_the_deadline_covers_a_body_that_drips(http):
    class Dripping(Scripted):
        async def _answer(self, request):
            response = web.StreamResponse()
            await response.prepare(request)
            while True:
                await response.write(b" ")
                await asyncio.sleep(0.02)

    async with Dripping() as mock:
        with pytest.raises(ServiceError, match="in time"):
            await http.json(replace(SERVICE, timeout=0.2), mock.url)


@pytest.mark.parametrize("packed", [False, True])
async def test_refuses_a_body_past_the_cap_even_if_it_arrives_small(http, mock, packed):
    body = b"0" * 2_000_000
    headers = {"Content-Encoding": "gzip"} if packed else {}
    mock.script = [web.Response(body=gzip.compress(body) if packed else body, headers=headers)]
    with pytest.raises(ServiceError, match="more than 100,000 bytes"):
        await http.request(replace(SERVICE, max_bytes=100_000), mock.url)


@pytest.mark.parametrize("failure", ["down", "html", "rubbish", "hang-up"])
async def test_no_error_holds_the_address_or_the_key(http, mock, errors, failure):
    mock.failure = failure
    params = {"key": "s3cret", "at": "51.532"}
    with pytest.raises(ProviderError) as caught:
        await http.json(ONCE, mock.url, params=params)
    shown = "".join(traceback.format_exception(caught.value))
    assert not any(secret in shown for secret in (*params.values(), mock.url))
    assert errors == ["Example"]


@pytest.mark.parametrize("url", ["", "example.org/feed", "ftp://example.org", "http://["])
async def test_names_a_malformed_address(http, url):
    with pytest.raises(ServiceError, match="does not start with"):
        await http.json(SERVICE, url)


async def test_a_key_with_a_line_break_is_not_sent(http, mock):
    with pytest.raises(ServiceError, match="cannot be sent"):
        await http.json(SERVICE, mock.url, headers={"X-Key": "abc\ndef"})
    assert mock.requests == []


async def test_identical_calls_in_flight_are_made_once_even_if_the_first_caller_leaves(http, mock):
    mock.delay = 0.1
    calls = [asyncio.create_task(http.json(SERVICE, mock.url, params={"q": q})) for q in "aaab"]
    await asyncio.sleep(0)
    calls[0].cancel()
    assert await asyncio.gather(*calls[1:]) == [{"q": "a"}, {"q": "a"}, {"q": "b"}]
    assert len(mock.requests) == 2


async def test_keeps_to_the_rate_limit(http, mock):
    paced, start = replace(SERVICE, per_second=10), monotonic()
    await asyncio.gather(*(http.json(paced, mock.url, params={"n": n}) for n in range(4)))
    assert all(moment - start >= 0.099 * turn for turn, moment in enumerate(mock.times))
    assert all(earlier < later for earlier, later in pairwise(mock.times))


async def test_a_call_that_cannot_get_its_turn_is_refused_without_blaming_the_service(http, mock):
    paced = replace(SERVICE, per_second=0.1, timeout=0.5)
    results = await asyncio.gather(
        *(http.json(paced, mock.url, params={"n": n}) for n in range(5)), return_exceptions=True
    )
    assert ["rate limit" in str(result) for result in results] == [False, True, True, True, True]
    assert not http.circuit_is_open(paced, mock.url)


async def test_leaves_a_failing_service_alone_then_tries_again(http, mock):
    service, mock.failure = replace(ONCE, cool_off=0.4), "down"
    for _ in range(5):
        with pytest.raises(ServiceError):
            await http.json(service, mock.url)
    assert len(mock.requests) == 3

    mock.failure = None
    await asyncio.sleep(0.4)
    assert await http.json(service, mock.url) == {}


async def test_follows_a_redirect_unless_it_would_carry_a_key(http, mock):
    mock.script = [web.Response(status=302, headers={"Location": "/moved?here=1"})]
    assert await http.json(SERVICE, mock.url) == {"here": "1"}

    mock.script = [web.Response(status=302, headers={"Location": "/moved"})]
    with pytest.raises(ServiceError, match="HTTP 302"):
        await http.json(SERVICE, mock.url, headers={"X-API-Key": "s3cret"})


async def test_a_guarded_host_is_reached_at_the_checked_address_with_no_redirect(http, mock):
    async def resolver(host):
        return ["127.0.0.1"]

    url = mock.url.replace("127.0.0.1", "social.test")
    assert await http.json(SERVICE, url, resolver=resolver) == {}
    assert mock.requests[0].host.startswith("social.test")

    mock.script = [web.Response(status=302, headers={"Location": mock.url})]
    with pytest.raises(ServiceError, match="HTTP 302") as caught:
        await http.json(SERVICE, url, resolver=resolver)
    assert (len(mock.requests), caught.value.location) == (2, mock.url)


async def test_the_resolver_may_refuse_even_a_numeric_host(http, mock):
    async def resolver(host):
        raise ProviderError("not a public host")

    with pytest.raises(ProviderError, match="not a public host"):
        await http.json(SERVICE, mock.url, resolver=resolver)
    assert mock.requests == []


def test_a_reply_of_the_wrong_shape_is_the_services_failure():
    with pytest.raises(ProviderError, match="Example sent a reply that cannot be read"), reading(SERVICE):
        _ = {"features": None}["features"][0]


def test_an_offline_command_does_not_pay_for_the_http_libraries(request):
    code = "import sys, bot.wiring.places; print({'aiohttp', 'googlemaps', 'tenacity'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=request.config.rootpath)
    assert done.stdout.strip() == "set()"
