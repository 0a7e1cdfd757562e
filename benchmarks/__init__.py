"""Timings and figures, each beside its peer. Run them with `python -m benchmarks [NAME]...`."""
