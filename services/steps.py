"""Records the steps of a request, for its trace and as OpenTelemetry spans."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from opentelemetry import trace

from storage.tables.base import Json

MAX_RECORDED = 1000
"""Characters kept of a step's input and of its output."""

_tracer = trace.get_tracer("dingning")


@dataclass
class Step:
    name: str
    description: str = ""
    input: object = None
    output: object = None
    status: Literal["ok", "refused", "error"] = "ok"
    start_ms: float = 0
    """Since the recorder was made."""
    duration_ms: float = 0

    def dump(self) -> Json:
        return vars(self) | {"input": _brief(self.input), "output": _brief(self.output)}


class StepRecorder:
    def __init__(self, request_id: int = 0) -> None:
        self.steps: list[Step] = []
        self._request_id = request_id
        self._began = time.perf_counter()
        self._root = _tracer.start_span("request", attributes={"dingning.request_id": request_id})

    @contextmanager
    def step(self, name: str, description: str = "", input: object = None) -> Iterator[Step]:
        """Time the block. Set `output`, and `status` if need be, on what it yields."""
        step = Step(name, description, input, start_ms=self._elapsed_ms())
        self.steps.append(step)
        # A span carries no input or output: what members write should not leave the machine.
        span = _tracer.start_span(name, trace.set_span_in_context(self._root))
        try:
            yield step
        except Exception as error:
            step.status, step.output = "error", f"{type(error).__name__}: {error}"
            raise
        finally:
            step.duration_ms = round(self._elapsed_ms() - step.start_ms, 2)
            span.set_attributes({"dingning.request_id": self._request_id, "dingning.status": step.status})
            if step.status == "error":
                span.set_status(trace.StatusCode.ERROR)
            span.end()

    def dump(self) -> list[Json]:
        return [step.dump() for step in self.steps]

    def close(self) -> None:
        self._root.end()

    def _elapsed_ms(self) -> float:
        return round((time.perf_counter() - self._began) * 1000, 2)


def _brief(value: object) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= MAX_RECORDED else text[:MAX_RECORDED] + "…"
