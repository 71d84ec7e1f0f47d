"""A setting that names an HTTP server."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator


def web_address(url: str, example: str = "") -> str:
    """The address without spaces around it. It may hold a secret, so the error never quotes it."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ValueError("must be an http:// or https:// address" + (example and f", such as {example}"))
    return url


WebAddress = Annotated[str, AfterValidator(web_address)]
