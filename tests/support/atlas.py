"""The small world that the map mocks share."""

from dataclasses import dataclass

from engine.domain.place import Area, Mode, Point
from providers.travel.estimate import estimates

LONDON = Area(Point(51.5074, -0.1278), 30, "GB")
ANGEL = Point(51.5322, -0.1058)


@dataclass(frozen=True)
class Spot:
    name: str
    point: Point
    kind: str = "suburb"  # Or "city", "cafe", "street" or "house".
    city: str = "London"
    country: str = "United Kingdom"
    postcode: str = ""


SPOTS = (
    Spot("Richmond", Point(37.5407, -77.436), "city", "Virginia", "United States"),
    Spot("Richmond", Point(51.4613, -0.3037)),
    Spot("Angel", ANGEL, postcode="N1 9LQ"),
    Spot("Hayes", Point(51.5127, -0.4211), postcode="UB3"),
    Spot("Hayes", Point(51.3779, 0.0168), postcode="BR2"),
    Spot("Paris Garden", Point(51.5065, -0.1062), "street"),
    Spot("Paris", Point(51.55, -0.2), "cafe"),
    Spot("Paris", Point(48.8535, 2.3484), "city", "Paris", "France"),
    Spot("12 Acacia Road", Point(51.5353, -0.1716), "house"),
)


def search(spots, text):
    """Loosely, and with no regard to distance, so that the choice is left to the adapter."""
    first = text.lower().replace(",", " ").split()[:1]
    return [spot for spot in spots if first and first[0] in spot.name.lower().split()]


def nearest(spots, point):
    return [spot for spot in sorted(spots, key=lambda spot: point.km_to(spot.point)) if point.km_to(spot.point) < 5][:1]


def travel_minutes(origin, destination, mode):
    """Unlike the estimate, so that a test can tell them apart. No route crosses the sea."""
    return None if origin.km_to(destination) > 200 else 1.1 * estimates(origin, [destination], Mode(mode))[0]
