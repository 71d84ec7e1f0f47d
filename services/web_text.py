"""Addresses and text that come from outside, made fit for a chat."""

import re

from chinese.patterns import lazy_pattern

_LONGEST_LINK = 300
_BREAK = lazy_pattern(r"</?(?:br|p|div|li)\b[^<>]*>", re.IGNORECASE)
_TAG = lazy_pattern(r"</?[A-Za-z][^<>]*>")
_UNSEEN = lazy_pattern("[\x00-\x08\x0e-\x1f\x7f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def shortened(text: str, limit: int) -> str:
    text = _UNSEEN.sub("", text)
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def one_line(markup: str | None, limit: int) -> str:
    """Without HTML, and without line breaks, with which a title could pose as the bot's own words."""
    from html import unescape  # Its table of entities takes half a megabyte.

    text = unescape(_TAG.sub("", _BREAK.sub(" ", markup or "")))
    return shortened(" ".join(text.split()), limit)


def link(url: str | None) -> str:
    """Empty unless it is a web address of a length that a chat can bear."""
    url = (url or "").strip()
    fits = len(url) <= _LONGEST_LINK and url.isprintable()
    return url if fits and re.fullmatch(r"https?://\S+", url, re.IGNORECASE) else ""
