"""Picks fresh headlines from several feeds."""

import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import NamedTuple

from pydantic import Field

from chinese import fold
from services.news.feeds import Headline, fetch_feed, name_of
from services.news.topics import EVERY_FEED, MAIN_FEED, pattern_for, topic_named
from services.section import Section
from services.web import Unavailable, Web
from services.web_address import WebAddress

_MAX_FEEDS = 30
_WRONG_ZONE = timedelta(hours=14)
"""Some feeds call their local time GMT, which dates an item ahead by up to this."""


class NewsSettings(Section):
    feeds: list[WebAddress] = Field(default=[MAIN_FEED], max_length=_MAX_FEEDS)
    max_age_days: int = Field(default=3, ge=1, le=365)


class Digest(NamedTuple):
    headlines: list[Headline]
    """Newest first."""
    unread: list[str]
    """The names of the feeds that failed."""


class News:
    def __init__(self, settings: NewsSettings, web: Web) -> None:
        self._settings = settings
        self._web = web
        self.max_age_days = settings.max_age_days

    def latest(self, now: datetime, keyword: str = "") -> Digest:
        """Items with every word of `keyword`. Raises `Unavailable` only if no feed could be read."""
        feeds, words = self._plan(fold(keyword).split())
        found, unread = self._fetch(feeds)
        patterns = [pattern_for(word) for word in words]
        oldest, newest = now - timedelta(days=self.max_age_days), now + _WRONG_ZONE
        wanted = [
            item
            for item in found
            if oldest <= item.published <= newest and all(p.search(item.words) for p in patterns)
        ]
        return Digest(_distinct(sorted(wanted, key=lambda item: item.published, reverse=True)), unread)

    def _plan(self, words: list[str]) -> tuple[Sequence[str], list[str]]:
        """The feeds to read, and the words still to look for. An operator's feeds are never added to."""
        if "feeds" in self._settings.model_fields_set or not words:
            return list(dict.fromkeys(self._settings.feeds)), words
        topic = topic_named(words[0]) if len(words) == 1 else None
        return (topic.feeds, []) if topic and topic.feeds else (EVERY_FEED, words)

    def _fetch(self, feeds: Sequence[str]) -> tuple[list[Headline], list[str]]:
        if not feeds:
            raise Unavailable("还没有配置新闻源，请管理员在配置文件的 news.feeds 里添加。")
        with ThreadPoolExecutor(len(feeds), "news") as pool:
            fetches = {url: pool.submit(fetch_feed, self._web, url) for url in feeds}
        found: list[Headline] = []
        failed: list[str] = []
        for url, fetch in fetches.items():
            try:
                found += fetch.result()
            except Unavailable:
                if len(feeds) == 1:
                    raise
                failed.append(name_of(url))
        names = list(dict.fromkeys(failed))
        if len(failed) == len(feeds):
            raise Unavailable(f"新闻源都没读到（{'、'.join(names)}），请稍后再试。")
        return found, names


def _distinct(headlines: Iterable[Headline]) -> list[Headline]:
    """The same link, or the same title but for its punctuation, is the same story."""
    seen: set[str] = set()
    kept = []
    for item in headlines:
        marks = {re.sub(r"[\W_]", "", fold(item.title)), item.link.partition("://")[2]} - {""}
        if not marks & seen:
            kept.append(item)
        seen |= marks
    return kept
