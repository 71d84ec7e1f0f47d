"""Files and pictures, which WeCom serves encrypted, each with a key of its own."""

import base64

import httpx2
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from platforms.downloads import download_encrypted

_PADDING = 32
"""WeCom pads to twice the block of AES."""


def fetch(ref: str, max_bytes: int, *, local: bool) -> bytes:
    """`ref` is the key, a space and the address. Only a `local` server may do without TLS."""
    encoded_key, _, url = ref.partition(" ")
    if not (local or url.startswith("https://")):
        raise OSError("the file's address is not https")
    try:
        key = base64.b64decode(encoded_key + "==")
        cipher = Cipher(algorithms.AES256(key), modes.CBC(key[:16]))
        with httpx2.Client(timeout=10, trust_env=not local) as client:
            return download_encrypted(client.stream("GET", url), max_bytes, cipher, _PADDING)
    except ValueError:
        raise OSError("cannot decrypt the file") from None
