"""The servers behind a blocking face. Each connects when it is first needed, and again after it has died."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from loguru import logger

from services.loop_thread import LoopStoppedError, LoopThread
from services.mcp.model import Answer, Schema, ServerDown, Tool, Unanswered
from services.mcp.settings import McpSettings

if TYPE_CHECKING:
    from services.mcp.link import Link

T = TypeVar("T")

PATIENCE_S = 10.0
"""How long a question to the model waits to learn a server's tools."""
_SLOW_FAILURE_S = 4.0


class _Server:
    """It lives on the loop."""

    def __init__(self, settings: McpSettings) -> None:
        self.settings = settings
        self.known: list[Tool] | None = None
        """The tools as they were last listed. They outlast the connection."""
        self.fails_slowly = False
        self.links: list[Link] = []
        """The newest is the one in use. The others are still closing."""
        self._is_connected = False
        self._listing: asyncio.Task[list[Tool]] | None = None

    def listing(self) -> asyncio.Task[list[Tool]]:
        """Those who ask together share one attempt."""
        if self._listing is None or self._listing.done():
            self._listing = asyncio.create_task(self._list())
            # Nobody may be waiting for it any more, and its failure has been logged.
            self._listing.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._listing

    async def _list(self) -> list[Tool]:
        began = time.monotonic()
        try:
            self.known = await self._ask_again() if self._is_connected else await self._connect()
        except ServerDown as reason:
            self.fails_slowly = time.monotonic() - began > _SLOW_FAILURE_S
            logger.warning("The MCP server {} cannot be reached: {}", self.settings.name, reason)
            raise
        return self.known

    async def _ask_again(self) -> list[Tool]:
        try:
            return await self.links[-1].tools()
        except ServerDown:
            if self.links[-1].calls_under_way:  # It may only be busy, and closing it would cut that call off.
                raise
        self.links[-1].close()
        self._is_connected = False
        return await self._connect()

    async def _connect(self) -> list[Tool]:
        from services.mcp.link import Link

        self.links = [*(link for link in self.links if not link.task.done()), Link(self.settings)]
        tools = await self.links[-1].opened()
        self._is_connected = True
        logger.info("The MCP server {} is connected, with {} tools", self.settings.name, len(tools))
        return tools


class Servers:
    """Every method waits on the network, so call it before the first write of a transaction."""

    def __init__(self, settings: Sequence[McpSettings]) -> None:
        self.barred: Callable[[str], NoReturn] | None = None
        """Once it is set, no server is reached. It is called in place of one, with its name."""
        self._servers = {each.name: _Server(each) for each in settings}
        self._loop = LoopThread("mcp", self._close_all)

    def tools(self, name: str) -> list[Tool]:
        """Asked afresh, over a new connection if the old one is dead. It raises `ServerDown`."""

        async def listed() -> list[Tool]:
            return await asyncio.shield(self._servers[name].listing())

        if self.barred:
            self.barred(name)
        return self._run(listed(), ServerDown)

    def known_tools(self, names: Sequence[str]) -> dict[str, list[Tool] | None]:
        """None for a server that has never answered. It is tried again, and waited for unless it fails slowly."""

        async def learn(servers: list[_Server]) -> None:
            attempts = [(server, server.listing()) for server in servers]
            if awaited := [attempt for server, attempt in attempts if not server.fails_slowly]:
                await asyncio.wait(awaited, timeout=PATIENCE_S)

        unknown = [self._servers[name] for name in names if self._servers[name].known is None]
        if unknown and not self.barred:
            with suppress(ServerDown):
                self._run(learn(unknown), ServerDown)
        return {name: self._servers[name].known for name in names}

    def call(self, name: str, tool: str, arguments: Schema) -> Answer:
        """Once, over the connection that `tools` has just found alive. It raises `Unanswered`."""
        try:
            return self._run(self._servers[name].links[-1].call(tool, arguments), Unanswered)
        except Unanswered as reason:
            logger.warning("The MCP server {} did not answer a call: {}", name, reason)
            raise

    def close(self) -> None:
        self._loop.stop()

    def _run(self, work: Coroutine[Any, Any, T], failure: type[Exception]) -> T:
        try:
            return self._loop.run(work)
        except LoopStoppedError:
            raise failure("the bot is stopping") from None

    async def _close_all(self) -> None:
        links = [link for server in self._servers.values() for link in server.links]
        for link in links:
            link.close()
        await asyncio.gather(*(link.task for link in links), return_exceptions=True)
