"""Chores at start and once in a while."""

from datetime import timedelta
from importlib.metadata import version

from runtime.bot import Bot
from services.preferences import DAEMON, Preference
from storage.pruning import prune

_LOOK_AHEAD = timedelta(days=20)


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


def tidy(bot: Bot) -> None:
    services = bot.services
    prune(services.database, services.clock() - timedelta(days=bot.settings.limits.keep_days))
    services.chatlog.prune()
    year = (services.clock() + _LOOK_AHEAD).year
    if services.preferences.get(DAEMON, _Calendar).warned_of != year and not services.workdays.knows(year):
        with services.database.write():
            services.preferences.update(DAEMON, _Calendar, warned_of=year)
            services.notices.tell_admins(
                f"还没有 {year} 年的调休安排，「工作日」可能算错。请升级 holidays 包，或在设置的 workdays 里写明。"
            )
