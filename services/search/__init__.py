"""Web search, through Perplexity or SearXNG."""

from services.search.findings import Findings, Page
from services.search.service import Search, SearchSettings

__all__ = ["Findings", "Page", "Search", "SearchSettings"]
