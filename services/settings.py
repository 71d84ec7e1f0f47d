"""The settings that the services use."""

from datetime import date
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field

from services.mcp.settings import McpSettings
from services.models import ModelSettings
from services.news import NewsSettings
from services.search import SearchSettings
from services.section import Section
from services.senses.speech import TranscriptionSettings
from services.weather import WeatherSettings


def _zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name} is not a time zone; write one such as Asia/Shanghai") from None


class ChatSettings(Section):
    persona: str = Field(default="", max_length=500)
    history_turns: int = Field(default=10, ge=0, le=100)
    daily_tokens: int = Field(default=0, ge=0)
    """For each chat; 0 is no limit."""


class ServiceSettings(Section):
    name: str = Field(default="叮咛", min_length=1, max_length=30)
    timezone: Annotated[ZoneInfo, BeforeValidator(_zone)] = ZoneInfo("Asia/Shanghai")
    workdays: dict[date, bool] = {}
    """Days that are, or are not, worked whatever the statutory calendar says."""
    models: list[ModelSettings] = []
    transcription: TranscriptionSettings | None = None
    chat: ChatSettings = ChatSettings()
    weather: WeatherSettings = WeatherSettings()
    news: NewsSettings = NewsSettings()
    search: SearchSettings = SearchSettings()
    mcp: list[McpSettings] = []
