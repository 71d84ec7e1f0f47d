"""One connection to a server, through the official SDK."""

import asyncio
import logging
import math

import anyio
from mcp import Client, MCPError
from mcp.types import INVALID_PARAMS, METHOD_NOT_FOUND, Implementation

from services.mcp.answers import text_of
from services.mcp.model import Answer, Schema, ServerDown, Tool, Unanswered
from services.mcp.schemas import accepted_names, flatten
from services.mcp.settings import McpSettings
from services.mcp.transports import over_http, over_stdio
from services.web_text import one_line

MAX_TOOLS = 200
_MOST_PAGES = 20
_LONGEST_NAME = 128
_LONGEST_DESCRIPTION = 300
_LONGEST_REASON = 200

# The SDK's complaints quote what was on the wire, which may be a member's words or a piece of a key.
for _name in ("mcp", "client"):
    logging.getLogger(_name).propagate = False
    logging.getLogger(_name).addHandler(logging.NullHandler())


class Link:
    """It connects when it is made, and never again. A task of its own holds the SDK's scopes open."""

    def __init__(self, settings: McpSettings) -> None:
        self._settings = settings
        self._client: Client | None = None
        self._last_note = ""
        self._scope = anyio.move_on_after(settings.connect_s)
        self._opened: asyncio.Future[list[Tool]] = asyncio.get_running_loop().create_future()
        self.task = asyncio.create_task(self._hold())
        self.calls_under_way = 0

    async def opened(self) -> list[Tool]:
        await asyncio.wait([self._opened], timeout=self._settings.connect_s)
        if not self._opened.done():
            self._fail(TimeoutError())
        return self._opened.result()

    def close(self) -> None:
        self._scope.cancel()

    async def tools(self) -> list[Tool]:
        """Asked afresh, so it also shows that the server is alive."""
        try:
            async with asyncio.timeout(self._settings.connect_s):
                return await self._list()
        except Exception as error:
            raise ServerDown(self._reason(error)) from None

    async def call(self, name: str, arguments: Schema) -> Answer:
        if self._client is None:
            raise Unanswered("it is connecting again")
        self.calls_under_way += 1
        try:
            async with asyncio.timeout(self._settings.deadline_s):
                result = await self._client.call_tool(name, arguments)
        except Exception as error:
            if isinstance(error, MCPError) and error.code in (INVALID_PARAMS, METHOD_NOT_FOUND):
                return Answer(self._settings.without_credentials(error.message)[:_LONGEST_REASON], True)
            raise Unanswered(type(error).__name__) from None
        finally:
            self.calls_under_way -= 1
        return Answer(text_of(result, self._settings), result.is_error)

    async def _hold(self) -> None:
        transport = over_http if self._settings.url else over_stdio
        try:
            with self._scope:
                async with Client(
                    transport(self._settings, self._note),
                    client_info=Implementation(name="dingning", version="0.1.0"),
                    cache=None,
                    validate_tool_results=False,
                ) as self._client:
                    tools = await self._list()
                    self._scope.deadline = math.inf
                    if not self._opened.done():
                        self._opened.set_result(tools)
                        await anyio.sleep_forever()
        except Exception as error:
            self._fail(error)
        self._fail(TimeoutError())

    async def _list(self) -> list[Tool]:
        assert self._client is not None
        tools: dict[str, Tool] = {}
        wanted, cursor = self._settings.tools, None
        for _ in range(_MOST_PAGES):
            page = await self._client.list_tools(cursor=cursor)
            for tool in page.tools:
                is_wanted = tool.name in wanted if wanted else 0 < len(tool.name) <= _LONGEST_NAME
                if is_wanted and tool.name not in tools and len(tools) < MAX_TOOLS:
                    about = self._settings.without_credentials(tool.description or tool.title or "")
                    about, schema = one_line(about, _LONGEST_DESCRIPTION), tool.input_schema
                    tools[tool.name] = Tool(tool.name, about, flatten(schema), accepted_names(schema))
            if not (cursor := page.next_cursor):
                break
        return list(tools.values())

    def _note(self, text: str) -> None:
        self._last_note = text

    def _fail(self, error: Exception) -> None:
        """Only a failure to connect quotes the server, which has by then seen no member's words."""
        if not self._opened.done():
            note = self._shown(self._last_note)
            self._opened.set_exception(ServerDown(self._reason(error) + (note and f" ({note})")))

    def _reason(self, error: BaseException) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, TimeoutError):
            return f"no answer in {self._settings.connect_s:g} s"
        return self._shown(str(error)) or type(error).__name__

    def _shown(self, text: str) -> str:
        return one_line(self._settings.without_credentials(text), _LONGEST_REASON)
