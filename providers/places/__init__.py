"""Geocoders: typed words to a place, and a point to its name."""
