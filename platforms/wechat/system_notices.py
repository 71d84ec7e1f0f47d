"""Reads the two system notices that matter in a group: a recall, and someone joining."""

import re

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

_LONGEST_NOTICE = 2000
_JOINS = (
    re.compile(r'(?:你|".+?")邀请(?:你和)?"(?P<names>.+)"加入了?群聊'),
    re.compile(r'"(?P<names>.+?)"通过.{0,80}加入了?群聊'),
    re.compile(r'(?:You|".+?") invited "?(?P<names>.+?)"? to (?:join )?the group chat'),
    re.compile(r'"(?P<names>.+?)" joined (?:the )?group chat'),
)


def find_text(xml: str, path: str) -> str:
    """Empty if the element is missing, or the XML is broken."""
    try:
        return str(fromstring(xml).findtext(path, ""))
    except (ParseError, DefusedXmlException):
        return ""


def recalled_id(content: str) -> str:
    """The id under which the recalled message was pushed. Empty for any other notice."""
    # In a group the XML may follow the group's id.
    return find_text(content[content.find("<") :].strip(), "revokemsg/newmsgid").strip()


def newcomers(content: str) -> list[str]:
    """Display names, which is all that WeChat gives. Empty for any other notice."""
    for pattern in _JOINS:
        if match := pattern.match(content.strip()[:_LONGEST_NOTICE]):
            return [name for part in re.split('"?、"?|", "', match["names"]) if (name := part.strip())]
    return []
