"""Mock services on loopback."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp import web


@asynccontextmanager
async def serve(app):
    """Serve an aiohttp application on a free port, and give its address, with no trailing slash."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


FAILURES = ("down", "html", "rubbish", "wrong-shape", "hang-up")  # What can go wrong with any service.


class MockService:
    """A base for mocks: `async with Mock() as mock` serves `routes()` at `mock.url`.

    `delay` (seconds) and `failure` (one of FAILURES, or a word of the mock's own) may be set at any time.
    """

    def __init__(self, *, delay=0.0, failure=None):
        self.delay = delay
        self.failure = failure
        self.requests = []

    def routes(self):
        raise NotImplementedError

    async def __aenter__(self):
        app = web.Application(middlewares=[self._misbehave])
        app.add_routes(self.routes())
        self._serving = serve(app)
        self.url = await self._serving.__aenter__()
        return self

    async def __aexit__(self, *error):
        await self._serving.__aexit__(*error)

    @web.middleware
    async def _misbehave(self, request, handler):
        self.requests.append(request)
        await asyncio.sleep(self.delay)
        match self.failure:
            case "down":
                return web.Response(status=503, text="<html><h1>Service Unavailable</h1>", content_type="text/html")
            case "html":
                return web.Response(text="<html><h1>Sign in to this network</h1>", content_type="text/html")
            case "rubbish":
                return web.Response(body=b'\xff\x00{"a":', content_type="application/json")
            case "wrong-shape":
                return web.json_response({"unexpected": [None, 1]})
            case "hang-up":
                request.transport.close()
                return web.Response()
        return await handler(request)
