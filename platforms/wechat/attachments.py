"""Files, pictures and voice from a WeChat on this machine.

An attachment names a message, never a path: the path comes from WeChat. WeChat downloads in the background,
so the waiting is done here, off the command line.
"""

import hashlib
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from platforms.messages import Attachment
from platforms.recent import Recent
from platforms.wechat.archive import Archive
from platforms.wechat.commands import CommandError, Commands, NoAnswer
from platforms.wechat.incoming import kind_of, reference
from platforms.wechat.protocol import wcf
from platforms.wechat.spool import Spool
from platforms.wechat.system_notices import find_text

FETCH_S = 30.0
_POLL_S = 0.25
_REMEMBERED = 1000
_PICTURE_ENDS = {b"\xff\xd8\xff": b"\xff\xd9", b"\x89PNG": b"IEND", b"GIF8": b";"}
"""How each format begins, and what a whole picture must hold further on."""


class _Report(NamedTuple):
    """What WeChat said of one message."""

    kind: str
    path: str
    size: int
    """This and the digest are known only for a file."""
    md5: str


def _report(pushed: Any) -> _Report:
    kind = kind_of(pushed.type, pushed.content)
    xml = pushed.content.strip() if kind == "file" else ""
    size = find_text(xml, "appmsg/appattach/totallen").strip()
    md5 = find_text(xml, "appmsg/md5").strip().lower()
    return _Report(kind, pushed.extra, int(size[:18]) if size.isdecimal() else 0, md5)


class Attachments:
    def __init__(self, commands: Commands, archive: Archive, spool: Spool, stopping: threading.Event) -> None:
        self._commands = commands
        self._archive = archive
        self._spool = spool
        self._stopping = stopping
        self._pushed: Recent[str, _Report] = Recent(_REMEMBERED)

    def note(self, attachment: Attachment, pushed: Any) -> None:
        self._pushed.remember(attachment.ref, _report(pushed))

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        number, _, chat_id = attachment.ref.partition("/")
        if not reference(chat_id, number):
            raise OSError("the attachment names no WeChat message")
        download = _Download(self._commands, self._spool, int(number), max_bytes)
        deadline, trouble = time.monotonic() + FETCH_S, "is its automatic download on?"
        while time.monotonic() < deadline:
            try:
                pushed = self._pushed.get(attachment.ref)
                if pushed and (content := download.take(pushed)):
                    return content
                # WeChat stores a message a moment after pushing it, and can download it only from then on.
                if stored := self._archive.find(chat_id, int(number)):
                    report = _report(stored)
                    if report != pushed and (content := download.take(report)):
                        return content
                    download.ask(pushed if pushed and not report.path else report)
            except CommandError as error:
                trouble = str(error)
            if self._stopping.wait(_POLL_S):
                raise OSError("stopped")
        raise TimeoutError(f"WeChat did not hand the file over in time ({trouble})")


class _Download:
    def __init__(self, commands: Commands, spool: Spool, message_id: int, max_bytes: int) -> None:
        self._commands = commands
        self._spool = spool
        self._id = message_id
        self._max_bytes = max_bytes
        self._home = ""
        self._asked = False
        self._sizes: dict[Path, int] = {}

    def take(self, report: _Report) -> bytes | None:
        """None until it is whole."""
        if report.kind == "text":
            raise OSError("that message has no file")
        if report.size > self._max_bytes:
            return bytes(self._max_bytes + 1)  # All that the caller will see of it is that it is too long.
        if report.kind == "voice":
            return self._voice()
        content = self._settled(self._within_storage(report.path)) if report.path else None
        if not content:
            return None
        if report.kind == "picture":
            return _decrypted(content, cut=len(content) > self._max_bytes)
        # Another member's file of the same name may lie there.
        digest = hashlib.md5(content, usedforsecurity=False).hexdigest()
        return content if report.size in (0, len(content)) and report.md5 in ("", digest) else None

    def ask(self, report: _Report) -> None:
        """Once, and only for an ASCII path: users report that WeChatFerry crashes on any other."""
        if self._asked or report.kind == "voice" or not report.path:
            return
        path = self._within_storage(report.path)
        if str(path).isascii() and not path.exists():
            wanted = wcf.AttachMsg(id=self._id, extra=path.as_posix())
            with suppress(NoAnswer):
                self._commands.ask_briefly(wcf.Request(func=wcf.FUNC_DOWNLOAD_ATTACH, att=wanted))
            self._asked = True

    def _within_storage(self, reported: str) -> Path:
        """A file's name is its sender's choice, and WeChat's databases lie next to its files."""
        self._home = (
            self._home or self._commands.ask_briefly(wcf.Request(func=wcf.FUNC_GET_USER_INFO)).ui.home
        )
        home = Path(self._home.replace("\\", "/"))
        path = home / reported.replace("\\", "/")
        if (
            home.is_absolute()
            and path.is_relative_to(home)
            and ".." not in path.parts
            and "\0" not in reported
        ):
            storage = home.joinpath(*path.relative_to(home).parts[:2])
            if storage.name == "FileStorage" and path.resolve().is_relative_to(storage.resolve()):
                return path
        raise OSError("WeChat reported a path outside its own file storage")

    def _settled(self, path: Path) -> bytes | None:
        """The content, once it has not grown since the last look."""
        with suppress(FileNotFoundError, PermissionError):  # Windows shuts a file that is being written.
            before, self._sizes[path] = self._sizes.get(path), path.stat().st_size
            if before == self._sizes[path] and path.is_file():
                return self._head(path)
        return None

    def _voice(self) -> bytes | None:
        shelf = self._spool.shelf(f"voice {self._id}")
        if not str(shelf).isascii():
            raise OSError("WeChatFerry cannot write voice to a data folder whose path is not ASCII")
        path = shelf / f"{self._id}.mp3"
        if not path.exists():
            # The path in the answer comes from freed memory, so the answer may not even parse.
            wanted = wcf.AudioMsg(id=self._id, dir=shelf.as_posix())
            with suppress(NoAnswer):
                self._commands.ask_briefly(wcf.Request(func=wcf.FUNC_GET_AUDIO_MSG, am=wanted))
        if not path.exists():
            return None
        # The server does one thing at a time, so any answer shows that it has finished writing.
        self._commands.ask_briefly(wcf.Request(func=wcf.FUNC_IS_LOGIN))
        content = self._head(path)
        shutil.rmtree(shelf, ignore_errors=True)
        return content

    def _head(self, path: Path) -> bytes:
        with path.open("rb") as file:
            return file.read(self._max_bytes + 1)


def _decrypted(content: bytes, cut: bool) -> bytes | None:
    """WeChat XORs a picture with one byte, which the format's first bytes give away. None if it lacks its end."""
    for start, end in _PICTURE_ENDS.items():
        key = content[0] ^ start[0]
        table = bytes(byte ^ key for byte in range(256))
        if start.startswith(content[: len(start)].translate(table)):
            picture = content.translate(table)
            return picture if cut or end in picture else None
    raise OSError("the picture is not a JPEG, a PNG or a GIF")
