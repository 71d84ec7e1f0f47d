"""A function's name follows from its server's and its tool's alone, so a stored call means the same after a restart."""

import hashlib
import re

from services.mcp.settings import McpSettings

_LONGEST_NAME = 64
"""Providers refuse a longer name, or one beyond ASCII, and the whole request with it."""
_LONGEST_SERVER = 20
_DIGEST = 8


def feature_name(server: McpSettings) -> str:
    return f"mcp_{_slug(server.name, _LONGEST_SERVER)}"


def prefix(server: McpSettings) -> str:
    """No slug holds two underscores in a row, so no server's prefix begins another's."""
    return f"{feature_name(server)}__"


def function_name(server: McpSettings, tool: str) -> str:
    return prefix(server) + _slug(tool, _LONGEST_NAME - len(prefix(server)))


def title(server: str) -> str:
    return f"{server.removesuffix('工具')}工具"


def _slug(name: str, longest: int) -> str:
    """A name that had to be changed ends in its digest, so that a.b and a/b stay apart."""
    if len(name) <= longest and re.fullmatch("[A-Za-z0-9]+(?:[_-][A-Za-z0-9]+)*", name):
        return name
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:_DIGEST]
    words = "_".join(re.findall("[A-Za-z0-9]+", name))[: longest - _DIGEST - 1].rstrip("_")
    return f"{words}_{digest}".lstrip("_")
