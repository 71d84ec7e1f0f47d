"""Every setting, composed from the parts that own them."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import unquote

from pydantic import Field, PrivateAttr, SecretStr, field_validator

from dashboard.settings import DashboardSettings
from function_calls.plugins import PluginError, load_registry
from function_calls.registry import Registry
from platforms.base import AccountSettings
from platforms.catalog import AnyAccount
from runtime.errors import UsageError
from runtime.health.settings import NoticeSettings, OtlpSettings
from services.section import Section
from services.settings import ServiceSettings
from storage.identity import Member

TERMINAL = "terminal"
"""The id of the only account when the settings name none."""


class Limits(Section):
    commands_per_minute: int = Field(default=20, ge=0)
    keep_days: int = Field(default=14, ge=1)
    """For finished requests with their steps, and for sent messages."""
    catch_up_hours: int = Field(default=72, ge=0)

    @property
    def catch_up(self) -> timedelta:
        """How old a missed message may be. Past `keep_days`, one that was handled could not be told from it."""
        return timedelta(hours=min(self.catch_up_hours, 24 * self.keep_days))


class Backups(Section):
    keep: int = Field(default=7, ge=0)
    """How many daily backups. 0 takes none."""


class Settings(ServiceSettings):
    database: SecretStr | None = None
    admins: list[str] = []
    accounts: list[Annotated[AnyAccount, Field(discriminator="platform")]] = []
    limits: Limits = Limits()
    backups: Backups = Backups()
    dashboard: DashboardSettings | None = None
    notices: NoticeSettings = NoticeSettings()
    otlp: OtlpSettings = OtlpSettings()
    plugins: list[str] = []
    _folder: Path = PrivateAttr(default=Path())

    @field_validator("accounts")
    @classmethod
    def _distinct_ids(cls, accounts: list[AccountSettings]) -> list[AccountSettings]:
        ids = [account.id for account in accounts]
        if twice := next((name for name in ids if ids.count(name) > 1), None):
            raise ValueError(f"two accounts have the id {twice}; give each its own `id`")
        return accounts

    @property
    def account_ids(self) -> list[str]:
        return [account.id for account in self.accounts] or [TERMINAL]

    def member(self, name: str) -> Member:
        """From `ACCOUNT:ID`, or from a bare id of the first account."""
        account, _, member_id = name.partition(":")
        return (
            Member(account, member_id)
            if member_id and account in self.account_ids
            else Member(self.account_ids[0], name)
        )

    def kept_in(self, folder: Path) -> Self:
        """Note where the file is, since plugins and MCP servers may lie beside it."""
        self._folder = folder
        for server in self.mcp:
            server.run_in(folder)
        return self

    def registry(self) -> Registry:
        try:
            registry = load_registry(self.plugins, self._folder.resolve())
            if not self.mcp:
                return registry
            from function_calls.mcp.feature import with_servers

            return with_servers(registry, self.mcp)
        except PluginError as error:
            raise UsageError(str(error)) from None

    def secrets(self) -> list[str]:
        return [*_secrets(self.model_dump()), *(key for server in self.mcp for key in server.credentials())]


def _secrets(value: Any) -> list[str]:
    if isinstance(value, SecretStr):
        secret = value.get_secret_value()
        # A driver's error may quote the password of a URL by itself.
        passwords = re.findall("://[^:/]*:(.+)@", secret)
        return [secret, *passwords, *map(unquote, passwords)]
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [secret for child in children for secret in _secrets(child)]
