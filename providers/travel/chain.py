"""The router that the bot uses. It always answers, and says when the answer is second best."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from engine.domain.place import Mode, Point
from engine.errors import ProviderError
from engine.ports import Router, Routes
from providers.net.fallbacks import DEADLINE_SECONDS, Fallbacks
from providers.travel.estimate import EstimateRouter

APPROXIMATE = "Travel times are approximate: they come from a backup map."


class RouterChain:
    def __init__(self, routers: Sequence[Router], deadline: float = DEADLINE_SECONDS) -> None:
        self._routers = routers
        self._fallbacks = Fallbacks(routers, deadline)

    async def routes(
        self, origin: Point, destinations: Sequence[Point], mode: Mode, *, leave: datetime | None, user: str = ""
    ) -> Routes:
        if not destinations:
            return Routes(())
        blurred = origin.rounded(3)  # About 100 m: enough for a route, and not a front door.
        try:
            router, routes = await self._fallbacks.first(
                lambda router: router.routes(blurred, destinations, mode, leave=leave, user=user)
            )
        except ProviderError:
            return await EstimateRouter().routes(origin, destinations, mode, leave=leave)
        return routes if routes.notes or router is self._routers[0] else replace(routes, notes=(APPROXIMATE,))
