"""`/healthz` and `/metrics`, for machines."""

from collections.abc import Mapping

from flask import Blueprint, Response
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Gauge,
    ProcessCollector,
    generate_latest,
)

from dashboard.site import site
from services.monitor import Work

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> tuple[dict[str, object], int]:
    """It needs no token, so it names nothing."""
    status = site().services.monitor.status()
    down = sum(not (account.up or account.standby) for account in status.accounts)
    failing = sorted({ailment.work.name.lower() for ailment in status.ailments})
    body = {"ok": status.healthy, "scheduler": status.scheduler_alive, "accounts_down": down}
    return {**body, "failing": failing}, 200 if status.healthy else 503


@blueprint.get("/metrics")
def metrics() -> Response:
    monitor, registry = site().services.monitor, CollectorRegistry()
    status, figures = monitor.status(), monitor.figures()
    ProcessCollector(registry=registry)

    def gauge(name: str, text: str, value: float) -> None:
        Gauge(f"dingning_{name}", text, registry=registry).set(value)

    def gauges(name: str, text: str, label: str, values: Mapping[str, float]) -> None:
        family = Gauge(f"dingning_{name}", text, [label], registry=registry)
        for key, value in values.items():
            family.labels(key).set(value)

    gauge("scheduler_up", "Whether the sweep for due reminders is running", status.scheduler_alive)
    gauge("requests_unfinished", "Requests being handled", figures.unfinished_requests)
    gauge("messages_waiting", "Messages queued to be sent", figures.waiting_messages)
    gauge("messages_troubled", "Messages held, failed, refused or unknown", figures.troubled_messages)
    gauge("reminders_active", "Reminders with a next time", figures.active_reminders)
    links = {account.id: account.up for account in status.accounts if not account.standby}
    lateness = {str(q): figures.lateness(q) or 0 for q in (0.5, 0.99, 1)}
    gauges("account_up", "Whether an account that this daemon holds is connected", "account", links)
    failing = {work.name.lower(): any(each.work is work for each in status.ailments) for work in Work}
    gauges("work_failing", "Whether this kind of work is not getting done", "work", failing)
    gauges("requests_last_day", "Requests of the last 24 hours", "route", figures.routes)
    gauges("reminder_lateness_seconds", "From due to sent, over the last 24 hours", "quantile", lateness)
    gauges("model_tokens", "Tokens used", "day", dict(list(figures.tokens_by_day.items())[-1:]))
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)
