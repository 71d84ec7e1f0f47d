"""The `accounts` entry of a OneBot account."""

from pathlib import Path
from typing import ClassVar, Literal

from pydantic import Field, SecretStr, field_validator

from platforms.base import AccountSettings, Platform
from platforms.reach import ListenAddress, check_listen_address


class OneBotSettings(AccountSettings):
    remedy: ClassVar[str] = (
        "check `listen`, and point the OneBot client's reverse WebSocket at it with `token`"
    )

    platform: Literal["onebot"]
    listen: ListenAddress = "127.0.0.1:6700"
    token: SecretStr
    timeout_s: float = Field(default=15, gt=0, le=300)
    """The wait for one answer. A link that is silent for four of these, despite pings, is dead."""

    @field_validator("token")
    @classmethod
    def _not_empty(cls, token: SecretStr) -> SecretStr:
        if not (value := token.get_secret_value().strip()):
            raise ValueError("must not be empty, or whoever reaches the port could pose as an admin")
        return SecretStr(value)

    def connect(self, folder: Path) -> Platform:
        from platforms.onebot.account import OneBotAccount

        return OneBotAccount(self.id, self.listen, self.token, self.timeout_s)

    def check(self, folder: Path) -> str:
        return f"{check_listen_address(self.listen)}; the client connects after the start"
