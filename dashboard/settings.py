"""The `dashboard` section of the settings file."""

from pydantic import SecretStr, field_validator

from platforms.reach import ListenAddress, split_address
from services.section import Section
from services.web_address import WebAddress


class DashboardSettings(Section):
    listen: ListenAddress = "127.0.0.1:8700"
    token: SecretStr
    url: WebAddress | None = None

    @property
    def address(self) -> str:
        """Where members reach it. Empty if it listens on every interface, and `url` does not say."""
        if self.url:
            return self.url.rstrip("/")
        return "" if split_address(self.listen)[0] in ("0.0.0.0", "::", "*", "") else f"http://{self.listen}"

    @field_validator("token")
    @classmethod
    def _not_blank(cls, token: SecretStr) -> SecretStr:
        if not token.get_secret_value().strip():
            raise ValueError("the token must not be empty")
        return token
