"""Typed places, resolved with no geocoder: coordinates, cinemas' names and the words of their addresses."""

from engine.gazetteer.lookup import Gazetteer

__all__ = ["Gazetteer"]
