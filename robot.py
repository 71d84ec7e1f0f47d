"""Dingning (叮咛): a group-chat assistant that never loses a reminder."""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib import import_module
from pathlib import Path


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--config", type=Path, metavar="FILE", help="default: config.yaml, if it exists")
    common.add_argument("--data-dir", type=Path, default=Path("data"), metavar="DIR", help="default: data")
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    groups = {"": commands}

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        """`attendance export` is run by the module `attendance_export`."""
        group, _, verb = name.rpartition(" ")
        if group not in groups:
            groups[group] = commands.add_parser(group, help=f"see {group} --help").add_subparsers(
                required=True
            )
        subparser = groups[group].add_parser(verb, help=summary, description=summary, parents=[common])
        subparser.set_defaults(module=name.replace(" ", "_").replace("-", "_"))
        return subparser

    command("run", "run the daemon (the default); with no accounts, chat in the terminal")
    command("setup", "set the bot up in a browser, in Chinese, and run it").add_argument(
        "--no-browser", action="store_true", help="only print the link"
    )
    command("init", "write a settings file")
    command("doctor", "check the settings, database, accounts and models, and say how to mend them")
    replay = command("replay", "play a conversation on a virtual clock and temporary storage")
    replay.add_argument("file", help="JSON Lines, or - for standard input")
    explain = command("explain", "show how a message is understood without the model")
    explain.add_argument("text", help="the message, or - for JSON Lines on standard input")
    explain.add_argument("--now", type=datetime.fromisoformat, metavar="2026-03-02T09:00:00")
    explain.add_argument("--prefer", choices=["future", "past"])
    command("trace", "print the steps of a request").add_argument(
        "id", type=int, help="its id, as in the log"
    )
    command(
        "copy-database", "copy SQLite's data into the empty PostgreSQL database of the settings"
    ).add_argument("file", type=Path, nargs="?", help="default: dingning.db in the data folder")
    file = command("file", "save a file that could not be sent")
    file.add_argument("number", type=int, help="its number, as the member was told")
    file.add_argument("--folder", type=Path, default=Path(), metavar="DIR", help="default: the current one")
    command("eval", "measure the configured model on loosely worded requests")
    command("backup", "copy the database, also while the daemon runs").add_argument(
        "file", nargs="?", help="a file or a folder; default: backups/ in the data folder"
    )
    command("restore", "check a backup and put it in the database's place").add_argument("file", type=Path)
    command("start-afresh", "set the database and its backups aside, to begin again with no data")
    export = command("attendance export", "write a month's clock-in records as CSV or XLSX")
    export.add_argument("--month", metavar="2026-03", help="default: this month")
    export.add_argument("--chat", metavar="ID", help="a chat's id, or ACCOUNT:ID; default: every chat")
    export.add_argument(
        "--output", type=Path, metavar="FILE", help="XLSX if named so; default: standard output"
    )
    bill = command("ledger import", "import a WeChat Pay or Alipay export into a member's own ledger")
    bill.add_argument("file", type=Path, nargs="?", help="CSV, XLSX, or the zip that it came in")
    bill.add_argument("--user", required=True, metavar="ID", help="the member's id, or ACCOUNT:ID")
    bill.add_argument("--password", default="", help="the zip's password; default: ask in a terminal")
    bill.add_argument("--json", action="store_true", help="print the result as JSON")
    bill.add_argument("--undo", action="store_true", help="take back the member's latest import")
    export = command("ledger export", "write a ledger as CSV, XLSX or Beancount")
    book = export.add_mutually_exclusive_group(required=True)
    book.add_argument("--user", metavar="ID", help="a member's own ledger: an id, or ACCOUNT:ID")
    book.add_argument("--group", metavar="ID", help="a group's shared ledger: an id, or ACCOUNT:ID")
    export.add_argument("--format", choices=["csv", "beancount"], default="csv")
    export.add_argument(
        "--output", type=Path, metavar="FILE", help="XLSX if named so; default: standard output"
    )
    return parser


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "run")
    options = _parser().parse_args(arguments)
    if options.module == "run":  # Until the daemon is up, SIGTERM ends it as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _run(options)
    except KeyboardInterrupt:
        return 0 if options.module == "run" else 130
    except BrokenPipeError:  # As under `| head`. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


@contextmanager
def _importing() -> Iterator[None]:
    """What imports make lives for ever, so the collector need not search it, now or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _run(options: argparse.Namespace) -> int:
    with _importing():
        from platforms.base import PlatformError
        from runtime.errors import UsageError
        from runtime.logs import configure_logs
        from runtime.settings import Settings
        from runtime.settings_file import load_settings
        from storage.database import StorageError

    try:
        is_new = options.module == "setup" and options.config and not options.config.exists()
        settings = Settings() if options.module == "init" or is_new else load_settings(options.config)
        configure_logs(settings.secrets(), level="INFO" if options.module == "replay" else "WARNING")
        with _importing():
            command = import_module(f"runtime.commands.{options.module}")
        status: int | None = command.run(options, settings)
    except (UsageError, PlatformError, StorageError) as error:
        if options.module == "doctor":
            from runtime.commands.doctor import report_unreadable_settings

            return report_unreadable_settings(error)
        from runtime.recovery import with_remedy

        print(f"error: {with_remedy(error, options)}", file=sys.stderr)
        return 2
    return status or 0


if __name__ == "__main__":
    sys.exit(main())
