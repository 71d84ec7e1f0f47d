"""Reads one feed."""

import io
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from chinese import fold
from services.web import Call, Response, Unavailable, Web
from services.web_text import link, one_line


class Headline(NamedTuple):
    title: str
    link: str
    source: str
    published: datetime
    words: str
    """What a keyword is looked for in, folded: the title, summary, categories and the feed's name."""


def name_of(url: str) -> str:
    """The host, and the file if it is plainly a feed's name. Any other part may hold a token."""
    parts = urlsplit(url)
    file = parts.path.rpartition("/")[2]
    is_plain = file.endswith((".xml", ".rss", ".atom")) and len(file) <= 20
    return f"{parts.hostname}/{file}" if is_plain else str(parts.hostname)


def fetch_feed(web: Web, url: str) -> list[Headline]:
    call = Call(f"新闻源 {name_of(url)} ", url, deadline_s=8, fresh_for=timedelta(minutes=5))
    return web.fetch(call, partial(_read, name_of(url)))


def _read(name: str, response: Response) -> list[Headline]:
    import feedparser

    if response.status != 200:
        raise Unavailable(f"新闻源 {name} 打不开（HTTP {response.status}），请稍后再试。")
    # Anything but a stream may be taken for a path or an address, and opened.
    parsed = feedparser.parse(io.BytesIO(response.body))
    if not (parsed.entries or (parsed.get("version") and not parsed.bozo)):
        raise ValueError("not a feed")
    source = one_line(parsed.feed.get("title"), 20) or name
    headlines = []
    for entry in parsed.entries:
        title = one_line(entry.get("title"), 80)
        stamp = entry.get("published_parsed") or dict(entry).get("updated_parsed")
        if title and stamp and 1970 < stamp.tm_year < 9999:
            categories = [tag.get("term") or "" for tag in entry.get("tags", ())]
            words = fold(" ".join([title, one_line(entry.get("summary"), 300), *categories, source]))
            published = datetime(*stamp[:5]).replace(tzinfo=UTC)
            headlines.append(Headline(title, link(entry.get("link")), source, published, words))
    return headlines
