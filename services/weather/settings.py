"""The `weather` section of the settings file."""

from typing import Literal, Self

from pydantic import SecretStr, field_validator, model_validator

from services.section import Section
from services.weather.qweather_jwt import JwtSettings
from services.web_address import web_address

_OPEN_METEO = "https://api.open-meteo.com"
_GEOCODERS = {
    _OPEN_METEO: "https://geocoding-api.open-meteo.com",
    "https://customer-api.open-meteo.com": "https://customer-geocoding-api.open-meteo.com",
}


class WeatherSettings(Section):
    provider: Literal["open-meteo", "qweather"] = "open-meteo"
    base_url: str = _OPEN_METEO
    geocoding_url: str = ""
    api_key: SecretStr = SecretStr("")
    jwt: JwtSettings | None = None

    @property
    def geocoder(self) -> str:
        return self.geocoding_url or _GEOCODERS.get(self.base_url, self.base_url)

    @field_validator("base_url", "geocoding_url")
    @classmethod
    def _is_an_address(cls, url: str) -> str:
        return url and web_address(url).rstrip("/")

    @model_validator(mode="after")
    def _has_an_account(self) -> Self:
        if self.provider == "qweather" and (self.base_url == _OPEN_METEO or not (self.api_key or self.jwt)):
            raise ValueError("qweather needs jwt or api_key, and your account's API host as base_url")
        if self.jwt and self.provider != "qweather":
            raise ValueError("jwt is for QWeather; add `provider: qweather`")
        return self
