"""What `doctor` examines. Each check says what is well, or raises with the fault and its remedy."""

import io
import os
import shutil
import wave
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from chinese.workdays import Workdays
from function_calls.mcp.budget import within_budget
from platforms.base import AccountSettings
from platforms.reach import check_listen_address
from runtime.data_folder import account_folder, database_url, refuse_if_used_before
from runtime.health.otlp import require_extra
from runtime.health.outside import open_channel
from runtime.health.status_file import Snapshot
from runtime.settings import Settings
from runtime.upkeep import LOOK_AHEAD
from services.canvas import CannotDraw, font_name
from services.clock import real_clock
from services.mcp.model import ServerDown
from services.mcp.servers import Servers
from services.mcp.settings import McpSettings
from services.models import ModelClient, ModelError, ModelSettings, Trouble
from services.monitor import Work
from services.senses import pictures, speech
from storage.database import Database
from storage.migrate import known_revisions, refuse_if_lost, stored_revision

_MODEL_DEADLINE_S = 12
_LEAST_FREE_MB = 50
_STALE = timedelta(seconds=30)
_MODEL_REMEDIES = {
    Trouble.CREDIT: "top up the account with the provider",
    Trouble.KEY: "copy `api_key` again from the provider",
    Trouble.MODEL: "set `model` to a name that the provider still offers",
    Trouble.RATE: "wait a while, or raise the limit with the provider",
    Trouble.FILTER: "ask the provider why it filters a greeting",
    Trouble.TIMEOUT: "check the network and `proxy`, or choose a quicker model",
    Trouble.UNAVAILABLE: "check `base_url`, `model`, `proxy` and the network",
}
_AILMENTS = {
    Work.STORING: ("the database takes no writes", "free the disk, or end what locks the database"),
    Work.ANSWERING: ("commands go unanswered", "read the log, and restart the daemon"),
    Work.SENDING: ("sends keep failing", "see whether the platform has restricted the account"),
    Work.KEEPING_UP: ("messages pile up", "cancel frequent repeats, or raise `send_per_minute`"),
}


class Fault(Exception):
    def __init__(self, what: str, remedy: str) -> None:
        super().__init__(f"{what.rstrip('.')}. To mend it, {remedy}.")


class Unchecked(Exception):
    """Nothing is known to be wrong. The text says why nothing is known."""


def check_settings(settings: Settings) -> str:
    settings.registry()
    if settings.otlp.endpoint:
        require_extra()
    for number, url in enumerate(settings.notices.urls, 1):
        if open_channel(url) is None:
            raise Fault(
                f"Apprise cannot use entry {number} of `notices.urls`",
                "write a webhook as jsons://host/path, and e-mail as mailtos://user:password@host",
            )
    return "valid" if settings.accounts else "valid; with no accounts, the bot chats in the terminal"


def check_database(settings: Settings, folder: Path) -> str:
    url = database_url(settings, folder)
    _check_room(folder)
    if url.get_backend_name() == "sqlite":
        file = Path(url.database or "")
        _check_room(file.parent)
        if file.exists() and not os.access(file, os.R_OK | os.W_OK):
            raise Fault(f"{file} cannot be written", "give it to the user who runs Dingning")
        refuse_if_lost(file, fully=True)
        if not file.exists():
            if settings.database and not file.parent.is_dir():
                raise Fault(f"{file.parent} does not exist", "create it, or correct `database`")
            return f"{file} will be created at the first start"
        name, remedy = str(file), "stop the daemon and restore a backup"
    else:
        name, remedy = f"PostgreSQL {url.database}", "start the server, or correct `database`"
    database = Database(url)
    try:
        stored, known = stored_revision(database), known_revisions()
    except DBAPIError as error:
        raise Fault(f"cannot read {name}: {error.orig}", remedy) from None
    finally:
        database.close()
    if stored is None and not database.is_sqlite:
        refuse_if_used_before(url, folder)
    if stored is not None and stored not in known:
        raise Fault(f"{name} has schema {stored}, which is newer than this version", "upgrade Dingning")
    return f"{name}, schema {stored}" if stored == known[-1] else f"{name} will be migrated at the next start"


def _check_room(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise Fault(
            f"cannot write in {nearest}", "give the folder to this user, or choose another --data-dir"
        )
    if (free_mb := shutil.disk_usage(nearest).free // 2**20) < _LEAST_FREE_MB:
        raise Fault(f"the disk of {nearest} has only {free_mb} MB left", "free some space")


def check_dashboard(listen: str) -> str:
    try:
        return check_listen_address(listen)
    except OSError as error:
        raise Fault(str(error), "choose another `dashboard.listen`") from None


def check_zone(settings: Settings) -> str:
    now = real_clock().astimezone(settings.timezone)
    return f"{settings.timezone.key}, where it is now {now:%Y-%m-%d %H:%M}"


def check_workdays(settings: Settings) -> str:
    today, workdays = real_clock().astimezone(settings.timezone), Workdays(settings.workdays)
    for year in (today.year, (today + LOOK_AHEAD).year):
        if not workdays.knows(year):
            raise Fault(
                f"the holidays and make-up days of {year} are unknown",
                "run `pip install -U holidays`, or list them under `workdays`",
            )
    return f"known through {year}"


def check_charts() -> str:
    try:
        return f"drawn with {font_name()}"
    except CannotDraw as missing:
        raise Unchecked(f"reports come as text alone: {missing}") from None


def greet_model(model: ModelSettings) -> None:
    """It raises `ModelError` unless the model answers soon."""
    hurried = model.model_copy(update={"deadline_s": min(model.deadline_s, _MODEL_DEADLINE_S)})
    with closing(ModelClient([hurried], lambda *_: None)) as client:
        client.complete([{"role": "user", "content": "Reply with the one word: ok"}])


def check_model(model: ModelSettings) -> str:
    try:
        greet_model(model)
    except ModelError as error:
        raise Fault(str(error).removeprefix(f"{model.name}: "), _MODEL_REMEDIES[error.trouble]) from None
    return f"{model.model} answers"


def check_pictures() -> str:
    if not pictures.is_installed():
        raise Unchecked(f"they are not read. To have them read, run in Dingning's folder: {pictures.INSTALL}")
    return "the `ocr` extra is installed, with its models"


def check_voice(settings: Settings) -> str:
    if (endpoint := settings.transcription) is None:
        raise Unchecked("only a platform's own transcripts are read, since `transcription` is not set")
    silence = io.BytesIO()
    with wave.open(silence, "wb") as recording:
        recording.setparams((1, 2, 16000, 0, "NONE", ""))
        recording.writeframes(bytes(32000))
    hurried = endpoint.model_copy(update={"deadline_s": min(endpoint.deadline_s, _MODEL_DEADLINE_S)})
    try:
        speech.transcribe(hurried, silence.getvalue(), "wav")
    except ModelError as error:
        raise Fault(str(error), _MODEL_REMEDIES[error.trouble]) from None
    return f"{endpoint.model} answers"


def check_account(account: AccountSettings, folder: Path) -> str:
    try:
        return account.check(account_folder(folder, account.id))
    except OSError as error:
        raise Fault(str(error), account.remedy) from None


def is_fresh(snapshot: Snapshot | None) -> bool:
    return snapshot is not None and abs(real_clock() - snapshot.at) < _STALE


def check_daemon(snapshot: Snapshot | None) -> str:
    if snapshot is None or not is_fresh(snapshot):
        raise Fault(
            "the data folder is in use, but no daemon has reported lately",
            "try again if it is just starting; otherwise check the disk and the log, and restart it",
        )
    if ailments := snapshot.status.ailments:
        faults = (f"{_AILMENTS[ailment.work][0]} ({ailment.detail})" for ailment in ailments)
        remedies = dict.fromkeys(_AILMENTS[ailment.work][1] for ailment in ailments)
        raise Fault(f"it runs, but {' and '.join(faults)}", "; ".join(remedies))
    if not snapshot.status.scheduler_alive:
        raise Fault("it runs, but fires no reminders", "check the database, the disk and the log")
    return "running"


def check_reported_account(account: AccountSettings, snapshot: Snapshot | None) -> str:
    if snapshot is None or not is_fresh(snapshot):
        raise Unchecked("not checked, since a daemon may be using it; run doctor where that daemon runs")
    state = next((state for state in snapshot.status.accounts if state.id == account.id), None)
    if state is None:
        raise Fault("the running daemon does not have it", "restart the daemon with these settings")
    if not (state.up or state.standby):
        raise Fault(f"the daemon reports it down: {state.detail or 'not connected'}", account.remedy)
    return "on standby; another daemon holds it" if state.standby else "connected, as the daemon reports"


def check_mcp(server: McpSettings, settings: Settings) -> str:
    """It lists the tools, and calls none."""
    with closing(Servers([server])) as servers:
        try:
            tools = servers.tools(server.name)
        except ServerDown as reason:
            remedy = (
                "check `url` and `headers`"
                if server.url
                else f"run `command` by hand in {server.folder.absolute()}"
            )
            raise Fault(str(reason), remedy) from None
    names = [tool.name for tool in tools]
    if absent := [name for name in dict.fromkeys(server.tools + server.read_only) if name not in names]:
        remedy = f"correct `tools` or `read_only`; it offers {', '.join(names) or 'none'}"
        raise Fault(f"it offers no tool {', '.join(absent)}", remedy)
    offered = within_budget(server, tools)
    groups = {
        "read-only": server.read_only,
        "need a confirmation": [name for name in names if name not in server.read_only],
        "beyond `prompt_tokens`, so only by command": [tool.name for tool in tools if tool not in offered],
    }
    notes = [f"{label}: {', '.join(group)}" for label, group in groups.items() if group]
    notes += [] if settings.models else ["with no model, tools are only called by command"]
    return "; ".join([f"{len(tools)} tool{'s' * (len(tools) != 1)}", *notes])
