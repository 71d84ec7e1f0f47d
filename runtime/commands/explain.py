"""`explain`: how a message is understood without the model. It stores nothing."""

import os
from argparse import Namespace
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from chinese import Prefer, Workdays
from function_calls.addressing import without_name
from function_calls.understanding.explaining import explain
from platforms.messages import Text
from runtime.commands.lines import local_time, print_json, read_lines
from runtime.errors import UsageError
from runtime.intake import MAX_COMMAND
from runtime.settings import Settings
from services.clock import real_clock


class Line(BaseModel):
    text: Text
    now: datetime | None = None
    prefer: Prefer | Literal["any"] | None = None


def run(options: Namespace, settings: Settings) -> None:
    registry, workdays = settings.registry(), Workdays(settings.workdays)
    lines = (line for _, line in read_lines("-", Line)) if options.text == "-" else [_typed(options.text)]
    for line in lines:
        if len(line.text) > MAX_COMMAND:
            refusal = f"the text is longer than {MAX_COMMAND} characters"
            if options.text != "-":
                raise UsageError(refusal)
            print_json({"text": line.text, "times": [], "call": None, "error": refusal})
            continue
        now = local_time(line.now or options.now or real_clock(), settings.timezone).astimezone(
            settings.timezone
        )
        prefer = None if line.prefer == "any" else line.prefer
        reading = explain(
            without_name(line.text, settings.name), now, registry, workdays, prefer or options.prefer
        )
        print_json(reading | {"text": line.text})


def _typed(argument: str) -> Line:
    """Under an ASCII or Latin locale, Python has decoded the argument's UTF-8 as something else."""
    try:
        return Line(text=os.fsencode(argument).decode())
    except UnicodeError:
        return Line(text=argument)
