"""One entry of the `mcp` list in the settings file."""

import os
import re
from pathlib import Path
from typing import Literal, Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import Field, PrivateAttr, SecretStr, field_validator, model_validator

from services.section import Section
from services.web_address import web_address

_SHORTEST_SECRET = 8


class McpSettings(Section):
    name: str
    command: list[str] = []
    env: dict[str, SecretStr] = {}
    url: SecretStr | None = None  # Some services put the key in the address.
    headers: dict[str, SecretStr] = {}
    tools: list[str] = []
    """Left empty, all that the server has."""
    read_only: list[str] = []
    role: Literal["admin", "group_admin", "member"] = "admin"
    connect_s: float = Field(default=15, gt=0, le=300)
    deadline_s: float = Field(default=30, gt=0, le=300)
    max_chars: int = Field(default=2000, ge=100, le=20_000)
    prompt_tokens: int = Field(default=1500, ge=0)
    _folder: Path = PrivateAttr(default=Path())

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        if not re.fullmatch(r"[\w-]{1,20}", name):
            raise ValueError("write up to 20 letters, digits, Chinese characters, _ or -")
        return name

    @field_validator("command", "tools", "read_only")
    @classmethod
    def _check_commas(cls, items: list[str]) -> list[str]:
        if items and re.search("[，、]", items[0]):
            raise ValueError("part the items with ASCII commas")
        return items

    @field_validator("url")
    @classmethod
    def _check_url(cls, url: SecretStr | None) -> SecretStr | None:
        return url and SecretStr(web_address(url.get_secret_value(), example="https://example.com/mcp"))

    @field_validator("headers")
    @classmethod
    def _check_headers(cls, headers: dict[str, SecretStr]) -> dict[str, SecretStr]:
        for name, value in headers.items():
            if not re.fullmatch(r"[\w-]+", name, re.ASCII):
                raise ValueError("write each as `Name: value`, with an ASCII colon and a space after it")
            if not re.fullmatch("[ -~]*", value.get_secret_value()):
                raise ValueError(f"{name} has a character that is not printable ASCII; copy it again")
        return headers

    @model_validator(mode="after")
    def _has_one_way_in(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either `command` or `url`")
        if (self.env and self.url) or (self.headers and self.command):
            raise ValueError("`env` goes with `command`, and `headers` with `url`")
        return self

    @property
    def folder(self) -> Path:
        """Where the command runs."""
        return self._folder

    def run_in(self, folder: Path) -> None:
        self._folder = folder

    def credentials(self) -> list[str]:
        """What a server might quote of its keys, longest first. A plain value such as a city is not among them."""
        named = (self.env | self.headers).items()
        values = [(name, value.get_secret_value()) for name, value in named]
        address = self.url.get_secret_value() if self.url else ""
        values += parse_qsl(urlsplit(address).query)
        values += zip(self.command, self.command[1:], strict=False)
        values += [(name, value) for name, _, value in (word.partition("=") for word in self.command)]
        # The name that `${NAME}` had is gone by now, and it may be the only sign of a key.
        given = "\n".join([address, *self.command, *(value for _, value in values)])
        values += [(name, value) for name, value in os.environ.items() if value in given]
        keys = [value for name, value in values if re.search("(?i)key|token|secret|pass|auth|cookie", name)]
        keys += [key.rpartition(" ")[2] for key in keys]  # The token of `Bearer TOKEN`.
        for text in (address, *self.command, *(value for _, value in values)):
            keys += re.findall("://[^:/]*:(.+)@", text)
        return sorted(
            {key for key in (*keys, address) if len(key) >= _SHORTEST_SECRET}, key=len, reverse=True
        )

    def without_credentials(self, text: str) -> str:
        for key in self.credentials():
            text = text.replace(key, "***")
        return text
