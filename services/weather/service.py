"""Finds places, remembers the default ones, and fetches their forecasts."""

from services.preferences import Preference, Preferences
from services.weather.cities import find_city, last_part
from services.weather.model import Forecast, Place, Provider
from services.weather.open_meteo import OpenMeteo
from services.weather.qweather import QWeather
from services.weather.settings import WeatherSettings
from services.web import Web
from storage.identity import Chat, Member


class Home(Preference):
    section = "weather"

    place: Place | None = None


class Weather:
    def __init__(self, settings: WeatherSettings, web: Web, preferences: Preferences) -> None:
        self._provider: Provider = (QWeather if settings.provider == "qweather" else OpenMeteo)(settings, web)
        self._preferences = preferences
        self.credit = self._provider.credit

    def find(self, words: str) -> Place | None:
        if not any(map(str.isalpha, words)):
            return None
        return find_city(words) or self._provider.search(last_part(words))

    def forecast(self, place: Place) -> Forecast:
        return self._provider.forecast(place)

    def home(self, owner: Chat | Member) -> Place | None:
        return self._preferences.get(owner, Home).place

    def set_home(self, owner: Chat | Member, place: Place | None) -> None:
        self._preferences.update(owner, Home, place=place)
