"""Where an export goes."""

import sys
from pathlib import Path

from runtime.errors import UsageError


def write_output(text: str, path: Path | None) -> None:
    """As UTF-8 with its line ends untouched; to standard output if there is no path."""
    content = text.encode("utf-8")
    if path is None:
        sys.stdout.buffer.write(content)
        return
    try:
        path.write_bytes(content)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
