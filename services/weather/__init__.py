"""Forecasts, the places that they are for, and whose default each place is."""

from services.weather.model import DayForecast, Forecast, Now, Place
from services.weather.service import Weather
from services.weather.settings import WeatherSettings

__all__ = ["DayForecast", "Forecast", "Now", "Place", "Weather", "WeatherSettings"]
