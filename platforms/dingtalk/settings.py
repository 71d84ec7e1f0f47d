"""The `accounts` entry of a DingTalk app's bot."""

import re
from pathlib import Path
from typing import ClassVar, Literal

from pydantic import Field, SecretStr, field_validator

from platforms.base import AccountSettings, Platform
from platforms.reach import reach_site

_TLS_OR_LOOPBACK = r"(https://[\w.-]+|https?://(localhost|127\.0\.0\.1|\[::1\]))(:\d{1,5})?/?"


class DingTalkSettings(AccountSettings):
    remedy: ClassVar[str] = (
        "check the network, `client_id` and `client_secret`, and that the app's bot is published in Stream mode"
    )

    platform: Literal["dingtalk"]
    client_id: str = Field(pattern=r"^\S+$")
    client_secret: SecretStr = Field(min_length=1)
    robot_code: str = ""
    """Only where the console shows one that differs from the client id."""
    cool_app_code: str = ""
    """With it, DingTalk lists the members of the groups in which that cool app is installed."""
    api_url: str = "https://api.dingtalk.com"
    oapi_url: str = "https://oapi.dingtalk.com"

    @field_validator("api_url", "oapi_url")
    @classmethod
    def _encrypted(cls, url: str) -> str:
        if not re.fullmatch(_TLS_OR_LOOPBACK, url):
            raise ValueError(
                "give https:// and a host; http:// would expose the secret, so it is only for 127.0.0.1"
            )
        return url.rstrip("/")

    def connect(self, folder: Path) -> Platform:
        from platforms.dingtalk.account import DingTalkAccount

        return DingTalkAccount(self, folder)

    def check(self, folder: Path) -> str:
        reached = [reach_site(url) for url in dict.fromkeys((self.api_url, self.oapi_url))]
        return "; ".join([*reached, "the credentials are checked at start"])
