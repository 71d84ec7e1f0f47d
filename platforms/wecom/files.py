"""Files from private chats, which WeCom serves encrypted, each with a key of its own."""

import base64
import time

import httpx2
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

_PADDING = 32
"""WeCom pads to twice the block of AES."""
_DEADLINE_S = 30


def fetch(ref: str, max_bytes: int, *, local: bool) -> bytes:
    """`ref` is the key, a space and the address. Only a `local` server may do without TLS."""
    encoded_key, _, url = ref.partition(" ")
    if not (local or url.startswith("https://")):
        raise OSError("the file's address is not https")
    try:
        key = base64.b64decode(encoded_key + "==")
        decryptor = Cipher(algorithms.AES256(key), modes.CBC(key[:16])).decryptor()
        unpadder = PKCS7(_PADDING * 8).unpadder()
        content = bytearray()
        deadline = time.monotonic() + _DEADLINE_S
        with httpx2.Client(timeout=10, trust_env=not local) as client, client.stream("GET", url) as response:
            if response.status_code != 200:
                raise OSError(f"the file's server answered {response.status_code}")
            for chunk in response.iter_bytes():
                content += unpadder.update(decryptor.update(chunk))
                if len(content) > max_bytes:
                    break
                if time.monotonic() > deadline:
                    raise TimeoutError("the file took too long to download")
            else:
                content += unpadder.update(decryptor.finalize()) + unpadder.finalize()
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        # The error's own text may quote the signed address.
        raise OSError(f"cannot download the file ({type(error).__name__})") from None
    except ValueError:
        raise OSError("cannot decrypt the file") from None
    return bytes(content[: max_bytes + 1])
