"""The labelled requests. A feature adds its own as one JSON Lines file in `cases/`."""

import json
from datetime import datetime
from importlib.resources import files

from pydantic import BaseModel, ConfigDict, JsonValue


class Expected(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    args: dict[str, JsonValue] = {}
    """Only those that matter. Times are compared by meaning, and a text must occur in the model's."""
    or_args: dict[str, JsonValue] | None = None
    """Another way to say the same, such as a keyword in place of a number."""


class Case(BaseModel):
    model_config = ConfigDict(extra="forbid")

    feature: str
    text: str
    calls: list[Expected] = []
    """Empty when the model should only talk."""
    before: list[str] = []
    """What the member said first. The direct path handles these."""
    wait_minutes: int = 0
    """Between `before` and `text`."""
    quote: str = ""
    at: datetime = datetime(2026, 3, 2, 9)


def load_cases() -> list[Case]:
    paths = sorted((files(__package__) / "cases").iterdir(), key=lambda path: path.name)
    return [
        Case.model_validate({"feature": path.name.removesuffix(".jsonl"), **json.loads(line)})
        for path in paths
        if path.name.endswith(".jsonl")
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip()
    ]
