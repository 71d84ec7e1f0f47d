"""Chores at start and once in a while."""

from contextlib import suppress
from datetime import timedelta
from importlib.metadata import version

from loguru import logger
from sqlalchemy.exc import SQLAlchemyError

from runtime.bot import Bot
from runtime.clock_watch import trusted_now
from services.preferences import DAEMON, Preference
from storage import backups
from storage.database import StorageError
from storage.pruning import prune
from storage.soundness import LostDatabase

LOOK_AHEAD = timedelta(days=20)
"""How long before a year begins its holidays should be known."""


class _Calendar(Preference):
    section = "calendar"
    fingerprint: str = ""
    warned_of: int = 0


def follow_the_calendar(bot: Bot) -> None:
    """Work out repeats again if the workdays, the default zone or the zones' rules have changed."""
    services = bot.services
    fingerprint = f"{services.workdays.fingerprint} {bot.settings.timezone.key} {version('tzdata')}"
    if services.preferences.get(DAEMON, _Calendar).fingerprint != fingerprint:
        services.reminders.recompute(services.directory.zone)
        services.preferences.update(DAEMON, _Calendar, fingerprint=fingerprint)


class _Backups(Preference):
    section = "backups"
    failing: bool = False
    damaged_on: str = ""


def back_up_daily(bot: Bot) -> None:
    """The admins hear once when it starts to fail. Old copies go only after a new one is whole."""
    services, file = bot.services, bot.services.database.file
    if file is None or not bot.settings.backups.keep:
        return
    folder, now = file.parent / backups.FOLDER, services.clock()
    target = folder / f"daily-{now.astimezone(bot.settings.timezone).date()}.db"
    backups.drop_drafts(folder, now - timedelta(hours=1))
    failing = False
    try:
        if not target.exists():
            backups.back_up(file, target)
            logger.info("Backed up to {}", target)
        backups.rotate(folder, "daily", bot.settings.backups.keep, target)
    except LostDatabase as error:
        logger.error("No backup was taken, and none was removed: {}", error)
        _report_damage(bot, target.stem)
        return
    except StorageError as error:
        logger.error("The daily backup failed: {}", error)
        failing = True
    if failing != services.preferences.get(DAEMON, _Backups).failing:
        with services.database.transaction():
            services.preferences.update(DAEMON, _Backups, failing=failing)
            if failing:
                services.notices.tell_admins(
                    "今天的数据备份没有成功，我会每小时再试。请检查磁盘空间，详情见日志。"
                )


def _report_damage(bot: Bot, day: str) -> None:
    """Once a day, or at every try if the damage keeps that from being remembered."""
    services = bot.services
    with suppress(SQLAlchemyError):
        if services.preferences.get(DAEMON, _Backups).damaged_on == day:
            return
    services.notices.raise_alarm(
        "数据库文件已损坏或丢失，提醒可能会漏发。今天没有备份，以前的备份都还在。"
        "请尽快停止运行，执行 python robot.py doctor，按它给出的 restore 命令恢复。"
    )
    with suppress(SQLAlchemyError):
        services.preferences.update(DAEMON, _Backups, damaged_on=day)


def tidy(bot: Bot) -> None:
    services = bot.services
    prune(services.database, trusted_now(services) - timedelta(days=bot.settings.limits.keep_days))
    services.chatlog.prune()
    year = (services.clock() + LOOK_AHEAD).year
    if services.preferences.get(DAEMON, _Calendar).warned_of != year and not services.workdays.knows(year):
        with services.database.transaction():
            services.preferences.update(DAEMON, _Calendar, warned_of=year)
            services.notices.tell_admins(
                f"还没有 {year} 年的调休安排，「工作日」可能算错。请升级 holidays 包，或在设置的 workdays 里写明。"
            )
