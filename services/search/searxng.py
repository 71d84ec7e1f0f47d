"""A SearXNG instance, which needs no key and gives pages without an answer."""

from services.search.findings import MOST_PAGES, Findings, Page
from services.section import Section
from services.web import Call, Response, Unavailable, Web
from services.web_address import WebAddress
from services.web_text import link, one_line

_SERVICE = "搜索服务 SearXNG "
_REFUSALS = {
    403: f"{_SERVICE}拒绝了请求，请管理员在它的 search.formats 里加上 json。",
    429: f"{_SERVICE}限流了，它的 limiter 每小时只放行 4 次。请管理员关掉 limiter，或把本机地址加进 pass_ip。",
}


class SearxngSettings(Section):
    base_url: WebAddress


def ask_searxng(web: Web, settings: SearxngSettings, query: str) -> Findings:
    url = f"{settings.base_url.rstrip('/').removesuffix('/search')}/search"
    params = {"q": query, "format": "json", "language": "zh-CN"}
    return web.fetch(Call(_SERVICE, url, params, deadline_s=15), _read)


def _read(response: Response) -> Findings:
    body = response.accepted(_REFUSALS)
    pages: dict[str, Page] = {}
    for result in body["results"]:
        if len(pages) < MOST_PAGES and (url := link(result.get("url"))):
            title, excerpt = one_line(result.get("title"), 60), one_line(result.get("content"), 80)
            pages.setdefault(url, Page(len(pages) + 1, title, url, excerpt))
    if not pages and body.get("unresponsive_engines"):
        raise Unavailable(f"{_SERVICE}没有结果，它的部分搜索引擎没有响应，请稍后再试。")
    return Findings(list(pages.values()))
