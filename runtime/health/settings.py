"""The `notices` and `otlp` sections of the settings file."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr

from services.section import Section
from services.web_address import web_address


def _web_address(url: SecretStr) -> SecretStr:
    return SecretStr(web_address(url.get_secret_value()))


def _apprise_address(url: SecretStr) -> SecretStr:
    if not re.match(r"\w+://\S", url.get_secret_value()):
        raise ValueError("give an Apprise URL, such as jsons://host/path or mailtos://user:password@host")
    return url


_WebAddress = Annotated[SecretStr, AfterValidator(_web_address)]
_Seconds = Annotated[float, Field(ge=1, le=30 * 86400)]


class NoticeSettings(Section):
    down_after_s: _Seconds = 300
    stuck_after_s: _Seconds = 600
    urls: list[Annotated[SecretStr, AfterValidator(_apprise_address)]] = []
    heartbeat_url: _WebAddress | None = None
    heartbeat_every_s: _Seconds = 60


class OtlpSettings(Section):
    endpoint: _WebAddress | None = None
