"""What every agent has: recorded steps, guarded tool calls and a typed result."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Generic, ParamSpec, TypeVar

from loguru import logger
from sqlalchemy.exc import OperationalError

from services.agents.tools import Tool, ToolRegistry
from services.assistant import NoAnswer
from services.steps import Step, StepRecorder

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")


@dataclass(frozen=True)
class ToolResult(Generic[R]):
    """`value` is None when there is an `error`."""

    value: R | None
    error: str | None = None


@dataclass(frozen=True)
class AgentResult(Generic[T]):
    data: T | None
    summary: str
    steps: list[Step]
    metadata: dict[str, object] = field(default_factory=dict)
    error: str | None = None


class BaseAgent(Generic[T]):
    """One instance serves one run. Its steps go to the recorder of the request that it works for."""

    name = "agent"

    def __init__(self, tools: ToolRegistry, steps: StepRecorder) -> None:
        self.tools = tools
        self.steps = steps
        self._first_step = len(steps.steps)

    def record_step(self, name: str, description: str, input: object = None) -> AbstractContextManager[Step]:
        """Time a `with` block. Set `output` on the step that it yields."""
        return self.steps.step(f"{self.name}.{name}", description, input)

    def call_tool(self, tool: Tool[P, R], /, *args: P.args, **kwargs: P.kwargs) -> ToolResult[R]:
        """Time a tool as a step of its own, and catch its error."""
        try:
            with self.steps.step(f"tool.{tool.name}", tool.description):
                return ToolResult(self.tools[tool](*args, **kwargs))
        except OperationalError:  # With the database away, the whole request waits and is resumed.
            raise
        except MemoryError:  # Logging it here would take more of what is lacking.
            raise
        except NoAnswer as error:
            return ToolResult(None, str(error))
        except Exception as error:
            logger.exception("The tool {} failed", tool.name)
            return ToolResult(None, f"{tool.name} 出错了（{type(error).__name__}）")

    def result(
        self, data: T | None, summary: str, error: str | None = None, **metadata: object
    ) -> AgentResult[T]:
        return AgentResult(data, summary, self.steps.steps[self._first_step :], metadata, error)
