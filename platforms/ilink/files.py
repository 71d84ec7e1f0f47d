"""Files, pictures and voice, which iLink keeps encrypted on a CDN."""

import base64
import hashlib
import json
import secrets
import time
from collections.abc import Callable, Iterator
from typing import Any

import httpx2
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

from platforms.calls import CallError, NoAnswerError
from platforms.downloads import download, download_encrypted
from platforms.ilink.incoming import FILE, PICTURE
from platforms.web_api import WebApi
from storage.files import File

MAX_UPLOAD = 20 * 2**20
"""iLink publishes no limit, so this is WeCom's."""
UPLOAD_S = 60
_BLOCK = 16
_PIECE = 2**16
_AS_PICTURE, _AS_FILE = 1, 3


class Cdn:
    def __init__(self, web: WebApi, url: str, call: Callable[[str, dict[str, Any]], dict[str, Any]]) -> None:
        """`call` goes to iLink itself, with the token that the CDN is never shown."""
        self._web = web
        self._url = url.rstrip("/")
        self._call = call

    def fetch(self, ref: str, max_bytes: int) -> bytes:
        """`ref` is the item's `media` object as JSON."""
        try:
            media = json.loads(ref)
            url = media.get("full_url") or self._address("download", media["encrypt_query_param"])
            request = self._web.http.stream("GET", url, timeout=10, follow_redirects=True)
            if not media.get("aes_key"):  # Some pictures are served as they are.
                return download(request, max_bytes)
            key = base64.b64decode(media["aes_key"])
            if len(key) != _BLOCK:  # A file's key is hex inside the base64.
                key = bytes.fromhex(key.decode())
            return download_encrypted(request, max_bytes, _cipher(key), _BLOCK)
        except (ValueError, KeyError, TypeError, httpx2.InvalidURL):
            raise OSError("cannot decrypt the file from iLink") from None

    def upload(self, file: File, user: str) -> dict[str, Any]:
        """The item that sends it. No member sees an upload, so every failure is a certain one."""
        key = secrets.token_bytes(_BLOCK)
        encrypted = _encrypt(file.content, key)
        try:
            receipt = self._put(self._place_for(file, user, key, len(encrypted)), encrypted)
        except NoAnswerError as error:
            raise CallError(f"cannot upload the file: {error}") from None
        aes_key = base64.b64encode(key.hex().encode()).decode()
        media = {"encrypt_query_param": receipt, "aes_key": aes_key, "encrypt_type": 1}
        if file.is_picture:
            return {"type": PICTURE, "image_item": {"media": media, "mid_size": len(encrypted)}}
        return {
            "type": FILE,
            "file_item": {"media": media, "file_name": file.name, "len": str(len(file.content))},
        }

    def _place_for(self, file: File, user: str, key: bytes, size: int) -> str:
        filekey = secrets.token_hex(16)
        request = {
            "filekey": filekey,
            "media_type": _AS_PICTURE if file.is_picture else _AS_FILE,
            "to_user_id": user,
            "rawsize": len(file.content),
            "rawfilemd5": hashlib.md5(file.content, usedforsecurity=False).hexdigest(),
            "filesize": size,
            "no_need_thumb": True,
            "aeskey": key.hex(),
        }
        answer = self._call("getuploadurl", request)
        if url := str(answer.get("upload_full_url") or "").strip():
            return url
        if not answer.get("upload_param"):
            raise CallError("iLink gave no address to upload to")
        return self._address("upload", str(answer["upload_param"]), filekey=filekey)

    def _put(self, url: str, encrypted: bytes) -> str:
        headers = {"Content-Type": "application/octet-stream", "Content-Length": str(len(encrypted))}
        response = self._web.request("POST", url, 30, content=_in_time(encrypted), headers=headers)
        status = response.status_code
        if status != httpx2.codes.OK or not (receipt := response.headers.get("x-encrypted-param")):
            raise CallError(f"iLink's file server did not take the file (HTTP {status})", status=status)
        return str(receipt)

    def _address(self, path: str, param: str, **more: str) -> str:
        return str(httpx2.URL(f"{self._url}/{path}", params={"encrypted_query_param": param, **more}))


def _cipher(key: bytes) -> Cipher[modes.ECB]:
    return Cipher(algorithms.AES128(key), modes.ECB())


def _encrypt(content: bytes, key: bytes) -> bytes:
    padder, encryptor = PKCS7(_BLOCK * 8).padder(), _cipher(key).encryptor()
    return encryptor.update(padder.update(content) + padder.finalize()) + encryptor.finalize()


def _in_time(content: bytes) -> Iterator[bytes]:
    """A timeout covers only one write, and reminders wait behind the whole upload."""
    deadline = time.monotonic() + UPLOAD_S
    for start in range(0, len(content), _PIECE):
        if time.monotonic() > deadline:
            raise httpx2.WriteTimeout("the file took too long to upload")
        yield content[start : start + _PIECE]
