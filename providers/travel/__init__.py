"""Routers: minutes from one point to several."""
