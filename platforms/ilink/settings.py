"""The `accounts` entry of WeChat's official bot."""

from pathlib import Path
from typing import Literal

from pydantic import Field, HttpUrl, field_validator

from platforms.base import AccountSettings, Platform


class ILinkSettings(AccountSettings):
    platform: Literal["ilink"]
    private: list[str] = ["*"]
    """Only whoever scanned the login code can write to the bot."""
    send_per_minute: int = Field(default=30, ge=0)
    base_url: HttpUrl = HttpUrl("https://ilinkai.weixin.qq.com")
    cdn_url: HttpUrl = HttpUrl("https://novac2c.cdn.weixin.qq.com/c2c")

    @field_validator("groups")
    @classmethod
    def _no_groups(cls, groups: list[str]) -> list[str]:
        if groups:
            raise ValueError("WeChat's official bot cannot join groups; remove `groups`")
        return groups

    def connect(self, folder: Path) -> Platform:
        from platforms.ilink.account import ILinkAccount
        from platforms.state import AccountState

        return ILinkAccount(self.id, str(self.base_url), str(self.cdn_url), AccountState(folder))
