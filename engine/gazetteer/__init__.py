"""Typed places, resolved with no geocoder: coordinates, the map of the area, and cinemas' names and addresses."""

from engine.gazetteer.lookup import Gazetteer

__all__ = ["Gazetteer"]
