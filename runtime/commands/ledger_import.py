"""`ledger import`: puts a bill export into a member's own ledger. It may run beside the daemon."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict
from functools import partial
from getpass import getpass
from pathlib import Path

from tqdm import tqdm

from function_calls.features.ledger.handlers.importing import classify, say_report, say_undone
from runtime.bot import Bot
from runtime.commands.lines import print_json
from runtime.data_folder import stored_database
from runtime.errors import UsageError
from runtime.settings import Settings
from services.clock import real_clock
from services.hub import Services
from services.ledger.importing import MAX_BYTES, BadBill, Locked, Report
from services.steps import StepRecorder
from storage.identity import Member


def run(options: Namespace, settings: Settings) -> None:
    if options.undo == (options.file is not None):
        raise UsageError("name a file to import, or pass --undo without one")
    if not options.user.strip():
        raise UsageError("--user must be a member's id")
    member = settings.member(options.user.strip())
    data = b"" if options.undo else _read(options.file)
    with stored_database(settings, options.data_dir) as database:
        services = Bot(settings, database, real_clock, {}).services
        with closing(services.assistant):
            if options.undo:
                _undo(services, member, as_json=options.json)
            else:
                _import(services, member, data, options)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None


def _import(services: Services, member: Member, data: bytes, options: Namespace) -> None:
    store = partial(_store, services, member, data, options.file)
    try:
        try:
            report = store(options.password)
        except Locked:
            if options.password or not sys.stdin.isatty():
                raise
            report = store(getpass("The zip's password: ").strip())
    except (Locked, EOFError) as error:
        raise UsageError(f"cannot open {options.file}: {error} (pass its password with --password)") from None
    except BadBill as error:
        raise UsageError(f"cannot import {options.file}: {error}") from None
    with closing(StepRecorder()) as steps:
        classified = classify(services, member.private_chat, steps, report)
    if options.json:
        print_json(asdict(report) | {"skipped": [row._asdict() for row in report.skipped]})
    else:
        skipped = [f"跳过第 {line} 行：{reason}" for line, reason in report.skipped]
        print(*filter(None, [say_report(report, most=None), *skipped, classified]), sep="\n")


def _store(services: Services, member: Member, data: bytes, path: Path, password: str) -> Report:
    bar = None
    tqdm.monitor_interval = 0  # Its thread is not needed, and cannot start when memory is short.

    def show(done: int, total: int) -> None:
        nonlocal bar
        if bar is None:  # Not before, so that a refusal stands alone on standard error.
            bar = tqdm(total=total, desc="Importing", unit=" rows", file=sys.stderr)
        bar.update(done - bar.n)

    try:
        return services.ledger.importer.run(
            member.private_chat,
            data,
            file_name=path.name.encode(errors="replace").decode(),  # A name unzipped from GBK is not UTF-8.
            member_name=services.directory.name(member.private_chat, member.id),
            zone=services.directory.zone(member),
            password=password,
            progress=show,
        )
    finally:
        if bar is not None:
            bar.close()


def _undo(services: Services, member: Member, *, as_json: bool) -> None:
    if (undone := services.ledger.importer.undo(member.private_chat)) is None:
        raise UsageError(f"{member.id} has no import to undo")
    if as_json:
        print_json({"file": undone.file_name, "removed": undone.removed})
    else:
        print(say_undone(undone))
