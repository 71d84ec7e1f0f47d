"""Unpacks an LZ4 block, which is how WeChat's database holds the XML of quotes and files."""

_MAX_BYTES = 2**20
_SHORTEST_MATCH = 4


def unpack(block: bytes) -> bytes:
    """It raises `ValueError` for a damaged block, and for one that swells past any message's size."""
    unpacked, at = bytearray(), 0
    while at < len(block):
        token = block[at]
        literals, at = _length(token >> 4, block, at + 1)
        unpacked += block[at : at + literals]
        at += literals
        if at == len(block):
            return bytes(unpacked)
        distance = int.from_bytes(block[at : at + 2], "little")
        length, at = _length(token & 15, block, at + 2)
        length += _SHORTEST_MATCH
        if not 0 < distance <= len(unpacked) or len(unpacked) + length > _MAX_BYTES:
            break
        # A match may run past its own start, and then repeats.
        start = len(unpacked) - distance
        unpacked += (unpacked[start : start + length] * (length // distance + 1))[:length]
    raise ValueError("a damaged LZ4 block")


def _length(nibble: int, block: bytes, at: int) -> tuple[int, int]:
    """A length, which goes on in the bytes from `at` if its nibble is full, and where it ends."""
    length, more = nibble, nibble == 15
    while more and at < len(block):
        length, more, at = length + block[at], block[at] == 255, at + 1
    return length, at
