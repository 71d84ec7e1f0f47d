"""Perplexity's agent API, which writes an answer and cites its sources."""

import re
from typing import Any

from pydantic import SecretStr, field_validator

from chinese.patterns import lazy_pattern
from services.models.markdown import strip_markdown
from services.search.findings import MOST_PAGES, Findings, Page
from services.section import Section
from services.web import Call, Response, Unavailable, Web
from services.web_address import WebAddress
from services.web_text import link, one_line, shortened

_SERVICE = "搜索服务 Perplexity "
_INSTRUCTIONS = "用简体中文纯文本回答，300 字以内，用 [1] 这样的编号标出来源。"
_LONGEST_ANSWER = 800
_CITATION = lazy_pattern(r"\[(?:web:)?(\d{1,3})\]")
_REFUSALS = {
    401: f"{_SERVICE}不接受这个密钥或额度已用完，请管理员检查。",
    402: f"{_SERVICE}的额度用完了，请管理员充值。",
    403: f"{_SERVICE}拒绝了请求，请管理员检查密钥。",
    429: f"{_SERVICE}说请求太频繁，请稍后再试。",
}


class PerplexitySettings(Section):
    api_key: SecretStr
    base_url: WebAddress = "https://api.perplexity.ai"
    effort: str = ""
    preset: str = ""

    @property
    def level(self) -> dict[str, str]:
        """`effort` replaces `preset`. A preset that is set still goes as such, since some names differ."""
        if self.preset and not self.effort:
            return {"preset": self.preset}
        return {"effort": self.effort or "fast"}

    @field_validator("api_key")
    @classmethod
    def _check_key(cls, key: SecretStr) -> SecretStr:
        text = key.get_secret_value().strip()
        if not re.fullmatch("[!-~]+", text):
            raise ValueError("the key is empty or has a character that is not printable ASCII; copy it again")
        return SecretStr(text)


def ask_perplexity(web: Web, settings: PerplexitySettings, query: str) -> Findings:
    call = Call(
        _SERVICE,
        f"{settings.base_url.rstrip('/').removesuffix('/v1')}/v1/agent",
        headers={"Authorization": f"Bearer {settings.api_key.get_secret_value()}"},
        json={**settings.level, "input": query, "instructions": _INSTRUCTIONS},
        deadline_s=40,
    )
    return web.fetch(call, _read)


def _read(response: Response) -> Findings:
    body = response.accepted(_REFUSALS)
    if body.get("status", "completed") != "completed":
        raise Unavailable(f"{_SERVICE}没能完成这次搜索，请稍后再试。")
    text = "".join(part.get("text") or "" for part in _parts(body, "message", "content"))
    text = strip_markdown(re.sub(r"(?s)\A.*</think>", "", text or body.get("output_text") or ""))
    results = _parts(body, "search_results", "results")
    by_id = {str(result.get("id", place)): result for place, result in enumerate(results, 1)}
    pages: dict[str, Page] = {}

    def page_of(result: dict[str, Any]) -> Page | None:
        if url := link(result.get("url")):
            return pages.setdefault(url, Page(len(pages) + 1, one_line(result.get("title"), 60), url))
        return None

    def renumbered(citation: re.Match[str]) -> str:
        page = page_of(by_id.get(citation[1], {}))
        return f"[{page.number}]" if page else ""

    # Cited pages come first and are all listed, so that every number in the answer leads somewhere.
    answer = _CITATION.sub(renumbered, shortened(text, _LONGEST_ANSWER))
    for result in results:
        if len(pages) < MOST_PAGES:
            page_of(result)
    return Findings(list(pages.values()), answer)


def _parts(body: dict[str, Any], kind: str, key: str) -> list[dict[str, Any]]:
    return [part for item in body["output"] if item.get("type") == kind for part in item.get(key) or ()]
