"""What a running daemon last said of itself, so that `doctor` need not touch its connections."""

from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from services.monitor import Status

STATUS_FILE = "status.json"


class Snapshot(BaseModel):
    model_config = ConfigDict(defer_build=True)

    at: datetime
    status: Status


def write_snapshot(folder: Path, snapshot: Snapshot) -> None:
    draft = folder / f"{STATUS_FILE}.new"
    draft.write_text(snapshot.model_dump_json(), encoding="utf-8")
    draft.replace(folder / STATUS_FILE)


def read_snapshot(folder: Path) -> Snapshot | None:
    try:
        return Snapshot.model_validate_json((folder / STATUS_FILE).read_bytes())
    except (OSError, ValidationError):
        return None
