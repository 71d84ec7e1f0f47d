"""The `dashboard` section of the settings file."""

import re

from pydantic import SecretStr, field_validator

from services.section import Section


class DashboardSettings(Section):
    listen: str = "127.0.0.1:8700"
    token: SecretStr

    @field_validator("listen")
    @classmethod
    def _host_and_port(cls, listen: str) -> str:
        match = re.fullmatch(r"\S+:([0-9]{1,5})", listen)
        if not match or int(match[1]) > 65535:
            raise ValueError("write an address and a port, such as 127.0.0.1:8700")
        return listen

    @field_validator("token")
    @classmethod
    def _not_blank(cls, token: SecretStr) -> SecretStr:
        if not token.get_secret_value().strip():
            raise ValueError("the token must not be empty")
        return token
