"""The tool loop. It ends, within a few rounds, in a reply that is true."""

import json
import re

from loguru import logger

from chinese import fold
from function_calls.execution import Entry, Execution
from function_calls.gate import BadCall, Repeated
from function_calls.handlers.help import not_understood, without_model
from function_calls.llm.claims import find_claims
from function_calls.llm.guards import guard
from function_calls.llm.prompt import build_messages
from function_calls.llm.tools import from_model, tool_schema
from function_calls.normalize import Utterance
from function_calls.spec import FunctionCall, Via
from services.assistant import NoAnswer
from services.models import Completion, ToolCall, Trouble, strip_markdown
from storage.tables.queues import Route

MAX_ROUNDS = 4
MAX_CALLS = 10
"""In one round."""

_ANOTHER_TASK = re.compile(r"另外|顺便|并且|[,;。](?:然后|还有|再|同时)")
_WANTS_CHANGE = re.compile(r"[帮给替]我|别忘|记得|记一?[下笔]|设个|定个|改[到成]|取消|删")
_ASKS_HOW_THINGS_STAND = re.compile(r"[吗么呢没?]|几|什么|啥|哪|是不是|会不会|多少|看看|查|谢|靠你|确定")
_NUDGE = "你还没有成功调用函数，所以什么都没有保存。需要办就现在调用函数；否则如实回答，不要说已经办好。"
_NOTHING_STORED = "抱歉，这件事我没有办成，什么都没有保存。"


class ToolLoop:
    def __init__(self, execution: Execution, utterance: Utterance) -> None:
        self._execution = execution
        self._ctx = ctx = execution.ctx
        self._utterance = utterance
        self._offered = {
            function.name: function for function in ctx.registry.usable(ctx) if function.for_model
        }
        history = ctx.services.history.recent(ctx.chat, ctx.sender)
        self._check = guard(execution, utterance, foreign_history=any(turn.foreign for turn in history))
        self._messages = build_messages(ctx, utterance, history)
        self._findings: list[str] = []
        """What queries found, for when the model does not put it into words."""
        self._failed: list[str] = []
        """The functions whose calls were invalid in the latest round."""
        self._nudged = False
        self._owes_a_call = False

    def run(self) -> None:
        ctx, tools = self._ctx, [tool_schema(function) for function in self._offered.values()]
        for _ in range(MAX_ROUNDS):
            try:
                completion = ctx.services.assistant.ask(ctx.chat, ctx.steps, self._messages, tools=tools)
            except NoAnswer as error:
                return self._end_without_model(error)
            self._messages.append(completion.message)
            if not completion.calls:
                if self._answer(completion):
                    return None
            elif self._execute(completion.calls):
                break
        return self._end("")

    def _execute(self, tool_calls: tuple[ToolCall, ...]) -> bool:
        """Run a round's calls, and say whether the request is thereby answered."""
        self._failed, found = [], len(self._findings)
        calls = [self._read(tool_call, index) for index, tool_call in enumerate(tool_calls)]
        entries = iter(self._execution.plan([call for call in calls if isinstance(call, FunctionCall)]))
        for tool_call, call in zip(tool_calls, calls, strict=True):
            try:
                if isinstance(call, BadCall):
                    raise call
                content = self._run(next(entries))
            except BadCall as error:
                self._failed.append(tool_call.name)
                content = f"错误：{error}。没有执行。"
            self._messages.append({"role": "tool", "tool_call_id": tool_call.id, "content": content})
        done = self._execution.entries
        if any(entry.said and not entry.ok for entry in done) and not self._failed:
            return True  # A refusal or a question waits for the member, not for the model.
        tasks = 1 + len(_ANOTHER_TASK.findall(self._utterance.folded))
        return not self._failed and len(self._findings) == found and sum(bool(e.ok) for e in done) >= tasks

    def _read(self, tool_call: ToolCall, index: int) -> FunctionCall | BadCall:
        if (function := self._offered.get(tool_call.name)) is None:
            return BadCall(f"这里没有 {tool_call.name} 这个函数，只能用提供的函数")
        if tool_call.arguments is None:
            return BadCall(tool_call.error)
        if index >= MAX_CALLS:
            return BadCall(f"一次最多调用 {MAX_CALLS} 个函数")
        return FunctionCall(
            name=function.name, arguments=from_model(function, tool_call.arguments), via=Via.MODEL
        )

    def _run(self, entry: Entry) -> str:
        function = self._offered[entry.call.name]
        try:
            result = self._execution.run(
                entry, check=self._check, speak=bool(function.writes) or function.verbatim
            )
        except Repeated:
            self._execution.drop(entry)
            return "这个操作刚才已经执行过，没有重复执行。"
        except BadCall:
            entry.ok = False
            raise
        if entry.said:
            self._owes_a_call = False
            return f"已直接告诉用户，不要重复：{result.text}"
        self._findings.append(result.text)
        return json.dumps({"资料": result.text}, ensure_ascii=False) if result.foreign else result.text

    def _answer(self, completion: Completion) -> bool:
        """End with the model's words, unless they claim too much and it still has its one chance."""
        text = strip_markdown(completion.text).strip()
        claims = self._claims(text)
        untrue = completion.wrote_call_as_text or any(not self._is_backed(claim) for claim in claims)
        if untrue and not self._nudged:
            logger.info("The model claimed a write that it had not made")
            self._nudged = self._owes_a_call = True
            self._messages.append({"role": "user", "content": _NUDGE})
            return False
        if untrue:
            self._owes_a_call = True
            self._end("")
            return True
        if not self._execution.entries:
            logger.info("No function applies, so the chat fallback answers")
        # The handlers have confirmed the writes in their own words, and the model's would only blur them.
        self._end(_without(text, claims))
        return True

    def _claims(self, text: str) -> list[str]:
        ctx, words = self._ctx, self._utterance.folded
        describing = bool(_ASKS_HOW_THINGS_STAND.search(words)) and not _WANTS_CHANGE.search(words)
        reminders = (
            ctx.services.reminders.in_chat(ctx.chat)
            if ctx.chat.is_group
            else ctx.services.reminders.made_by(ctx.sender)
        )
        existing = [
            r.content
            for r in reminders
            if r.is_live and (r.creator == ctx.sender or r.is_aimed_at(ctx.sender))
        ]
        claims = find_claims(text, existing, describing=describing)
        if describing and self._findings:  # 你今天已打卡 then reports what a query found.
            return [claim for claim in claims if re.search("[帮给为替][你您]", claim)]
        return claims

    def _is_backed(self, claim: str) -> bool:
        """By a write that succeeded, of the feature that the sentence speaks of, if it speaks of one."""
        functions = [self._offered[entry.call.name] for entry in self._execution.entries if entry.ok]
        written = {function.feature for function in functions if function.writes}
        spoken_of = {f.feature for f in self._offered.values() if f.is_asked_for(fold(claim))}
        return bool(written & spoken_of if spoken_of else written)

    def _end(self, text: str) -> None:
        spoken = self._execution.has_spoken
        lines = [text] if text else list(dict.fromkeys(self._findings))
        if not text and (self._failed or self._owes_a_call):
            lines.append(self._hint())
        if not lines and not spoken:
            return self._execution.finish(Route.UNANSWERED, not_understood(self._ctx))
        return self._execution.finish(Route.MODEL, "\n".join(lines))

    def _hint(self) -> str:
        words = self._utterance.folded
        meant = [f for f in self._offered.values() if f.name in self._failed or f.is_asked_for(words)]
        example = next((f.examples[0] for f in meant if f.examples), "明天下午3点提醒我开会")
        apology = "还有一部分我没有办成。" if self._execution.has_spoken else _NOTHING_STORED
        return f"{apology}可以这样说：{example}"

    def _end_without_model(self, error: NoAnswer) -> None:
        if error.trouble is Trouble.FILTER:
            # The offending words may be in the history, where they would fail every later request.
            self._ctx.services.history.clear(self._ctx.chat, self._ctx.sender, self._ctx.request_id)
        if self._findings or self._failed or self._owes_a_call:
            self._end("")
        elif self._execution.has_spoken:
            self._execution.finish(Route.MODEL, f"{error}。如果还有别的事，请再说一次。")
        else:
            self._execution.finish(Route.UNANSWERED, without_model(self._ctx, str(error)))


def _without(text: str, sentences: list[str]) -> str:
    for sentence in sentences:
        text = text.replace(sentence, "")
    return text.strip()
