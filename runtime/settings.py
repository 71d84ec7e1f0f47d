"""Every setting, composed from the parts that own them."""

import re
from typing import Annotated, Any
from urllib.parse import unquote

from pydantic import Field, SecretStr, field_validator

from platforms.base import AccountSettings
from platforms.catalog import AnyAccount
from services.settings import Section, ServiceSettings
from storage.identity import Member

TERMINAL = "terminal"
"""The id of the only account when the settings name none."""


class Limits(Section):
    commands_per_minute: int = Field(default=20, ge=0)
    keep_days: int = Field(default=14, ge=1)
    """For finished requests with their steps, and for sent messages."""


class DashboardSettings(Section):
    listen: str = "127.0.0.1:8700"
    token: SecretStr


class Settings(ServiceSettings):
    database: SecretStr | None = None
    admins: list[str] = []
    accounts: list[Annotated[AnyAccount, Field(discriminator="platform")]] = []
    limits: Limits = Limits()
    dashboard: DashboardSettings | None = None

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

    def secrets(self) -> list[str]:
        return _secrets(self.model_dump())


def _secrets(value: Any) -> list[str]:
    if isinstance(value, SecretStr):
        secret = value.get_secret_value()
        # A driver's error may quote the password of a URL by itself.
        passwords = re.findall("://[^:/]*:(.+)@", secret)
        return [secret, *passwords, *map(unquote, passwords)]
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [secret for child in children for secret in _secrets(child)]
