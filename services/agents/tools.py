"""The tools that agents use, by typed keys."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, TypeVar

from services.models import Completion
from services.steps import StepRecorder
from storage.identity import Chat

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Tool(Generic[P, R]):
    """A key. Its type gives the tool's signature, so mypy checks both who registers it and who calls it."""

    name: str
    description: str


ASK_MODEL: Tool[[Chat, StepRecorder, list[dict[str, Any]], dict[str, Any]], Completion] = Tool(
    "ask_model", "One call to the chat's model, with messages and options such as temperature"
)


class ToolRegistry:
    def __init__(self) -> None:
        self._tools: dict[str, Callable[..., Any]] = {}

    def register(self, tool: Tool[P, R], implementation: Callable[P, R]) -> None:
        self._tools[tool.name] = implementation

    def __contains__(self, tool: Tool[..., Any]) -> bool:
        return tool.name in self._tools

    def __getitem__(self, tool: Tool[P, R]) -> Callable[P, R]:
        return self._tools[tool.name]
