"""The `accounts` entry of a WeChat account behind agent-wechat."""

import re
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from pydantic import Field, SecretStr, field_validator

from platforms.base import AccountSettings, Platform

if TYPE_CHECKING:
    from platforms.agent_wechat.api import Api

_TLS_OR_LOOPBACK = r"(https://[\w.-]+|https?://(localhost|127\.0\.0\.1|\[::1\]))(:\d{1,5})?(/[\w./-]*)?"


class AgentWeChatSettings(AccountSettings):
    remedy: ClassVar[str] = "start agent-wechat, log WeChat in there, and check `url`, `account` and `token`"

    platform: Literal["agent-wechat"]
    account: str = Field(pattern=r"^\S+$")
    """agent-wechat's own id for the account."""
    token: SecretStr
    url: str = "http://127.0.0.1:6174"
    send_per_minute: int = Field(default=12, ge=0)
    timeout_s: float = Field(default=10, gt=0, le=300)
    """The wait for one answer from the server."""

    @field_validator("url")
    @classmethod
    def _encrypted(cls, url: str) -> str:
        if not re.fullmatch(_TLS_OR_LOOPBACK, url):
            raise ValueError(
                "give an https:// address; http:// would expose the token, so it is only for 127.0.0.1"
            )
        return url.rstrip("/").removesuffix("/v1")

    @field_validator("token")
    @classmethod
    def _fits_a_header(cls, token: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[!-~]+", bare := token.get_secret_value().strip()):
            raise ValueError("give the token that `wx tokens create` printed")
        return SecretStr(bare)

    def connect(self, folder: Path) -> Platform:
        from platforms.agent_wechat.account import AgentWeChatAccount
        from platforms.state import AccountState

        return AgentWeChatAccount(self.id, self._api(), AccountState(folder))

    def check(self, folder: Path) -> str:
        with closing(self._api()) as api:
            login = api.login()
            api.require_sending()
        return f"agent-wechat {login.version} takes the token, and WeChat is logged in"

    def _api(self) -> "Api":
        from platforms.agent_wechat.api import Api

        return Api(self.url, self.account, self.token.get_secret_value(), self.timeout_s)
