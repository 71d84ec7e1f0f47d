"""The `dashboard` section of the settings file."""

from pydantic import SecretStr, field_validator

from platforms.reach import ListenAddress
from services.section import Section


class DashboardSettings(Section):
    listen: ListenAddress = "127.0.0.1:8700"
    token: SecretStr

    @field_validator("token")
    @classmethod
    def _not_blank(cls, token: SecretStr) -> SecretStr:
        if not token.get_secret_value().strip():
            raise ValueError("the token must not be empty")
        return token
