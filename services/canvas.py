"""Pictures with Chinese text, drawn by Pillow, which comes with the `charts` extra."""

import io
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

_FONTS = (
    # Windows
    ("msyh.ttc", "msyhbd.ttc"),
    ("simhei.ttf",),
    # macOS
    ("Hiragino Sans GB.ttc",),
    ("STHeiti Medium.ttc",),
    # Linux, by how the distributions name them
    ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"),
    ("NotoSansCJKsc-Regular.otf", "NotoSansCJKsc-Bold.otf"),
    ("NotoSansSC-Regular.otf", "NotoSansSC-Bold.otf"),
    ("SourceHanSansSC-Regular.otf", "SourceHanSansSC-Bold.otf"),
    ("SourceHanSansCN-Regular.otf", "SourceHanSansCN-Bold.otf"),
    ("wqy-microhei.ttc",),
    ("wqy-zenhei.ttc",),
)
"""A regular face and, if there is one, a bold. Pillow looks for each name in the system's font folders."""
_SMOOTHING = 4


class CannotDraw(Exception):
    """The text tells the operator what to install."""


class Face(NamedTuple):
    path: str
    number: int
    """Which of the faces in that file."""


def font_name() -> str:
    return Path(_faces()[0].path).name


@cache
def _faces() -> tuple[Face, Face]:
    """The regular and the bold. A failure is not kept, so a font that is installed later is found."""
    try:
        from PIL import ImageFont  # noqa: F401
    except ImportError:
        raise CannotDraw('Pillow is missing; run `pip install ".[charts]"`') from None
    for names in _FONTS:
        if regular := _face(names[0]):
            return regular, _face(names[-1]) or regular
    raise CannotDraw("no Chinese font was found; install Noto Sans CJK, as by `apt install fonts-noto-cjk`")


def _face(name: str) -> Face | None:
    """A collection may open with its Japanese or traditional face, whose characters have other forms."""
    from PIL import ImageFont

    first = None
    for number in count():
        try:
            font = ImageFont.truetype(name, index=number)
        except OSError:
            break
        face = Face(str(font.path), number)
        if (font.getname()[0] or "").endswith(" SC"):
            return face
        first = first or face
    return first


class Canvas:
    """Raises `CannotDraw` without the extra or a font."""

    def __init__(self, width: int, height: int, colour: str) -> None:
        faces = _faces()
        from PIL import Image, ImageDraw, ImageFont

        self._image = Image.new("RGB", (width, height), colour)
        self._draw = ImageDraw.Draw(self._image)
        self._font = cache(lambda size, bold: ImageFont.truetype(faces[bold].path, size, faces[bold].number))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        colour: str,
        *,
        bold: bool = False,
        align: str = "l",
        room: int = 0,
    ) -> float:
        """On the baseline `y`, with `x` at its left (l), middle (m) or right (r). Gives the width that it took."""
        font = self._font(size, bold)
        # These fonts have no emoji.
        text = "".join(
            char for char in text if char.isprintable() and char < "\U00010000" and char != "\ufe0f"
        )
        while room and len(text) > 1 and font.getlength(text) > room:
            text = text[:-2] + "…"
        self._draw.text((x, y), text, colour, font, anchor=f"{align}s")
        return font.getlength(text)

    def box(self, x: float, y: float, width: float, height: float, colour: str, radius: int = 0) -> None:
        """Pillow does not smooth a shape's edge, so the corners are drawn large and then shrunk."""
        from PIL import Image, ImageDraw

        x, y, width, height = round(x), round(y), max(round(width), 1), max(round(height), 1)
        mask = Image.new("L", (width, height), 255)
        if radius := min(radius, width // 2, height // 2):
            large = Image.new("L", (2 * radius * _SMOOTHING,) * 2)
            ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), 255)
            disc = large.reduce(_SMOOTHING)
            for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
                corner = disc.crop((right * radius, low * radius, (right + 1) * radius, (low + 1) * radius))
                mask.paste(corner, (right * (width - radius), low * (height - radius)))
        self._image.paste(colour, (x, y), mask)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG", compress_level=3)
        return file.getvalue()
