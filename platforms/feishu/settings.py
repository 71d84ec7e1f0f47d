"""The `accounts` entry of a Feishu or Lark account."""

from importlib.util import find_spec
from pathlib import Path
from typing import ClassVar, Literal

from pydantic import Field, HttpUrl, SecretStr, field_validator

from platforms.base import AccountSettings, Platform, PlatformError
from platforms.reach import reach_site
from platforms.state import AccountState


class FeishuSettings(AccountSettings):
    remedy: ClassVar[str] = "check the network, `domain`, `app_id` and `app_secret`"

    platform: Literal["feishu"]
    app_id: str = Field(min_length=1)
    app_secret: SecretStr = Field(min_length=1)
    domain: str = "https://open.feishu.cn"
    """Lark's is https://open.larksuite.com."""
    send_per_minute: int = Field(default=240, ge=0)
    """Feishu takes five a second in one chat."""

    @field_validator("domain")
    @classmethod
    def _origin(cls, domain: str) -> str:
        try:
            return str(HttpUrl(domain)).rstrip("/")
        except ValueError:
            raise ValueError("give an address such as https://open.larksuite.com") from None

    def _require_sdk(self) -> None:
        if find_spec("lark_oapi") is None:
            raise PlatformError(
                f"Account {self.id!r} needs Feishu's SDK. In Dingning's folder, run: pip install \".[feishu]\""
            )

    def connect(self, folder: Path) -> Platform:
        self._require_sdk()
        from platforms.feishu.account import FeishuAccount

        secret = self.app_secret.get_secret_value()
        return FeishuAccount(self.id, self.app_id, secret, self.domain, AccountState(folder))

    def check(self, folder: Path) -> str:
        self._require_sdk()
        return f"{reach_site(self.domain)}; the credentials are checked at start"
