"""The `accounts` entry of a OneBot account."""

import re
from pathlib import Path
from typing import ClassVar, Literal

from pydantic import Field, SecretStr, field_validator

from platforms.base import AccountSettings, Platform
from platforms.reach import check_listen_address


class OneBotSettings(AccountSettings):
    remedy: ClassVar[str] = (
        "check `listen`, and point the OneBot client's reverse WebSocket at it with `token`"
    )

    platform: Literal["onebot"]
    listen: str = "127.0.0.1:6700"
    token: SecretStr
    timeout_s: float = Field(default=15, gt=0, le=300)
    """The wait for one answer. A link that is silent for four of these, despite pings, is dead."""

    @field_validator("listen")
    @classmethod
    def _host_and_port(cls, listen: str) -> str:
        found = re.fullmatch(r"(?:[A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})", listen.strip())
        if not found or not 0 < int(found[1]) < 65536:
            raise ValueError("give an address and a port, such as 127.0.0.1:6700")
        return found[0]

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
