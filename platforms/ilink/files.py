"""Files, which iLink keeps encrypted on a CDN."""

import base64
import json

import httpx2
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from platforms.downloads import download_encrypted

_BLOCK = 16


def fetch(http: httpx2.Client, cdn_url: str, ref: str, max_bytes: int) -> bytes:
    """`ref` is the message's `media` object as JSON."""
    try:
        media = json.loads(ref)
        key = base64.b64decode(media["aes_key"])
        if len(key) != _BLOCK:  # A file's key is hex inside the base64.
            key = bytes.fromhex(key.decode())
        url = media.get("full_url") or httpx2.URL(
            f"{cdn_url.rstrip('/')}/download", params={"encrypted_query_param": media["encrypt_query_param"]}
        )
        request = http.stream("GET", url, timeout=10, follow_redirects=True)
        return download_encrypted(request, max_bytes, Cipher(algorithms.AES128(key), modes.ECB()), _BLOCK)
    except (ValueError, KeyError, TypeError, httpx2.InvalidURL):
        raise OSError("cannot decrypt the file from iLink") from None
