"""QWeather's v1 weather API: https://dev.qweather.com"""

from datetime import datetime
from typing import Any

from services.weather.model import DayForecast, Forecast, Now, Place
from services.weather.settings import WeatherSettings
from services.web import Call, Response, Web

_PROBLEMS = {
    401: "和风天气不认这个密钥，请管理员检查 weather.api_key，或 weather.jwt 和服务器的时间。",
    403: "和风天气拒绝了请求，请管理员检查账户额度和 weather.base_url。",
    429: "和风天气的查询次数暂时用完了，请稍后再试。",
}


class QWeather:
    credit = "数据：和风天气 https://www.qweather.com"

    def __init__(self, settings: WeatherSettings, web: Web) -> None:
        self._settings, self._web = settings, web

    def search(self, name: str) -> Place | None:
        return self._web.fetch(self._call("/geo/v2/city/lookup", location=name), _first_place)

    def forecast(self, place: Place) -> Forecast:
        spot = f"{place.latitude:.2f}/{place.longitude:.2f}"
        days = self._web.fetch(self._call(f"/weather/v1/daily/{spot}", days="10", localTime="true"), _days)
        return Forecast.of(self._web.fetch(self._call(f"/weather/v1/current/{spot}"), _now), days)

    def _call(self, path: str, **params: str) -> Call:
        # QWeather may refuse a request that carries both.
        if self._settings.jwt:
            headers = {"Authorization": f"Bearer {self._settings.jwt.token()}"}
        else:
            headers = {"X-QW-Api-Key": self._settings.api_key.get_secret_value()}
        return Call("和风天气", self._settings.base_url + path, {"lang": "zh", **params}, headers)


def _nested(data: Any, *path: str) -> Any:
    for key in path:
        data = (data or {}).get(key)
    return data


def _per_cent(share: float | None) -> float | None:
    return None if share is None else float(share) * 100


def _first_place(response: Response) -> Place | None:
    if response.status in (400, 404) or not (found := response.accepted(_PROBLEMS).get("location")):
        return None
    best = found[0]
    name = f"{best['name']}（{best['adm1']}）" if best.get("adm1") else best["name"]
    return Place(name=name, latitude=best["lat"], longitude=best["lon"], zone=best.get("tz") or "")


def _now(response: Response) -> Now:
    body = response.accepted(_PROBLEMS)
    return Now(
        sky=_nested(body, "condition", "text") or "",
        temperature=_nested(body, "temperature", "value"),
        feels_like=_nested(body, "feelsLike", "value"),
        humidity=_per_cent(body.get("humidity")),
        wind_force=_nested(body, "wind", "scale"),
    )


def _days(response: Response) -> tuple[DayForecast, ...]:
    return tuple(_day(day) for day in response.accepted(_PROBLEMS).get("days") or ())


def _day(day: Any) -> DayForecast:
    def of_both_halves(*path: str) -> list[Any]:
        return [
            value for half in ("daytime", "nighttime") if (value := _nested(day, half, *path)) is not None
        ]

    return DayForecast(
        day=datetime.fromisoformat(day["forecastStartTime"]).date(),
        sky="转".join(dict.fromkeys(of_both_halves("condition", "text"))),
        low=_nested(day, "temperatureMin", "value"),
        high=_nested(day, "temperatureMax", "value"),
        wet_chance=_per_cent(max(of_both_halves("precipitation", "probability"), default=None)),
        wind_force=max(of_both_halves("wind", "scale"), default=None),
    )
