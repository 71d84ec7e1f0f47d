"""The commands that reach a server without a model."""

import re

from chinese import fold
from function_calls.mcp.names import feature_name, function_name, title
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance
from services.mcp.settings import McpSettings


def rules_for(server: McpSettings) -> Rules:
    rules = Rules()
    listed = re.escape(fold(title(server.name).removesuffix("工具")))
    command = re.compile(
        rf"\s*(?:请|帮我)?(?:调用|調用)\s*{re.escape(server.name)}(?:工具)?"
        r"(?:\s+(?:「(?P<quoted>[^」]+)」|(?P<tool>\S+))(?P<typed>.*))?\s*",
        re.IGNORECASE | re.DOTALL,
    )

    @rules.add
    def listing(u: Utterance) -> FunctionCall | None:
        asked = u.match(rf"(?:查看|看看|列出)? ?{listed} ?(?:有哪些)?工具(?:列表|有哪些)?\??")
        return call(feature_name(server)) if asked else None

    @rules.add
    def calling(u: Utterance) -> FunctionCall | None:
        """It reads the message as it was typed, since every character of a value counts."""
        if not (match := command.fullmatch(u.message.text)):
            return None
        if not (tool := match["quoted"] or match["tool"]):
            return call(feature_name(server))
        return call(function_name(server, tool), typed=match["typed"].strip())

    @rules.add
    def pushing(u: Utterance) -> FunctionCall | None:
        """A call is longer than the queries that the pushes themselves read."""
        match = u.match(rf"(?P<when>{TIME}) ?(?:推送)? ?调用.+")
        query = u.message.text[u.message.text.find("调用") :].strip()
        if not (match and command.fullmatch(query)):
            return None
        return call("push_schedule", time_spec=u.said(match, "when"), query=query)

    return rules
