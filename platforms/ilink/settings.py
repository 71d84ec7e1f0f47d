"""The `accounts` entry of WeChat's official bot."""

from pathlib import Path
from typing import ClassVar, Literal

from pydantic import Field, HttpUrl, field_validator

from platforms.base import AccountSettings, Platform, PlatformError
from platforms.reach import reach_site


class ILinkSettings(AccountSettings):
    remedy: ClassVar[str] = "check the network; if it is logged out, scan the code that the daemon prints"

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

    def check(self, folder: Path) -> str:
        from platforms.state import AccountState

        state = AccountState(folder)
        reachable = reach_site(state.get("base_url") or str(self.base_url))
        if not state.get("token") or state.get("refused"):
            raise PlatformError(
                "not logged in. To mend it, start the daemon and scan the code that it prints."
            )
        return f"{reachable}, and a login is stored"
