"""Prometheus metrics. Labels are our own words, never a user's."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

registry = CollectorRegistry()
ProcessCollector(registry=registry)

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

stages = Histogram("matinee_stage_seconds", "Answer time by stage.", ["stage"], buckets=BUCKETS, registry=registry)
loop_lag = Histogram("matinee_loop_lag_seconds", "How late the event loop wakes.", buckets=BUCKETS, registry=registry)
provider_errors = Counter("matinee_provider_errors", "Failed calls to a service.", ["service"], registry=registry)
turns = Counter("matinee_turns", "Events handled.", ["trigger", "result"], registry=registry)
sends = Counter("matinee_sends", "Attempts to send a reply.", ["result"], registry=registry)
queue_depth = Gauge("matinee_queue_depth", "Rows waiting.", ["queue"], registry=registry)
queue_age = Gauge("matinee_queue_age_seconds", "The wait of the oldest row.", ["queue"], registry=registry)
listings_age = Gauge("matinee_listings_age_seconds", "Time since the listings were published.", registry=registry)
spent_units = Gauge("matinee_spent_units", "Paid units booked today.", ["service"], registry=registry)
spent_dollars = Gauge("matinee_spent_dollars", "Their cost at list prices.", ["service"], registry=registry)


def observe_stage(name: str, seconds: float) -> None:
    stages.labels(name).observe(seconds)


def count_provider_error(service: str) -> None:
    provider_errors.labels(service).inc()
