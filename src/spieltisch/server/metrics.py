"""Prometheus metrics. None names a table."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "spieltisch_requests", "HTTP requests answered.", ["status"], registry=registry
        )
        self.request_seconds = Histogram(
            "spieltisch_request_seconds", "Time until an answer starts.", registry=registry
        )
        self.turns = Counter("spieltisch_turns", "Turns committed.", registry=registry)
        self.tables_created = Counter(
            "spieltisch_tables_created", "Tables created.", registry=registry
        )
        self.bot_moves = Counter(
            "spieltisch_bot_moves", "Bots' moves committed.", registry=registry
        )
        self.bot_seconds = Histogram(
            "spieltisch_bot_seconds", "Time that bots think.", registry=registry
        )
        self.bot_failures = Counter(
            "spieltisch_bot_failures", "Bots that crashed, hung or cheated.", registry=registry
        )
        self.tables_in_memory = Gauge(
            "spieltisch_tables_in_memory", "Tables in memory.", registry=registry
        )
        self.connections = Gauge("spieltisch_connections", "Live connections.", registry=registry)
