"""The settings of every platform that an account can name."""

from typing import Literal

from pydantic import SecretStr

from platforms.base import AccountSettings, Platform, PlatformError
from platforms.wechat.settings import WeChatSettings


class OneBotSettings(AccountSettings):
    platform: Literal["onebot"]
    listen: str = "127.0.0.1:6700"
    token: SecretStr

    def connect(self) -> Platform:
        raise PlatformError("this version cannot connect to OneBot")


AnyAccount = WeChatSettings | OneBotSettings
