"""`/healthz` and `/metrics`, for machines."""

from collections.abc import Iterator, Mapping

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from dashboard.site import site
from services.monitor import Monitor

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> tuple[dict[str, object], int]:
    """It needs no token, so it names nothing."""
    status = site().services.monitor.status()
    down = sum(not (account.up or account.standby) for account in status.accounts)
    body = {"ok": status.healthy, "scheduler": status.scheduler_alive, "accounts_down": down}
    return dict(body), 200 if status.healthy else 503


@blueprint.get("/metrics")
def metrics() -> Response:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Metrics(site().services.monitor))
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Metrics(Collector):
    def __init__(self, monitor: Monitor) -> None:
        self._monitor = monitor

    def collect(self) -> Iterator[GaugeMetricFamily]:
        status, figures = self._monitor.status(), self._monitor.figures()
        plain = {
            "scheduler_up": ("Whether the sweep for due reminders is running", status.scheduler_alive),
            "requests_unfinished": ("Requests being handled", figures.unfinished_requests),
            "messages_waiting": ("Messages queued to be sent", figures.waiting_messages),
            "messages_troubled": ("Messages held, failed, refused or unknown", figures.troubled_messages),
            "reminders_active": ("Reminders with a next time", figures.active_reminders),
        }
        for name, (text, value) in plain.items():
            yield GaugeMetricFamily(f"dingning_{name}", text, value)
        links = {account.id: account.up for account in status.accounts if not account.standby}
        lateness = {str(q): figures.lateness(q) or 0 for q in (0.5, 0.99, 1)}
        yield _by("account_up", "Whether an account that this daemon holds is connected", "account", links)
        yield _by("requests_last_day", "Requests of the last 24 hours", "route", figures.routes)
        yield _by(
            "reminder_lateness_seconds", "From due to sent, over the last 24 hours", "quantile", lateness
        )
        yield _by("model_tokens", "Tokens used", "day", dict(list(figures.tokens_by_day.items())[-1:]))


def _by(name: str, text: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"dingning_{name}", text, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
