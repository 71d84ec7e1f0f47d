"""Agents: jobs of several recorded steps, which get their tools from a typed registry."""

from services.agents.base import AgentResult, BaseAgent, ToolResult
from services.agents.tools import ASK_MODEL, Tool, ToolRegistry

__all__ = ["ASK_MODEL", "AgentResult", "BaseAgent", "Tool", "ToolRegistry", "ToolResult"]
