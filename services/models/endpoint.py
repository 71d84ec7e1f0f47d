"""One provider on the wire. Importing this module imports the SDK, which takes most of a second."""

import asyncio
import json
from typing import Any

import httpx2
import openai

from services.models.errors import ModelError, Trouble, refusal
from services.models.settings import ModelSettings
from services.models.text import well_formed
from services.models.turns import demands_reasoning, standard_only, with_reasoning

_MAX_REPLY_BYTES = 1_000_000
_CONNECT_S = 5
_RETRY_PAUSE_S = 0.5
_REFUSALS = (openai.BadRequestError, openai.UnprocessableEntityError)


class Endpoint:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        # A first guess, which saves a refused request. The provider's own answers correct it.
        self._wants_reasoning = "deepseek" in f"{settings.base_url} {settings.model}".lower()
        self._sdk = openai.AsyncOpenAI(
            base_url=settings.base_url,
            api_key=settings.api_key.get_secret_value() or "none",  # The SDK insists on a key.
            # The SDK would retry an empty account's 429, and sleep past the deadline on Retry-After.
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=_CONNECT_S),
            http_client=openai.DefaultAsyncHttpxClient(
                proxy=settings.proxy.get_secret_value() if settings.proxy else None
            ),
        )
        # This imports more of the SDK, which is better done now than within a deadline.
        self._completions = self._sdk.chat.completions.with_streaming_response

    async def ask(self, request: dict[str, Any]) -> Any:
        """The body of a successful reply. A failure that may be a passing one is retried once."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self._settings.deadline_s
        try:
            async with asyncio.timeout_at(deadline):
                try:
                    return await self._post_fitted(request)
                except (openai.APIError, httpx2.TransportError) as error:
                    if not _may_pass(error) or deadline - loop.time() < 2 * _RETRY_PAUSE_S:
                        raise
                await asyncio.sleep(_RETRY_PAUSE_S)
                return await self._post_fitted(request)
        except TimeoutError:
            raise ModelError(Trouble.TIMEOUT, f"no answer in {self._settings.deadline_s:g} s") from None
        except (openai.APIError, httpx2.TransportError) as error:
            raise _explain(error) from None

    async def close(self) -> None:
        await self._sdk.close()

    async def _post_fitted(self, request: dict[str, Any]) -> Any:
        """A refused request is sent once more, if its earlier turns have another shape that may suit."""
        given = request["messages"]
        first = with_reasoning(given) if self._wants_reasoning else given
        try:
            return await self._post(request | {"messages": first})
        except _REFUSALS as error:
            complaint = _explain(error)
        wanted = demands_reasoning(str(complaint))
        second = with_reasoning(given) if wanted else standard_only(given)
        if second == first or complaint.trouble is not Trouble.UNAVAILABLE:
            raise complaint
        try:
            body = await self._post(request | {"messages": second})
        except _REFUSALS as error:
            if demands_reasoning(str(_explain(error))):  # So the first complaint was about something else.
                raise complaint from None
            raise
        self._wants_reasoning = wanted
        return body

    async def _post(self, request: dict[str, Any]) -> Any:
        # The request is not a streaming one. Its body is only read in pieces, so that it can be capped.
        body = bytearray()
        async with self._completions.create(**request, extra_body=self._settings.extra_body) as response:
            async for piece in response.iter_bytes():
                body += piece
                if len(body) > _MAX_REPLY_BYTES:
                    raise ModelError(Trouble.UNAVAILABLE, f"the reply is over {_MAX_REPLY_BYTES} bytes")
        try:
            return well_formed(json.loads(body.decode("utf-8-sig", "replace"), strict=False))
        except ValueError:
            raise ModelError(Trouble.UNAVAILABLE, "the reply is not JSON; check base_url") from None


def _explain(error: Exception) -> ModelError:
    if isinstance(error, openai.APIStatusError):
        return refusal(error.status_code, well_formed(error.body))
    trouble = Trouble.TIMEOUT if isinstance(error, openai.APITimeoutError) else Trouble.UNAVAILABLE
    return ModelError(trouble, f"the connection failed ({type(error.__cause__ or error).__name__})")


def _may_pass(error: Exception) -> bool:
    if not isinstance(error, openai.APIStatusError):
        return True
    trouble = _explain(error).trouble
    if trouble is Trouble.RATE:
        return error.response.headers.get("retry-after", "0") == "0"
    return trouble is Trouble.UNAVAILABLE and error.status_code >= 500
