"""Reads pictures, one at a time, each in a process of its own that gives its memory back."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable
from importlib.util import find_spec

from loguru import logger

from services.senses import Imperceptible, ocr_process
from services.senses.ocr_process import MAX_PIXELS, Exit
from services.senses.page import Page

MAX_BYTES = 20 * 2**20
MAX_SECONDS = 60
MAX_MEGABYTES = 1200
MAX_QUEUED = 8
"""With the one that is being read."""
INSTALL = 'pip install ".[ocr]"'

_GRACE_S = 2
_CROP_IT = "请只截要紧的部分再发一次。"
_REASONS: dict[int, str] = {
    Exit.NO_PICTURE: "这张图片我打不开。我能读 JPG、PNG、WebP、GIF 和 BMP，可以截个图再发。",
    Exit.TOO_MANY_PIXELS: f"这张图片太大了，最多 {MAX_PIXELS // 10_000} 万像素。{_CROP_IT}",
    Exit.OUT_OF_MEMORY: f"这张图片读起来太占内存，我没有读完。{_CROP_IT}",
    Exit.OUT_OF_TIME: f"这张图片读得太久，我没有读完。{_CROP_IT}",
}


def is_installed() -> bool:
    return bool(find_spec("onnxruntime")) and all(map(ocr_process.bundled_model, ("Det", "Rec")))


class Pictures:
    def __init__(self) -> None:
        self._places = threading.Semaphore(MAX_QUEUED)
        self._turn = threading.Lock()

    def read(self, fetch: Callable[[int], bytes]) -> Page:
        """`fetch` takes the most bytes allowed. It is not called for a picture that would not be read."""
        if not is_installed():
            raise Imperceptible(f"我还看不了图片，要请管理员装上 ocr 组件（{INSTALL}）。可以先打字告诉我。")
        if not self._places.acquire(blocking=False):
            raise Imperceptible("等着读的图片太多了，这张我没有读，请过一会儿再发。")
        try:
            content = fetch(MAX_BYTES)
            with self._turn:
                return _read_apart(content)
        finally:
            self._places.release()


def _read_apart(content: bytes) -> Page:
    # With -P the modules beside the program cannot hide a library's.
    command = [sys.executable, "-P", ocr_process.__file__, str(MAX_SECONDS), str(MAX_MEGABYTES)]
    try:
        # In a session of its own it misses a Ctrl+C, which must leave the request for the next start.
        ended = subprocess.run(
            command,
            input=content,
            capture_output=True,
            timeout=MAX_SECONDS + _GRACE_S,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        raise Imperceptible(_REASONS[Exit.OUT_OF_TIME]) from None
    if ended.returncode == 0:
        return Page.of_pieces(json.loads(ended.stdout.splitlines()[-1]))
    if reason := _REASONS.get(ended.returncode):
        raise Imperceptible(reason)
    complaint = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    logger.error("Reading a picture ended with status {}: {}", ended.returncode, complaint)
    raise Imperceptible("抱歉，读这张图片时出错了。请再发一次，或者打字告诉我。")
