"""A checked copy of the database, to download."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response
from loguru import logger

from dashboard.site import Problem, site
from storage.backups import FOLDER, back_up
from storage.database import StorageError

blueprint = Blueprint("overview_backup", __name__, url_prefix="/backup")


@blueprint.post("")
def download() -> Response:
    if (database := site().services.database.file) is None:
        raise Problem("数据存在 PostgreSQL 里，这里不能备份，请用 pg_dump。", 404)
    try:
        # The system's own folder for such files may be small, or in memory.
        folder = TemporaryDirectory(prefix=".download-", dir=database.parent)
        copy = Path(folder.name) / "copy.db"
        try:
            back_up(database, copy)
        except BaseException:
            folder.cleanup()
            raise
    except (OSError, StorageError) as error:
        logger.error("The backup for a download failed: {}", error)
        raise Problem("没能做出备份：磁盘满了，或者数据库有损坏。原因已经记在日志里。", 500) from None
    response = Response(_chunks(copy), mimetype="application/vnd.sqlite3")
    now = site().services.clock().astimezone(site().services.settings.timezone)
    response.headers.set("Content-Disposition", "attachment", filename=f"dingning-{now:%Y-%m-%d-%H%M}.db")
    response.content_length = copy.stat().st_size
    response.call_on_close(folder.cleanup)
    return response


def latest_backup() -> datetime | None:
    """When the last daily one was taken."""
    if database := site().services.database.file:
        with suppress(OSError, ValueError):
            times = [path.stat().st_mtime for path in (database.parent / FOLDER).glob("daily-*.db")]
            return datetime.fromtimestamp(max(times), UTC)
    return None


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(2**18):
            yield chunk
