"""Headlines from RSS and Atom feeds."""

from services.news.feeds import Headline
from services.news.service import Digest, News, NewsSettings

__all__ = ["Digest", "Headline", "News", "NewsSettings"]
