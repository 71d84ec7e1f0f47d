"""Logging. Each line carries its request's id, and never a secret or a member's words."""

import atexit
import logging
import sys
from collections.abc import Iterable
from pathlib import Path
from traceback import format_exception
from typing import TYPE_CHECKING

from loguru import logger

from runtime.errors import UsageError
from runtime.repeats import Repeats

if TYPE_CHECKING:
    from loguru import Record

_FORMAT = "{time:YYYY-MM-DD HH:mm:ss.SSS} {level: <7} [{extra[request]}] {message}"
_SHORTEST_SECRET = 4

each_time = logger.bind(each_time=True)
"""For a warning that marks a change of state, and so is news however often it comes."""
_repeats = Repeats(lambda level, line: each_time.log(level, "{}", line))
atexit.register(_repeats.write_counts)


class _Forward(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        logger.opt(exception=record.exc_info).log(record.levelno, "{}: {}", record.name, record.getMessage())


def _mark_repeat(record: "Record") -> None:
    level, extra = record["level"], record["extra"]
    if level.no >= logging.WARNING and not extra.get("each_time"):
        name = "ERROR" if level.no >= logging.ERROR else "WARNING"  # A forwarded level has only a number.
        request = None if extra["request"] == "-" else str(extra["request"])
        extra["repeat"] = _repeats.is_repeat(name, record["message"], request)


def _is_news(record: "Record") -> bool:
    return not record["extra"].get("repeat")


def _to_stderr(line: str) -> None:
    """The stream is looked up each time, since the one of the start may be replaced and closed by the exit."""
    print(line, end="", file=sys.stderr, flush=True)


def hide(secrets: Iterable[str], text: str) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "***")
    return text


def configure_logs(secrets: Iterable[str], *, level: str, folder: Path | None = None) -> None:
    hidden = list(secrets)

    def prepare(record: "Record") -> None:
        # The traceback joins the message, so that it is searched for secrets too.
        if (failure := record["exception"]) is not None:
            record["message"] += "\n" + "".join(format_exception(failure.value)).rstrip()
            record["exception"] = None
        record["message"] = hide(hidden, record["message"])
        _mark_repeat(record)

    logger.remove()
    logger.configure(extra={"request": "-"}, patcher=prepare)
    logger.add(_to_stderr, level=level, format=_FORMAT, filter=_is_news, colorize=False)
    if folder:
        options = {"rotation": "10 MB", "retention": 5, "encoding": "utf-8", "errors": "replace"}
        # loguru reads a path as a template.
        path = str(folder / "dingning.log").replace("{", "{{").replace("}", "}}")
        try:
            logger.add(path, level="INFO", format=_FORMAT, filter=_is_news, **options)  # type: ignore[call-overload]
        except OSError as error:
            raise UsageError(f"cannot write the log in {folder}: {error.strerror}") from None
    logging.basicConfig(handlers=[_Forward()], level=logging.WARNING, force=True)
