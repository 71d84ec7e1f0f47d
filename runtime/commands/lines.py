"""Reads the JSON Lines that `replay` and `explain` take."""

import io
import json
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ValidationError

from runtime.errors import UsageError

Line = TypeVar("Line", bound=BaseModel)

_YEARS = range(1971, 2200)


def source_name(source: str) -> str:
    return "standard input" if source == "-" else source


def read_lines(source: str, model: type[Line]) -> Iterator[tuple[int, Line]]:
    """Each line that is not blank, with its number. `source` is a path, or - for standard input."""
    name = source_name(source)
    try:
        binary = sys.stdin.buffer if source == "-" else Path(source).open("rb")  # noqa: SIM115
        with io.TextIOWrapper(binary, encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield number, _parse(line, model, f"{name}, line {number}")
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{name} is not UTF-8 text; save it again with the encoding UTF-8") from None


def _parse(line: str, model: type[Line], place: str) -> Line:
    try:
        # Half an emoji is dropped: pydantic's parser would refuse the line, and a ? would make it a question.
        return model.model_validate_json(
            json.dumps(json.loads(line), ensure_ascii=False).encode(errors="ignore")
        )
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        raise UsageError(f"{place}: {f'`{key}`: ' if key else ''}{problem['msg']}") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{place}: not JSON ({error})") from None


def local_time(moment: datetime, zone: ZoneInfo) -> datetime:
    if moment.year not in _YEARS:
        raise UsageError(f"the time {moment} must lie between the years {_YEARS[0]} and {_YEARS[-1]}")
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def iso(moment: datetime, zone: ZoneInfo) -> str:
    return moment.astimezone(zone).replace(tzinfo=None).isoformat(timespec="seconds")


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)
