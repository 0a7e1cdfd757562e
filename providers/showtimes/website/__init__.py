"""Showings that a cinema publishes on its own site, as schema.org markup or an iCalendar feed."""
