"""The model path: what the judge doubts or cannot read."""

from function_calls.llm.guards import guard
from function_calls.llm.loop import ToolLoop

__all__ = ["ToolLoop", "guard"]
