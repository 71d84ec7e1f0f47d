from contextlib import nullcontext

import httpx2
import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from platforms.downloads import download_encrypted
from platforms.recent import Recent


@pytest.mark.parametrize("padded_to", [16, 32])
@pytest.mark.parametrize("max_bytes", [63, 64, 65])
def test_a_file_is_whole_up_to_the_limit_and_one_byte_over_beyond_it(padded_to, max_bytes):
    cipher = Cipher(algorithms.AES256(bytes(32)), modes.CBC(bytes(16)))
    for size in range(200):
        content, padding = bytes(range(size)), padded_to - size % padded_to
        served = httpx2.Response(200, content=cipher.encryptor().update(content + bytes([padding]) * padding))
        assert (
            download_encrypted(nullcontext(served), max_bytes, cipher, padded_to) == content[: max_bytes + 1]
        )


def test_the_oldest_message_makes_room():
    recent = Recent(2)
    for key in "abc":
        recent.remember(key, key.upper())
    recent.forget("c")
    assert [recent.get(key) for key in "abc"] == [None, "B", None]
