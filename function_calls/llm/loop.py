"""The tool loop. It ends, within a few rounds, in a reply that is true."""

import json
from collections.abc import Callable, Iterable

from loguru import logger

from function_calls.execution import Execution
from function_calls.gate import BadCall, Repeated, usable
from function_calls.journal import Entry
from function_calls.llm.doubt import Wish, wish_for_change
from function_calls.llm.guards import Unasked, guard
from function_calls.llm.prompt import build_messages
from function_calls.llm.prose import MARK, NOTHING_STORED, own_words, quoted_requests
from function_calls.llm.tools import from_model, tool_schema
from function_calls.llm.wishes import asks_for, count_tasks, may_ask_for_a_tool, names_a_moment
from function_calls.misses import not_understood, without_model
from function_calls.spec import Function, FunctionCall, Functions, Via
from function_calls.understanding.judge import Verdict
from function_calls.understanding.utterance import Utterance
from services.assistant import NoAnswer
from services.models import Completion, ToolCall, Trouble
from storage.tables.queues import Route

MAX_ROUNDS = 4
MAX_CALLS = 10
"""In one round."""

_NUDGE = (
    "（程序提示）你没有成功调用函数，所以什么都没有保存。"
    "需要办就现在调用；否则重新回答用户，不要说已经办好，也不要提这条提示。"
)


class ToolLoop:
    def __init__(
        self, execution: Execution, utterance: Utterance, verdict: Verdict, fall_back: Callable[[], None]
    ) -> None:
        """`verdict` is the judge's doubtful reading, if any. `fall_back` follows it, should the model fail."""
        self._verdict = verdict
        self._fall_back = fall_back if verdict.calls else None
        self._execution = execution
        self._ctx = ctx = execution.ctx
        self._utterance = utterance
        self._offered = {function.name: function for function in usable(ctx) if function.for_model}
        self._history = ctx.services.history.recent(ctx.chat, ctx.sender)
        self._check = guard(execution, utterance)
        self._messages = build_messages(ctx, utterance, self._history, verdict)
        self._findings: dict[str, Functions] = {}
        """What queries found, and in which feature, for when the model does not put it into words."""
        self._failed: list[str] = []
        """The functions whose calls were invalid in the latest round."""
        self._owed: list[str] = []
        """The invalid writes that no later call has made good."""
        self._nudged = False

    def run(self) -> None:
        ctx = self._ctx
        if source := ctx.registry.tools:  # Here and not before, since it may wait on the network.
            self._offered |= {function.name: function for function in source.for_model(ctx)}
        tools = [tool_schema(function) for function in self._offered.values()]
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
        return self._end()

    def _execute(self, tool_calls: tuple[ToolCall, ...]) -> bool:
        """Run a round's calls, and say whether the request is thereby answered."""
        self._failed, unasked = [], False
        calls = [self._read(tool_call, index) for index, tool_call in enumerate(tool_calls)]
        planned = self._execution.plan([call for call in calls if isinstance(call, FunctionCall)])
        entries = iter(planned)
        for tool_call, call in zip(tool_calls, calls, strict=True):
            try:
                if isinstance(call, BadCall):
                    raise call
                content = self._run(next(entries))
            except BadCall as error:
                if isinstance(error, Unasked):
                    unasked = True
                else:
                    self._failed.append(tool_call.name)
                content = f"错误：{error}。没有执行。"
            self._messages.append({"role": "tool", "tool_call_id": tool_call.id, "content": content})
        answered = [entry for entry in planned if entry.said]
        failed_writes = [
            name for name in self._failed if name in self._offered and self._offered[name].writes
        ]
        self._owed = max(failed_writes, self._owed[len(answered) :], key=len)
        if self._failed or unasked:
            return False
        if any(not entry.ok for entry in answered):
            return True  # A refusal or a question waits for the member, not for the model.
        if any(
            entry.ok is not None and not entry.said for entry in planned
        ):  # A query, to be put into words.
            return False
        return not answered or not (self._owed or self._tasks_left())

    def _tasks_left(self) -> bool:
        return sum(bool(entry.ok) for entry in self._execution.entries) < count_tasks(self._utterance)

    def _read(self, tool_call: ToolCall, index: int) -> FunctionCall | BadCall:
        if (function := self._offered.get(tool_call.name)) is None:
            return BadCall(f"这里没有 {tool_call.name} 这个函数，只能用提供的函数")
        if tool_call.arguments is None:
            return BadCall(tool_call.error)
        if index >= MAX_CALLS:
            return BadCall(f"一次最多调用 {MAX_CALLS} 个函数")
        arguments = from_model(function, tool_call.arguments, self._ctx.sender_name)
        return FunctionCall(name=function.name, arguments=arguments, via=Via.MODEL)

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
            if function.writes and result.ok:  # What was found in this feature is out of date.
                self._findings = {text: f for text, f in self._findings.items() if f is not function.feature}
            return f"已直接告诉用户，不要重复：{result.text}"
        self._findings[result.text] = function.feature
        return json.dumps({"资料": result.text}, ensure_ascii=False) if result.foreign else result.text

    def _answer(self, completion: Completion) -> bool:
        """End with the model's words, unless a call was due and it still has its one chance."""
        if self._has_written():
            # The handlers have said what was done, and the model could only add what was not.
            self._end()
            return True
        wish = Wish.LIKELY if completion.wrote_call_as_text else self._wish()
        text = own_words(completion)
        if wish is Wish.LIKELY and not self._nudged and (text or completion.wrote_call_as_text):
            logger.info("The model made no call where one seemed due")
            self._nudged = True
            self._messages.append({"role": "user", "content": _NUDGE})
            return False
        if not text:
            self._end()
            return True
        if not self._execution.entries:
            logger.info("No function applies, so the chat fallback answers")
        is_in_doubt = wish or self._nudged or self._quotes_a_write(text)
        warning = f"\n{NOTHING_STORED}{self._example()}" if is_in_doubt else ""
        # Each message of a long answer is marked, or a later one could pass for a confirmation.
        *parts, last = self._ctx.services.outbox.parts(self._ctx.chat, text, spare=len(MARK + warning))
        self._execution.finish(Route.MODEL, *(MARK + part for part in (*parts, last + warning)))
        return True

    def _writes(self, calls: Iterable[FunctionCall]) -> list[Function]:
        return [f for call in calls if (f := self._ctx.registry.functions.get(call.name)) and f.writes]

    def _has_written(self) -> bool:
        return bool(self._writes(entry.call for entry in self._execution.entries if entry.ok))

    def _only_looked(self) -> bool:
        return not self._writes(entry.call for entry in self._execution.entries if entry.said)

    def _wish(self) -> Wish:
        if self._owed or self._writes(self._verdict.calls):
            return Wish.LIKELY
        was_tried = self._failed or self._writes(entry.call for entry in self._execution.entries)
        writes = [function for function in self._ctx.registry.functions.values() if function.writes]
        wish = wish_for_change(self._utterance, writes, self._history)
        tools = {name: function for name, function in self._offered.items() if function.is_remote}
        if tools and may_ask_for_a_tool(self._utterance.folded, (f.title for f in tools.values())):
            # A server that is down is offered as its listing, and may well have tools that write.
            may_write = any(f.writes or name == f.feature.name for name, f in tools.items())
            wish = max(wish, Wish(may_write))
        elif wish is Wish.POSSIBLE and any(e.ok and e.call.name in tools for e in self._execution.entries):
            wish = Wish.NONE  # The reader knows nothing of tools, and one has just answered this query.
        return max(wish, Wish(bool(was_tried)))

    def _quotes_a_write(self, text: str) -> bool:
        judge = self._ctx.registry.judge
        return any(self._writes(judge.decide(u).calls) for u in quoted_requests(text, self._utterance))

    def _end(self) -> None:
        """End in the handlers' words alone."""
        spoken, lines = self._execution.has_spoken, list(filter(None, self._findings))
        if self._owed or self._failed or (self._nudged and not self._has_written()):
            apology = "还有一部分我没有办成。" if spoken else "抱歉，这件事我没有办成，什么都没有保存。"
            lines.append(apology + (self._example() or "发「帮助」可以看我会做什么。"))
        elif self._has_written() and self._tasks_left():
            lines.append("只办了上面这些。如果还有别的事，请再说一次。")
        elif (spoken or lines) and self._only_looked() and self._wish() is Wish.LIKELY:
            lines.append(NOTHING_STORED + self._example())
        if not lines and not spoken and self._fall_back:
            return self._fall_back()
        if not lines and not spoken:
            return self._execution.finish(Route.UNANSWERED, not_understood(self._ctx, self._utterance))
        return self._execution.finish(Route.MODEL, "\n".join(lines))

    def _example(self) -> str:
        """A sentence that works without a model, for what the member seems to want."""
        names = (*self._owed, *self._failed, *(call.name for call in self._verdict.calls))
        tried = [self._offered[name] for name in names if name in self._offered]
        wished = [f for f in self._offered.values() if f.writes and asks_for(f, self._utterance.folded)]
        if names_a_moment(self._utterance) and (reminding := self._offered.get("reminder_set")):
            wished = [*(f for f in wished if f.feature is reminding.feature), reminding]
        return next((f"可以这样说：{f.examples[0]}" for f in (*tried, *wished) if f.examples), "")

    def _end_without_model(self, error: NoAnswer) -> None:
        if error.trouble is Trouble.FILTER:
            # The offending words may be in the history, where they would fail every later request.
            self._ctx.services.history.clear(self._ctx.chat, self._ctx.sender, self._ctx.request_id)
        if self._fall_back and not (self._findings or self._execution.has_spoken):
            self._fall_back()
        elif self._findings or self._failed or self._owed or self._nudged:
            self._end()
        elif self._execution.has_spoken:
            self._execution.finish(Route.MODEL, f"{error}。如果还有别的事，请再说一次。")
        else:
            self._execution.finish(Route.UNANSWERED, without_model(str(error)))
