"""Has a recording transcribed by an OpenAI-compatible endpoint. The SDK is imported on the first one."""

import asyncio
import json
import re

from services.loop_thread import LoopThread
from services.models import ModelError, Trouble
from services.models.errors import refusal
from services.models.settings import ProviderSettings
from services.models.text import well_formed

MAX_BYTES = 5 * 2**20
_MAX_REPLY_BYTES = 200_000
_FORMATS = {
    "wav": rb"RIFF....WAVE",
    "mp3": rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "aac": rb"\xff[\xf1\xf9]",
    "ogg": rb"OggS",
    "flac": rb"fLaC",
    "m4a": rb"....ftyp",
    "webm": rb"\x1a\x45\xdf\xa3",
    "amr": rb"#!AMR",
    "silk": rb".?#!SILK",
}


class TranscriptionSettings(ProviderSettings):
    language: str = ""


def format_of(recording: bytes) -> str:
    """Endpoints go by the file's extension, and a platform's name for it is often wrong. Empty if unknown."""
    return next((name for name, start in _FORMATS.items() if re.match(start, recording, re.DOTALL)), "")


def transcribe(settings: TranscriptionSettings, recording: bytes, extension: str) -> str:
    """One try. It raises `ModelError`."""
    loop = LoopThread("transcription")
    try:
        body = loop.run(_post(settings, (f"voice.{extension}", recording)))
    finally:
        loop.stop()
    try:
        answer = well_formed(json.loads(body.decode("utf-8-sig", "replace"), strict=False))
    except ValueError:
        answer = None
    if not (isinstance(answer, dict) and isinstance(text := answer.get("text"), str)):
        raise ModelError(Trouble.UNAVAILABLE, "the reply holds no transcript")
    return text


async def _post(settings: TranscriptionSettings, file: tuple[str, bytes]) -> bytes:
    import httpx2
    import openai

    proxy, body = settings.proxy.get_secret_value() if settings.proxy else None, b""
    sdk = openai.AsyncOpenAI(
        base_url=settings.base_url.removesuffix("/audio/transcriptions"),
        api_key=settings.api_key.get_secret_value() or "none",  # The SDK insists on a key.
        max_retries=0,
        timeout=None,
        http_client=openai.DefaultAsyncHttpxClient(proxy=proxy),
    )
    request = sdk.audio.transcriptions.with_streaming_response.create(
        file=file, model=settings.model, language=settings.language or openai.omit
    )
    try:
        async with sdk, asyncio.timeout(settings.deadline_s), request as response:
            async for piece in response.iter_bytes():
                if len(body := body + piece) > _MAX_REPLY_BYTES:
                    raise ModelError(Trouble.UNAVAILABLE, f"the reply is over {_MAX_REPLY_BYTES} bytes")
    except TimeoutError:
        raise ModelError(Trouble.TIMEOUT, f"no answer in {settings.deadline_s:g} s") from None
    except openai.APIStatusError as error:
        raise refusal(error.status_code, well_formed(error.body)) from None
    except (openai.APIError, httpx2.TransportError) as error:
        cause = type(error.__cause__ or error).__name__
        raise ModelError(Trouble.UNAVAILABLE, f"the connection failed ({cause})") from None
    return body
