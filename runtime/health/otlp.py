"""Exports the spans of requests to an OpenTelemetry collector."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from runtime.errors import UsageError
from runtime.health.settings import OtlpSettings

_PATH = "/v1/traces"
_BATCH_EVERY_MS = 1000
_FLUSH_S = 0.4


def require_extra() -> None:
    try:
        found = find_spec("opentelemetry.sdk") and find_spec("opentelemetry.exporter.otlp.proto.http")
    except ImportError:
        found = None
    if not found:
        raise UsageError('`otlp.endpoint` needs an extra. In Dingning\'s folder, run: pip install ".[otlp]"')


@contextmanager
def exporting_spans(settings: OtlpSettings) -> Iterator[None]:
    if settings.endpoint is None:
        yield
        return
    require_extra()
    from opentelemetry import trace
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    logging.getLogger("opentelemetry").setLevel(logging.ERROR)  # It warns of every retry.
    endpoint = settings.endpoint.get_secret_value().rstrip("/").removesuffix(_PATH) + _PATH
    # Its own hook at exit would wait for a dead collector.
    provider = TracerProvider(resource=Resource.create({"service.name": "dingning"}), shutdown_on_exit=False)
    provider.add_span_processor(
        BatchSpanProcessor(OTLPSpanExporter(endpoint), schedule_delay_millis=_BATCH_EVERY_MS)
    )
    trace.set_tracer_provider(provider)
    try:
        yield
    finally:
        flush = threading.Thread(target=provider.shutdown, name="otlp-flush", daemon=True)
        flush.start()
        flush.join(_FLUSH_S)
