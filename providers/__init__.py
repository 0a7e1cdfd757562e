"""Fetches: a module per outside service or kind of file, behind the ports of the engine."""
