"""Chooses the search service."""

from services.search.findings import Findings
from services.search.perplexity import PerplexitySettings, ask_perplexity
from services.search.searxng import SearxngSettings, ask_searxng
from services.section import Section
from services.web import Unavailable, Web


class SearchSettings(Section):
    perplexity: PerplexitySettings | None = None
    searxng: SearxngSettings | None = None


class Search:
    def __init__(self, settings: SearchSettings, web: Web) -> None:
        self._settings = settings
        self._web = web
        self.configured = bool(settings.perplexity or settings.searxng)

    def find(self, query: str) -> Findings:
        """With both services set, SearXNG answers when Perplexity fails."""
        perplexity, searxng = self._settings.perplexity, self._settings.searxng
        if perplexity:
            try:
                return ask_perplexity(self._web, perplexity, query)
            except Unavailable:
                if not searxng:
                    raise
        if not searxng:
            raise Unavailable(
                "还没有配置搜索服务，请管理员在配置文件的 search 里填上 Perplexity 或 SearXNG。"
            )
        return ask_searxng(self._web, searxng, query)
