"""Logging. Each line carries its request's id, and never a secret or a member's words."""

import logging
import sys
from collections.abc import Iterable
from pathlib import Path
from traceback import format_exception
from typing import TYPE_CHECKING

from loguru import logger

from runtime.errors import UsageError

if TYPE_CHECKING:
    from loguru import Record

_FORMAT = "{time:YYYY-MM-DD HH:mm:ss.SSS} {level: <7} [{extra[request]}] {message}"
_SHORTEST_SECRET = 4


class _Forward(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        logger.opt(exception=record.exc_info).log(record.levelno, "{}: {}", record.name, record.getMessage())


def hide(secrets: Iterable[str], text: str) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "***")
    return text


def configure_logs(secrets: Iterable[str], *, level: str, folder: Path | None = None) -> None:
    hidden = list(secrets)

    def redact(record: "Record") -> None:
        # The traceback joins the message, so that it is searched for secrets too.
        if (failure := record["exception"]) is not None:
            record["message"] += "\n" + "".join(format_exception(failure.value)).rstrip()
            record["exception"] = None
        record["message"] = hide(hidden, record["message"])

    logger.remove()
    logger.configure(extra={"request": "-"}, patcher=redact)
    logger.add(sys.stderr, level=level, format=_FORMAT, colorize=False)
    if folder:
        options = {"rotation": "10 MB", "retention": 5, "encoding": "utf-8", "errors": "replace"}
        # loguru reads a path as a template.
        path = str(folder / "dingning.log").replace("{", "{{").replace("}", "}}")
        try:
            logger.add(path, level="INFO", format=_FORMAT, **options)  # type: ignore[call-overload]
        except OSError as error:
            raise UsageError(f"cannot write the log in {folder}: {error.strerror}") from None
    logging.basicConfig(handlers=[_Forward()], level=logging.WARNING, force=True)
