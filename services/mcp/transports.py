"""The two ways to a server: a child process, and Streamable HTTP."""

import os
import shutil
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx2
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from services.mcp.model import ServerDown
from services.mcp.settings import McpSettings

_TETHER = Path(__file__).with_name("tether.py")
_LONGEST_LINE = 4096
_LARGEST_EVENT = 64 * 2**20
"""Bytes. The SDK drops a result of over 1 MB, which is better cut short than reported as no answer."""

Note = Callable[[str], None]
"""Takes whatever may explain a failure to connect."""


@asynccontextmanager
async def over_stdio(settings: McpSettings, note: Note) -> AsyncIterator[Any]:
    env = {name: value.get_secret_value() for name, value in settings.env.items()}
    command = [_program(settings, env.get("PATH")), *settings.command[1:]]
    if sys.platform != "win32":
        command = [sys.executable, "-I", "-S", str(_TETHER), str(os.getpid()), *command]
    # Python on Windows would read its pipes in the local code page.
    env = {"PYTHONIOENCODING": "utf-8"} | env
    parameters = StdioServerParameters(command=command[0], args=command[1:], env=env, cwd=settings.folder)
    reading, writing = os.pipe()
    threading.Thread(target=_drain, args=(reading, note), name="mcp-stderr", daemon=True).start()
    with os.fdopen(writing, "w", encoding="utf-8") as errors:
        async with stdio_client(parameters, errors) as streams:
            yield streams


@asynccontextmanager
async def over_http(settings: McpSettings, note: Note) -> AsyncIterator[Any]:
    async def note_status(response: httpx2.Response) -> None:
        if not response.is_success:
            note(f"HTTP {response.status_code}")

    assert settings.url is not None
    url = settings.url.get_secret_value()
    client = httpx2.AsyncClient(
        headers={name: value.get_secret_value() for name, value in settings.headers.items()},
        timeout=httpx2.Timeout(settings.connect_s, read=None),  # Each request has a deadline of its own.
        trust_env=urlsplit(url).hostname not in ("localhost", "127.0.0.1", "::1"),
        event_hooks={"response": [note_status]},
    )
    async with (
        client,
        streamable_http_client(
            url, http_client=client, keep_open_on_network_error=True, max_sse_event_size=_LARGEST_EVENT
        ) as streams,
    ):
        yield streams


def _program(settings: McpSettings, path: str | None) -> str:
    name = settings.command[0]
    if name == "python":  # The bot's environment is seldom on PATH, and it is the one that has the SDK.
        return sys.executable
    is_a_path = Path(name).name != name
    if found := shutil.which(settings.folder.absolute() / name if is_a_path else name, path=path):
        return str(found)
    hint = "; write each word as an item of the list" if " " in name else ""
    raise ServerDown(f"there is no program {name.split(' ')[0]}{hint}")


def _drain(pipe: int, note: Note) -> None:
    """A server's standard error may quote members, so it stays out of the log."""
    with os.fdopen(pipe, "rb") as errors:
        while line := errors.readline(_LONGEST_LINE):
            if line.strip():
                note(line.decode(errors="replace"))
