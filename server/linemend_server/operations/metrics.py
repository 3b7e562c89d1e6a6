"""Prometheus metrics. Those of jobs come from the records, so they cover every worker and survive a restart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import sqlalchemy as sa
from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from linemend_worker.job import UNFINISHED
from linemend_worker.service import Service
from linemend_worker.store.database import Now
from linemend_worker.store.records import DURATION_BUCKETS
from linemend_worker.store.tables import jobs, outcomes


class Metrics(Collector):
    def __init__(self, service: Service) -> None:
        self._database = service.database
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self.requests = Histogram(
            "linemend_request_seconds", "Time to answer.", ("method", "route", "status"), registry=self._registry
        )

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        unfinished = sa.select(jobs.c.state, sa.func.count()).where(jobs.c.state.in_(UNFINISHED)).group_by(jobs.c.state)
        oldest = sa.select(Now() - sa.func.min(jobs.c.created_at)).where(jobs.c.state == "queued")
        with self._database.connect() as connection:
            counts = dict(connection.execute(unfinished).all())
            waited = connection.scalar(oldest) or 0
            totals = connection.execute(sa.select(outcomes)).all()
        for state in UNFINISHED:
            yield GaugeMetricFamily(f"linemend_jobs_{state}", f"Jobs that are {state}.", counts.get(state, 0))
        yield GaugeMetricFamily("linemend_oldest_queued_seconds", "How long the oldest queued job has waited.", waited)
        yield _ended(totals)
        yield _durations([row for row in totals if row.outcome == "done"])


def _ended(totals: Sequence[Any]) -> Metric:
    counts = Counter({"done": 0})
    for row in totals:
        counts[row.outcome] += row.jobs
    family = CounterMetricFamily(
        "linemend_jobs_ended", "Jobs that ended: done, or an error's code.", labels=["outcome"]
    )
    for outcome, count in counts.items():
        family.add_metric([outcome], count)
    return family


def _durations(totals: Sequence[Any]) -> Metric:
    bounds = [*(str(float(bound)) for bound in DURATION_BUCKETS), "+Inf"]
    counts = {row.bucket: row.jobs for row in totals}
    buckets = list(zip(bounds, accumulate(counts.get(at, 0) for at in range(len(bounds))), strict=True))
    seconds = sum(row.seconds for row in totals)
    return HistogramMetricFamily("linemend_job_seconds", "A worker's time on each job that is done.", buckets, seconds)
