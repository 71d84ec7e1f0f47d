"""Draws the pictures that the tests send."""

import os
from functools import cache
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

_FONTS = (
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
    os.path.expandvars("${WINDIR}/Fonts/msyh.ttc"),
)


@cache
def _font(size):
    found = next((path for path in _FONTS if Path(path).exists()), None)
    return ImageFont.truetype(found or pytest.skip("no Chinese font; install fonts-noto-cjk"), size)


def draw(*rows, width=640):
    """A row is its text, a pair for the left and the right, or a text and its size, which is centred."""
    picture = Image.new("RGB", (width, 60 + 44 * len(rows)), "white")
    pen = ImageDraw.Draw(picture)
    for at, row in enumerate(rows):
        left, right = (row, "") if isinstance(row, str) else row
        y = 50 + 44 * at
        if isinstance(right, int):
            pen.text((width / 2, y), left, "black", _font(right), anchor="mm")
        else:
            pen.text((30, y), left, "black", _font(26), anchor="lm")
            pen.text((width - 30, y), right, "black", _font(26), anchor="rm")
    return picture


def attached(path):
    return {"name": path.name, "ref": str(path)}
