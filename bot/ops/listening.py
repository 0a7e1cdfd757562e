"""Opens a port for one of our small web applications."""

import errno
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from engine.errors import MatineeError

log = logging.getLogger(__name__)


@asynccontextmanager
async def listening(app: web.Application, what: str, host: str, port: int, *, or_any: bool) -> AsyncIterator[None]:
    """`what` is the word in its settings' names. With `or_any`, a port that is taken gives way to a free one."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        for candidate in (port, 0):
            try:
                await web.TCPSite(runner, host, candidate).start()
                break
            except OSError as error:
                if not (or_any and candidate and error.errno == errno.EADDRINUSE):
                    cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown address"
                    mend = f"set MATINEE_{what.upper()}_HOST or MATINEE_{what.upper()}_PORT"
                    raise MatineeError(f"cannot listen on {host}:{port} ({cause}): {mend}") from None
                log.warning("port %d is taken, so another is used for %s", port, what)
        log.info("%s on %s port %d", what, host, runner.addresses[0][1])
        yield
    finally:
        await runner.cleanup()
