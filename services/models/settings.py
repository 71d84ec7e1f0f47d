"""How to reach a provider, and one entry of the `models` list in the settings file."""

from typing import Any

from pydantic import ConfigDict, Field, JsonValue, SecretStr, field_validator, model_validator

from services.section import Section
from services.web_address import web_address

_RESERVED_FIELDS = frozenset({"model", "messages", "tools", "stream"})


class ProviderSettings(Section):
    model_config = ConfigDict(str_strip_whitespace=True)

    base_url: str
    api_key: SecretStr = SecretStr("")
    model: str = Field(min_length=1)
    deadline_s: float = Field(default=30, gt=0, allow_inf_nan=False)
    proxy: SecretStr | None = None  # The address may hold a password.

    @model_validator(mode="before")
    @classmethod
    def _prepare(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        # A setting left blank means its default.
        given = {key: value for key, value in data.items() if value not in (None, "")}
        # Errors quote their input when this model sits in another, so secrets are wrapped first.
        for key in ("api_key", "proxy"):
            if isinstance(given.get(key), str | int):
                given[key] = SecretStr(str(given[key]).strip())
        if "name" in cls.model_fields and isinstance(given.get("model"), str | int | float):
            given.setdefault("name", given["model"])
        return given

    @field_validator("base_url")
    @classmethod
    def _check_base_url(cls, url: str) -> str:
        web_address(url, example="https://api.deepseek.com")
        # Vendors' pages show the whole endpoint, and people paste it.
        return url.rstrip("/").removesuffix("/chat/completions")

    @field_validator("api_key")
    @classmethod
    def _check_key(cls, key: SecretStr) -> SecretStr:
        if not all(" " <= char <= "~" for char in key.get_secret_value()):
            raise ValueError("the key has a character that is not printable ASCII; copy it again")
        return key

    @field_validator("proxy")
    @classmethod
    def _check_proxy(cls, proxy: SecretStr | None) -> SecretStr | None:
        if proxy is not None:
            web_address(proxy.get_secret_value(), example="http://127.0.0.1:7890")
        return proxy


class ModelSettings(ProviderSettings):
    name: str = ""
    extra_body: dict[str, JsonValue] = Field(default_factory=dict)
    temperature: float | None = Field(default=None, ge=0, le=2)
    max_tokens: int | None = Field(default=None, gt=0)

    @field_validator("extra_body")
    @classmethod
    def _check_extra_body(cls, body: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if reserved := sorted(_RESERVED_FIELDS & body.keys()):
            raise ValueError(f"cannot set {', '.join(reserved)}")
        return body
