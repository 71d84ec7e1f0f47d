"""Calls to outside services. Each has a deadline, a size cap and a short cache."""

import asyncio
import json
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from loguru import logger

from services.clock import Clock
from services.loop_thread import LoopThread

if TYPE_CHECKING:
    import httpx2

MAX_BYTES = 2_000_000
_MAX_CACHED = 200

T = TypeVar("T")


class Unavailable(Exception):
    """An outside service failed. The text is one sentence for the member, which names it."""


class Response(NamedTuple):
    status: int
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)

    def accepted(self, refusals: Mapping[int, str]) -> Any:
        """The JSON of a success. `refusals` words the statuses that need more than the usual apology."""
        if self.status in refusals:
            raise Unavailable(refusals[self.status])
        if self.status != 200:
            raise ValueError("an error status")
        return self.json()


@dataclass(frozen=True, slots=True)
class Call:
    service: str
    """What members call it, such as 天气服务."""
    url: str
    params: Mapping[str, str | int | float] | None = None
    headers: Mapping[str, str] | None = None
    json: Mapping[str, Any] | None = None
    """With a body it is a POST."""
    deadline_s: float = 10
    fresh_for: timedelta = timedelta(minutes=10)


class Web:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._loop = LoopThread("web", on_stop=self._disconnect)
        self._client: httpx2.AsyncClient | None = None
        self._cache: dict[str, tuple[datetime, Any]] = {}
        self._lock = threading.Lock()
        self.before_call: Callable[[str], None] = lambda service: None
        """It may raise `Unavailable`, and then nothing is asked."""

    def close(self) -> None:
        self._loop.stop()

    def fetch(self, call: Call, read: Callable[[Response], T]) -> T:
        """`read` sees every status, and may raise `Unavailable`. Only what it has accepted is cached.

        It waits on the network, so call it before the first write of a transaction.
        """
        key, now = repr(call), self._clock()
        cached: tuple[datetime, T] | None = self._cache.get(key)
        if cached and cached[0] <= now < cached[0] + call.fresh_for:
            return cached[1]
        self.before_call(call.service)
        response = self._loop.run(self._request(call))
        try:
            value = read(response)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            logger.warning("{} answered HTTP {} with {}", call.service, response.status, type(error).__name__)
            problem = "的回答我读不懂" if response.status == 200 else f"没能回答（HTTP {response.status}）"
            raise Unavailable(f"{call.service}{problem}，请稍后再试。") from None
        with self._lock:
            self._cache.pop(key, None)
            self._cache[key] = (now, value)
            if len(self._cache) > _MAX_CACHED:
                del self._cache[next(iter(self._cache))]
        return value

    async def _request(self, call: Call) -> Response:
        import httpx2

        self._client = self._client or httpx2.AsyncClient(timeout=None, headers={"User-Agent": "Dingning"})
        request = self._client.stream(
            "GET" if call.json is None else "POST",
            call.url,
            params=call.params,
            headers=call.headers,
            json=call.json,
            follow_redirects=not call.headers,  # A key must not follow a redirect to another host.
        )
        try:
            # The library's own timeouts are for each read, which a trickle of bytes defeats.
            async with asyncio.timeout(call.deadline_s), request as response:
                body = bytearray()
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > MAX_BYTES:
                        raise Unavailable(f"{call.service}的回答太大了，我没有读。")
                return Response(response.status_code, bytes(body))
        except TimeoutError:
            raise Unavailable(f"{call.service}响应超时了，请稍后再试。") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
            logger.warning("{} could not be reached: {}", call.service, type(error).__name__)
            raise Unavailable(f"{call.service}连不上，请稍后再试。") from None

    async def _disconnect(self) -> None:
        if self._client:
            await self._client.aclose()
