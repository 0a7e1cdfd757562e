"""London's districts, for when there is neither a map nor a geocoder. The points are model-written, and approximate."""

import csv
from collections.abc import Sequence
from importlib.resources import files

from engine.domain.listing import Cinema
from engine.domain.place import Point
from engine.gazetteer.area_map import AreaMap, MappedKind, MapPlace

_LONDON = MapPlace("London", Point(51.508, -0.128), MappedKind.CITY)
_LONDON_KM = 30


def districts_around(cinemas: Sequence[Cinema]) -> AreaMap:
    """Empty unless one of the cinemas is in London."""
    if all(cinema.point.km_to(_LONDON.point) > _LONDON_KM for cinema in cinemas):
        return AreaMap()
    rows = csv.DictReader(files(__package__).joinpath("districts.csv").read_text("utf-8").splitlines())
    points = {row["name"]: Point(float(row["lat"]), float(row["lon"])) for row in rows}
    return AreaMap([_LONDON, *(MapPlace(name, point, MappedKind.DISTRICT) for name, point in points.items())])
