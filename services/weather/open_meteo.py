"""Open-Meteo: https://open-meteo.com/en/docs"""

from bisect import bisect_right
from datetime import timedelta
from typing import Any

from services.weather.model import DayForecast, Forecast, Now, Place
from services.weather.settings import WeatherSettings
from services.web import Call, Response, Unavailable, Web

_SKIES = {
    0: "晴", 1: "晴间多云", 2: "多云", 3: "阴", 45: "雾", 48: "雾", 51: "毛毛雨", 53: "毛毛雨", 55: "毛毛雨",
    56: "冻毛毛雨", 57: "冻毛毛雨", 61: "小雨", 63: "中雨", 65: "大雨", 66: "冻雨", 67: "冻雨", 71: "小雪",
    73: "中雪", 75: "大雪", 77: "米雪", 80: "阵雨", 81: "阵雨", 82: "强阵雨", 85: "阵雪", 86: "阵雪",
    95: "雷雨", 96: "雷雨伴冰雹", 99: "雷雨伴冰雹",
}  # fmt: skip
_BEAUFORT_KMH = (1, 6, 12, 20, 29, 39, 50, 62, 75, 89, 103, 118)
_CURRENT = "temperature_2m,apparent_temperature,relative_humidity_2m,weather_code,wind_speed_10m"
_DAILY = (
    "weather_code,temperature_2m_max,temperature_2m_min,precipitation_probability_max,"
    "wind_speed_10m_max,uv_index_max"
)


class OpenMeteo:
    credit = "数据：Open-Meteo https://open-meteo.com"

    def __init__(self, settings: WeatherSettings, web: Web) -> None:
        self._settings, self._web = settings, web
        key = settings.api_key.get_secret_value()
        self._key = {"apikey": key} if key else {}

    def search(self, name: str) -> Place | None:
        # A name of two characters must match whole, and the index has some only with their suffix.
        bare = name.rstrip("市县区")
        spellings = [name, bare] if bare != name else [name, f"{name}市", f"{name}县"]
        for spelling in spellings[:1] if name.isascii() else spellings:
            params: dict[str, str | int] = {"name": spelling, "language": "zh", "count": 10, **self._key}
            url = f"{self._settings.geocoder}/v1/search"
            call = Call("天气的地名查询", url, params, deadline_s=5, fresh_for=timedelta(hours=1))
            if place := self._web.fetch(call, _largest_place):
                return place
        return None

    def forecast(self, place: Place) -> Forecast:
        params: dict[str, str | float] = {
            "latitude": place.latitude,
            "longitude": place.longitude,
            "timezone": place.zone or "auto",
            "forecast_days": 16,
            "current": _CURRENT,
            "daily": _DAILY,
            **self._key,
        }
        return self._web.fetch(Call("天气服务", f"{self._settings.base_url}/v1/forecast", params), _forecast)


def _body(response: Response) -> Any:
    if response.status == 429:
        raise Unavailable("天气服务的查询次数暂时用完了，请稍后再试。")
    if response.status != 200:
        raise Unavailable(f"天气服务暂时用不了（HTTP {response.status}），请稍后再试。")
    return response.json()


def _largest_place(response: Response) -> Place | None:
    if not (results := _body(response).get("results")):
        return None
    best = max(results, key=lambda result: result.get("population") or 0)
    region = best.get("admin1") or best.get("country")
    return Place(
        name=f"{best['name']}（{region}）" if region and region != best["name"] else best["name"],
        latitude=best["latitude"],
        longitude=best["longitude"],
        zone=best.get("timezone") or "",
    )


def _force(kmh: float | None) -> int | None:
    return None if kmh is None else bisect_right(_BEAUFORT_KMH, kmh)


def _forecast(response: Response) -> Forecast:
    body = _body(response)
    current, daily = body.get("current") or {}, body.get("daily") or {}
    now = Now(
        sky=_SKIES.get(current.get("weather_code", -1), ""),
        temperature=current.get("temperature_2m"),
        feels_like=current.get("apparent_temperature"),
        humidity=current.get("relative_humidity_2m"),
        wind_force=_force(current.get("wind_speed_10m")),
    )
    rows = [
        {name: values[index] for name, values in daily.items() if index < len(values or ())}
        for index in range(len(daily.get("time", ())))
    ]
    days = tuple(
        DayForecast(
            day=row["time"],
            sky=_SKIES.get(row.get("weather_code", -1), ""),
            low=row.get("temperature_2m_min"),
            high=row.get("temperature_2m_max"),
            wet_chance=row.get("precipitation_probability_max"),
            wind_force=_force(row.get("wind_speed_10m_max")),
            uv_index=row.get("uv_index_max"),
        )
        for row in rows
    )
    return Forecast.of(now, days)
