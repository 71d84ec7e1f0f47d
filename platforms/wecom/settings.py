"""The `accounts` entry of a WeCom AI bot."""

import re
from pathlib import Path
from typing import ClassVar, Literal

from pydantic import Field, SecretStr, field_validator

from platforms.base import AccountSettings, Platform
from platforms.reach import reach_site

_TLS_OR_LOOPBACK = r"(wss://[\w.-]+|wss?://(localhost|127\.0\.0\.1|\[::1\]))(:\d{1,5})?(/\S*)?"


class WeComSettings(AccountSettings):
    remedy: ClassVar[str] = (
        "check the network, `url`, `bot_id` and `secret`, and that nothing else uses the bot"
    )

    platform: Literal["wecom"]
    bot_id: str = Field(pattern=r"^\S+$")
    secret: SecretStr = Field(min_length=1)
    url: str = "wss://openws.work.weixin.qq.com"
    send_per_minute: int = Field(default=0, ge=0)
    """WeCom's limits are per chat and are always kept, so the account as a whole needs no pacing."""

    @field_validator("url")
    @classmethod
    def _encrypted(cls, url: str) -> str:
        if not re.fullmatch(_TLS_OR_LOOPBACK, url):
            raise ValueError(
                "give a wss:// address; ws:// would expose the secret, so it is only for 127.0.0.1"
            )
        return url

    def connect(self, folder: Path) -> Platform:
        from platforms.wecom.account import WeComAccount
        from platforms.wecom.link import Login

        return WeComAccount(Login(self.id, self.url, self.bot_id, self.secret), folder)

    def check(self, folder: Path) -> str:
        return f"{reach_site(self.url)}; the credentials are checked at start"
