"""Places and forecasts, whichever service they came from. Degrees are Celsius, and chances per cent."""

from datetime import date
from typing import Protocol, Self

from pydantic import BaseModel, ConfigDict

from services.web import Unavailable


class _Value(BaseModel):
    model_config = ConfigDict(defer_build=True, frozen=True, allow_inf_nan=False)


class Place(_Value):
    name: str
    latitude: float
    longitude: float
    zone: str = ""


class Now(_Value):
    sky: str = ""
    temperature: float | None = None
    feels_like: float | None = None
    humidity: float | None = None
    wind_force: int | None = None


class DayForecast(_Value):
    day: date
    sky: str = ""
    low: float | None = None
    high: float | None = None
    wet_chance: float | None = None
    wind_force: int | None = None
    uv_index: float | None = None


class Forecast(_Value):
    now: Now
    days: tuple[DayForecast, ...]

    @classmethod
    def of(cls, now: Now, days: tuple[DayForecast, ...]) -> Self:
        """Without the days on which nothing is known."""
        days = tuple(day for day in days if day.sky or day.high is not None or day.low is not None)
        if not days and now.temperature is None:
            raise Unavailable("天气服务没有给出预报，请稍后再试。")
        return cls(now=now, days=days)


class Provider(Protocol):
    credit: str
    """The attribution that must stand beside its data."""

    def search(self, name: str) -> Place | None: ...

    def forecast(self, place: Place) -> Forecast: ...
