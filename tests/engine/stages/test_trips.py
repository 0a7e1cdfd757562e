from dataclasses import dataclass, field, replace
from datetime import timedelta

import numpy as np
import pytest

from engine.domain.listing import Cinema
from engine.domain.place import Cell, Mode, Place, Point
from engine.ports import Routes
from engine.stages.trips import MARGIN_MINUTES
from providers.travel.estimate import estimates
from tests.support.programmes import NOW, ZONE, asking, film, recommender, show


@dataclass
class RecordingRouter:
    origins: set = field(default_factory=set)

    async def routes(self, origin, destinations, mode, *, leave, user=""):
        self.origins.add(origin)
        return Routes(tuple(estimates(origin, destinations, mode)))


def near(point, chance, degrees):
    return Point(point.lat + chance.normal(0, degrees), point.lon + chance.normal(0, degrees))


def somewhere_in(cell, chance):
    low, high = cell.corners[0], cell.corners[-1]
    return Point(chance.uniform(low.lat, high.lat), chance.uniform(low.lon, high.lon))


@pytest.mark.parametrize("centre", [Point(51.5, -0.001), Point(-33.9, 151.2), Point(0.001, 32.6), Point(69.6, 18.9)])
@pytest.mark.parametrize("routed", [False, True])
async def test_a_groups_answer_is_the_same_from_anywhere_in_a_cell_and_all_of_the_cell_can_get_there(centre, routed):
    chance, router = np.random.default_rng(7), RecordingRouter()
    cinemas = [Cinema(f"c{n}", f"c{n}", near(centre, chance, 0.015), ZONE.key) for n in range(12)]
    starts = (NOW + timedelta(minutes=int(minutes)) for minutes in chance.integers(10, 90, 60))
    shows = [show(film(f"f{n % 20}"), start, cinemas[n % 12]) for n, start in enumerate(starts)]
    engine, offered = recommender(*shows, **({"router": router} if routed else {})), 0

    for _ in range(15):
        cell, mode = Cell.around(near(centre, chance, 0.008)), list(Mode)[chance.integers(len(Mode))]
        within, wished = int(chance.integers(15, 60)), {cinemas[chance.integers(12)].name}
        asker = replace(asking(place=Place("", centre), mode=Mode.DRIVE, cinemas=wished), in_group=True)
        points, answers = [somewhere_in(cell, chance) for _ in range(3)], []
        for point in points:
            member = replace(asking(place=Place("", point), mode=mode, within=within), in_group=True)
            found = await engine.recommend([member, asker] if within % 2 else [asker, member], NOW)
            answers.append(replace(found, offers=[(offer.label, offer.films) for offer in found.offers]))
        assert answers[0] == answers[1] == answers[2]
        for pick in answers[0].picks:
            offered += 1
            longest = max(estimates(point, [pick.cinema.point], mode)[0] for point in (*points, *cell.corners))
            assert longest <= min(within, (pick.showing.starts - NOW).total_seconds() / 60 - MARGIN_MINUTES) + 0.01
    assert offered > 10
    assert all(origin == Cell.around(origin).centre for origin in router.origins)


@pytest.mark.parametrize("point", [Point(51.5, -0.1), Point(-54.8, -68.3), Point(1.3, 103.8), Point(78.2, 15.6)])
def test_a_cell_is_about_a_kilometre_each_way(point):
    south_west, south_east, north_west, _ = Cell.around(point).corners
    assert south_west.km_to(south_east) == pytest.approx(1, abs=0.01)
    assert south_west.km_to(north_west) == pytest.approx(1, abs=0.01)
