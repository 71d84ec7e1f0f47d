"""Files that a platform serves over HTTP. As `Platform.fetch` asks, a longer one ends at `max_bytes + 1`."""

import time
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

import httpx2

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers import Cipher

Request = AbstractContextManager[httpx2.Response]
"""What `stream` returns, before it is entered."""


def download(request: Request, max_bytes: int, within_s: float = 30) -> bytes:
    deadline, content = time.monotonic() + within_s, bytearray()
    try:
        with request as response:
            if response.status_code != 200:
                raise OSError(f"the file's server answered HTTP {response.status_code}")
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > max_bytes:
                    break
                if time.monotonic() > deadline:
                    raise TimeoutError("the file took too long to download")
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        # The error's own text may quote the signed address.
        raise OSError(f"cannot download the file ({type(error).__name__})") from None
    return bytes(content[: max_bytes + 1])


def download_encrypted(request: Request, max_bytes: int, cipher: "Cipher[Any]", padded_to: int) -> bytes:
    """It raises `ValueError` if the key does not fit."""
    from cryptography.hazmat.primitives.padding import PKCS7

    limit = max_bytes + 2 * padded_to  # Room for the padding, and for a block that is cut in two.
    encrypted = download(request, limit)
    decryptor, unpadder = cipher.decryptor(), PKCS7(padded_to * 8).unpadder()
    content: bytes = decryptor.update(encrypted)
    if len(encrypted) <= limit:
        content = unpadder.update(content + decryptor.finalize()) + unpadder.finalize()
    return content[: max_bytes + 1]
