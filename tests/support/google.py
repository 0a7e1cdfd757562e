"""Google's Geocoding, Routes and Distance Matrix on loopback."""

from datetime import UTC, datetime

from aiohttp import web

from engine.domain.place import Mode, Point
from tests.support import atlas
from tests.support.serve import MockService

KEY = "AIzaTestKey-0123456789"
_MODES = {"WALK": Mode.WALK, "BICYCLE": Mode.CYCLE, "DRIVE": Mode.DRIVE, "TRANSIT": Mode.TRANSIT}
_LEGACY_MODES = {"walking": Mode.WALK, "bicycling": Mode.CYCLE, "driving": Mode.DRIVE, "transit": Mode.TRANSIT}
_TYPES = {
    "suburb": ["sublocality", "political"],
    "city": ["locality", "political"],
    "street": ["route"],
    "cafe": ["cafe", "establishment"],
    "house": ["street_address"],
}
_DENIALS = {
    "billing": "You must enable Billing on the Google Cloud Project.",
    "restricted": "This IP, site or mobile application is not authorized to use this API key. Request received from "
    "IP address 192.0.2.1, with empty referer",
}


class MockGoogle(MockService):
    """Its own failures: "quota", "billing", "restricted", "element" (the first one fails) or a legacy status.

    `minutes(origin, destination, mode)` gives the times, `enabled` the project's APIs, and `elements` what was billed.
    """

    def __init__(self, *, spots=atlas.SPOTS, minutes=atlas.travel_minutes, enabled=("geocoding", "routes"), **options):
        super().__init__(**options)
        self.spots, self.minutes, self.enabled = spots, minutes, set(enabled)
        self.elements = 0
        self.bodies = []

    @property
    def settings(self):
        return {"google_maps_key": KEY, "google_maps_url": self.url, "google_routes_url": self.url}

    def routes(self):
        return [
            web.get("/maps/api/geocode/json", self._geocode),
            web.get("/maps/api/distancematrix/json", self._distance_matrix),
            web.post("/distanceMatrix/v2:computeRouteMatrix", self._route_matrix),
        ]

    def _legacy_refusal(self, request, api, off):
        if request.query.get("key") != KEY:
            return _status("REQUEST_DENIED", "The provided API key is invalid.")
        if api not in self.enabled or self.failure in _DENIALS:
            return _status("REQUEST_DENIED", _DENIALS.get(self.failure, off))
        if self.failure == "quota":
            return _status("OVER_QUERY_LIMIT", "You have exceeded your rate-limit for this API.")
        return _status(self.failure, "") if self.failure and self.failure.isupper() else None

    async def _geocode(self, request):
        refusal = self._legacy_refusal(request, "geocoding", "This API project is not authorized to use this API.")
        if refusal is not None:
            return refusal
        if "latlng" in request.query:
            spots = atlas.nearest(self.spots, _point(request.query["latlng"]))
        elif request.query.get("address"):
            spots = atlas.search(self.spots, request.query["address"])
        else:
            return _status("INVALID_REQUEST", "Invalid request. Missing the 'address' parameter.")
        return web.json_response({"results": [_result(s) for s in spots], "status": "OK" if spots else "ZERO_RESULTS"})

    async def _distance_matrix(self, request):
        off = "You're calling a legacy API, which is not enabled for your project."
        if (refusal := self._legacy_refusal(request, "distance-matrix", off)) is not None:
            return refusal
        query = request.query
        origin, ends = _point(query["origins"]), [_point(text) for text in query["destinations"].split("|")]
        if len(ends) > 25:
            return _status("MAX_DIMENSIONS_EXCEEDED", "")
        if query.get("departure_time", "now") != "now" and int(query["departure_time"]) < datetime.now(UTC).timestamp():
            return _status("INVALID_REQUEST", "departure_time is in the past.")
        self.elements += len(ends)
        times = [self.minutes(origin, end, _LEGACY_MODES[query["mode"]]) for end in ends]
        elements = [
            {"status": "ZERO_RESULTS"} if time is None else {"status": "OK", "duration": {"value": round(time * 60)}}
            for time in times
        ]
        if self.failure == "element":
            elements[0] = {"status": "NOT_FOUND"}
        return web.json_response({"rows": [{"elements": elements}], "status": "OK"})

    async def _route_matrix(self, request):
        body = await request.json()
        self.bodies.append(body)
        if request.headers.get("X-Goog-Api-Key") != KEY:
            return _error(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.")
        if "routes" not in self.enabled or self.failure in _DENIALS:
            off = "Routes API has not been used in project 1234 before or it is disabled."
            return _error(403, "PERMISSION_DENIED", _DENIALS.get(self.failure, off))
        if self.failure == "quota":
            return _error(429, "RESOURCE_EXHAUSTED", "Quota exceeded.")
        if fault := _fault(request, body):
            return _error(400, "INVALID_ARGUMENT", fault)
        (origin,), ends = ([_waypoint(point) for point in body[side]] for side in ("origins", "destinations"))
        self.elements += len(ends)
        elements = []
        for index, end in enumerate(ends):
            time = self.minutes(origin, end, _MODES[body["travelMode"]])
            element = {"originIndex": 0, "destinationIndex": index, "status": {}, "condition": "ROUTE_NOT_FOUND"}
            if self.failure == "element" and index == 0:
                element = {"status": {"code": 13, "message": "Internal error."}}
            elif time is not None:
                element |= {"condition": "ROUTE_EXISTS", "duration": f"{time * 60:.1f}s"}
            elements.append(element)
        mask = request.headers["X-Goog-FieldMask"].split(",")
        return web.json_response([{k: v for k, v in element.items() if k in mask} for element in reversed(elements)])


def _fault(request, body):
    mode, traffic = body["travelMode"], body.get("routingPreference", "TRAFFIC_UNAWARE") != "TRAFFIC_UNAWARE"
    leave = body.get("departureTime")
    faults = {
        "FieldMask is a required parameter.": "X-Goog-FieldMask" not in request.headers,
        "Routing preference cannot be set for this travel mode.": "routingPreference" in body and mode != "DRIVE",
        "Timestamp cannot be set for TRAFFIC_UNAWARE routing mode.": leave and mode == "DRIVE" and not traffic,
        "Timestamp must be set to a future time.": leave
        and mode != "TRANSIT"
        and datetime.fromisoformat(leave) <= datetime.now(UTC),
        "Too many or too few elements.": not 0 < len(body["destinations"]) <= (100 if mode == "TRANSIT" else 625),
    }
    return next((message for message, found in faults.items() if found), None)


def _status(status, message):
    return web.json_response({"error_message": message, "results": [], "rows": [], "status": status})


def _error(code, status, message):
    return web.json_response([{"error": {"code": code, "message": message, "status": status}}], status=code)


def _point(text):
    return Point(*map(float, text.split(",")))


def _waypoint(waypoint):
    at = waypoint["waypoint"]["location"]["latLng"]
    return Point(at["latitude"], at["longitude"])


def _result(spot):
    parts = [(spot.name, _TYPES[spot.kind]), (spot.city, ["postal_town"]), (spot.postcode, ["postal_code"])]
    return {
        "address_components": [
            {"long_name": name, "short_name": name, "types": types} for name, types in parts if name
        ],
        "formatted_address": f"{spot.name}, {spot.city}, {spot.country}",
        "geometry": {"location": {"lat": spot.point.lat, "lng": spot.point.lon}},
        "place_id": "ChIJ-made-up",
        "types": _TYPES[spot.kind],
    }
