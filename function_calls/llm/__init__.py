"""The model path: what a direct rule leaves alone."""

from function_calls.llm.guards import guard
from function_calls.llm.loop import ToolLoop

__all__ = ["ToolLoop", "guard"]
