"""A client for OpenAI-compatible chat models. The SDK is imported on the first request."""

from services.models.client import ModelClient
from services.models.errors import ModelError, Trouble
from services.models.markdown import strip_markdown
from services.models.replies import Completion, ToolCall
from services.models.settings import ModelSettings
from services.models.text import estimate_tokens

__all__ = [
    "Completion",
    "ModelClient",
    "ModelError",
    "ModelSettings",
    "ToolCall",
    "Trouble",
    "estimate_tokens",
    "strip_markdown",
]
