"""A tool's result as plain text of a bounded length."""

import json
from contextlib import suppress

import yaml
from mcp.types import CallToolResult, ContentBlock, EmbeddedResource, ResourceLink, TextContent

from services.mcp.settings import McpSettings
from services.web_text import link, shortened

_LONGEST_JSON = 50_000


def text_of(result: CallToolResult, settings: McpSettings) -> str:
    parts = [_part(block) for block in result.content[: settings.max_chars]]
    if not parts and result.structured_content is not None:
        parts = [json.dumps(result.structured_content, ensure_ascii=False)]
    if sum(map(len, parts)) <= _LONGEST_JSON:
        parts = [_readable(part) for part in parts]
    # Keys are struck out before the cut, which could leave half of one.
    text = settings.without_credentials("\n".join(parts)).strip()
    ending = f"\n（太长，后面的没有显示，共 {len(text)} 字）" if len(text) > settings.max_chars else ""
    return shortened(text[: settings.max_chars], settings.max_chars) + ending


def _part(block: ContentBlock) -> str:
    match block:
        case TextContent():
            return block.text
        case EmbeddedResource():
            return getattr(block.resource, "text", "［文件，没法显示］")
        case ResourceLink():
            return f"{block.name} {link(str(block.uri))}"
    return "［图片或声音，没法显示］"


def _readable(text: str) -> str:
    """JSON becomes lines of `key: value`, which a member can read and which cost a model less."""
    if text.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            lines: str = yaml.safe_dump(json.loads(text), allow_unicode=True, sort_keys=False, width=10**6)
            return lines.rstrip()
    return text
