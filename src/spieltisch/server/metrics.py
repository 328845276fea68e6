"""Prometheus metrics. None names a table."""

from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        counter = partial(Counter, namespace="spieltisch", registry=self.registry)
        gauge = partial(Gauge, namespace="spieltisch", registry=self.registry)
        histogram = partial(Histogram, namespace="spieltisch", registry=self.registry)
        self.requests = counter("requests", "HTTP requests answered.", ["status"])
        self.request_seconds = histogram("request_seconds", "Time until an answer starts.")
        self.turns = counter("turns", "Turns committed.")
        self.tables_created = counter("tables_created", "Tables created.")
        self.bot_moves = counter("bot_moves", "Bots' moves committed.")
        self.bot_seconds = histogram("bot_seconds", "Time that bots think.")
        self.bot_failures = counter("bot_failures", "Bots that crashed, hung or cheated.")
        self.alerts = counter("alerts", "Attempts to send an alert.", ["status"])
        self.tables_in_memory = gauge("tables_in_memory", "Tables in memory.")
        self.gc_sweeps = counter("gc_sweeps", "Full garbage collections.")
        self.gc_pause = gauge("gc_longest_pause_seconds", "The longest garbage collection.")
        self.connections = gauge("connections", "Live connections.")
