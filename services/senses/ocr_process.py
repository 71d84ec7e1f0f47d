"""A program: a picture on standard input, and its pieces of text as JSON on standard output.

Its arguments are its limits, in seconds and in MB. It imports nothing of the project.
"""

import io
import json
import math
import os
import sys
import threading
import time
from enum import IntEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_WORKING_PIXELS = 1_500_000
"""A larger picture is shrunk by its area, so that a long screenshot stays legible."""
_LEAST_SIDE = 16
_LEGIBLE = 0.6
_UPRIGHT = 0.85
"""Text that stands on its head has a lower mean score."""
_WATCH_S = 0.02

Piece = tuple[str, float, list[list[float]]]
"""Words, the engine's confidence, and four corners, clockwise from the top left."""


class Exit(IntEnum):
    NO_PICTURE = 10
    TOO_MANY_PIXELS = 11
    OUT_OF_MEMORY = 12
    OUT_OF_TIME = 13


def main(seconds: float, megabytes: float) -> None:
    threading.Thread(target=_watch, args=(time.monotonic() + seconds, megabytes), daemon=True).start()
    picture = _opened(sys.stdin.buffer.read())
    pieces = _read_upright(picture) if min(picture.size) >= _LEAST_SIDE else []
    print(json.dumps([(text, corners) for text, score, corners in pieces if score >= _LEGIBLE]))


def _watch(deadline: float, megabytes: float) -> None:
    """It also ends a reading whose daemon has been killed."""
    while _peak_bytes() <= megabytes * 2**20:
        if time.monotonic() > deadline:
            os._exit(Exit.OUT_OF_TIME)
        time.sleep(_WATCH_S)
    os._exit(Exit.OUT_OF_MEMORY)


if sys.platform == "win32":
    import ctypes

    class _MemoryCounters(ctypes.Structure):
        """PROCESS_MEMORY_COUNTERS. Its first size is PeakWorkingSetSize."""

        _fields_ = (("cb", ctypes.c_uint32), ("faults", ctypes.c_uint32), ("sizes", ctypes.c_size_t * 8))

    def _peak_bytes() -> int:
        counters, this_process = _MemoryCounters(ctypes.sizeof(_MemoryCounters)), ctypes.c_void_p(-1)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, ctypes.byref(counters), counters.cb)
        return int(counters.sizes[0])
elif sys.platform == "linux":

    def _peak_bytes() -> int:
        """Here `getrusage` would begin at the daemon's own peak."""
        return int(Path("/proc/self/status").read_bytes().partition(b"VmHWM:")[2].split()[0]) * 1024
else:
    import resource

    def _peak_bytes() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _opened(content: bytes) -> "Image":
    """Upright by its EXIF, on white, and of a size to work on. Its pixels are counted before it is decoded."""
    from PIL import Image, ImageOps

    try:
        picture: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
        if (pixels := picture.width * picture.height) > MAX_PIXELS:
            sys.exit(Exit.TOO_MANY_PIXELS)
        picture = picture.convert("RGBA") if picture.has_transparency_data else picture
        picture = picture.convert("RGB") if picture.mode in ("1", "P") else picture
        scale = math.sqrt(_WORKING_PIXELS / pixels)
        picture.thumbnail((math.ceil(picture.width * scale), math.ceil(picture.height * scale)))
        picture = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        sys.exit(Exit.TOO_MANY_PIXELS)
    except (OSError, ValueError, SyntaxError):
        sys.exit(Exit.NO_PICTURE)
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _read_upright(picture: "Image") -> list[Piece]:
    """A picture that lies on its side or its head is turned and read again, or its lines would be out of order."""
    engine = _engine()
    pieces = _read(engine, picture)
    is_legible = not pieces or _mean_score(pieces) >= _UPRIGHT
    standing = sum(math.dist(a, d) > 1.5 * math.dist(a, b) for _, _, (a, b, _, d) in pieces)
    if 2 * standing > len(pieces):  # The engine has turned each such piece to the left.
        return _read(engine, picture.rotate(90 if is_legible else 270, expand=True))
    return pieces if is_legible else max(pieces, _read(engine, picture.rotate(180)), key=_mean_score)


def _mean_score(pieces: list[Piece]) -> float:
    return sum(score for _, score, _ in pieces) / max(len(pieces), 1)


def _read(engine: Any, picture: "Image") -> list[Piece]:
    found = engine(picture)
    if not getattr(found, "txts", None):
        return []
    return list(zip(found.txts, map(float, found.scores), found.boxes.tolist(), strict=True))


def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read when onnxruntime is imported.
    import onnxruntime  # type: ignore[import-untyped]
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    # Given no path, the engine would download a model that is missing.
    models = {f"{part}.model_path": str(bundled_model(part)) for part in ("Det", "Rec")}
    return RapidOCR(
        params={
            **models,
            "Global.use_cls": False,
            "Global.text_score": 0.0,
            "Global.max_side_len": 8000,
            "Global.log_level": "error",
            "Det.limit_side_len": 320,
            "Rec.rec_batch_num": 1,  # A batch is padded to its longest line.
            "EngineConfig.onnxruntime.intra_op_num_threads": max(1, min(4, (os.cpu_count() or 1) - 1)),
        }
    )


def bundled_model(part: str) -> Path | None:
    """The file that came with the package. Looking for it imports nothing."""
    spec = find_spec("rapidocr")
    found = Path(spec.origin).parent.glob(f"models/*_{part.lower()}_*.onnx") if spec and spec.origin else ()
    return max(found, default=None)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
