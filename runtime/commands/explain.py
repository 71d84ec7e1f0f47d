"""`explain`: how a message is understood without the model. It stores nothing."""

from argparse import Namespace
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from chinese import Prefer, Workdays
from function_calls.explaining import explain
from function_calls.features import FEATURES
from function_calls.registry import Registry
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
    registry, workdays = Registry(FEATURES), Workdays(settings.workdays)
    lines = (line for _, line in read_lines("-", Line)) if options.text == "-" else [Line(text=options.text)]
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
        print_json(explain(line.text, now, registry, workdays, prefer or options.prefer))
