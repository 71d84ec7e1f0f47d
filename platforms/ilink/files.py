"""Files, which iLink keeps encrypted on a CDN."""

import base64
import json
import time

import httpx2
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

DEADLINE_S = 30
_BLOCK = 16


def download(http: httpx2.Client, cdn_url: str, ref: str, max_bytes: int) -> bytes:
    """`ref` is the message's `media` object as JSON."""
    try:
        media = json.loads(ref)
        key = base64.b64decode(media["aes_key"])
        if len(key) != _BLOCK:  # A file's key is hex inside the base64.
            key = bytes.fromhex(key.decode())
        decryptor = Cipher(algorithms.AES128(key), modes.ECB()).decryptor()
        unpadder = PKCS7(_BLOCK * 8).unpadder()
        url = media.get("full_url") or httpx2.URL(
            f"{cdn_url.rstrip('/')}/download", params={"encrypted_query_param": media["encrypt_query_param"]}
        )
        deadline = time.monotonic() + DEADLINE_S
        content = bytearray()
        with http.stream("GET", url, timeout=10, follow_redirects=True) as response:
            if not response.is_success:
                raise OSError(f"iLink's file server answered HTTP {response.status_code}")
            for chunk in response.iter_bytes():
                content += unpadder.update(decryptor.update(chunk))
                if len(content) > max_bytes:
                    return bytes(content[: max_bytes + 1])
                if time.monotonic() > deadline:
                    raise TimeoutError("the download from iLink took too long")
        content += unpadder.update(decryptor.finalize()) + unpadder.finalize()
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise OSError(f"cannot download the file from iLink ({type(error).__name__})") from None
    except (ValueError, KeyError, TypeError):
        raise OSError("cannot decrypt the file from iLink") from None
    return bytes(content[: max_bytes + 1])
