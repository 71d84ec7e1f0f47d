"""The tool loop. It ends, within a few rounds, in a reply that is true."""

import json
from collections.abc import Callable

from loguru import logger

from chinese import fold
from function_calls.execution import Execution
from function_calls.gate import BadCall, Repeated, usable
from function_calls.journal import Entry
from function_calls.llm.claims import Situation, find_claims, is_bare_assent
from function_calls.llm.guards import Unasked, guard
from function_calls.llm.prompt import build_messages
from function_calls.llm.tools import from_model, tool_schema
from function_calls.llm.wishes import asks_for, count_tasks, names_a_moment, wants_change, wants_text
from function_calls.misses import not_understood, without_model
from function_calls.spec import Function, FunctionCall, Functions, Via
from function_calls.understanding.judge import Verdict
from function_calls.understanding.utterance import Utterance
from services.assistant import NoAnswer
from services.models import Completion, ToolCall, Trouble, strip_markdown
from storage.tables.queues import Route

MAX_ROUNDS = 4
MAX_CALLS = 10
"""In one round."""

_NUDGE = "你还没有成功调用函数，所以什么都没有保存。需要办就现在调用函数；否则如实回答，不要说已经办好。"
_NOTHING_STORED = "抱歉，这件事我没有办成，什么都没有保存。"


class ToolLoop:
    def __init__(
        self, execution: Execution, utterance: Utterance, verdict: Verdict, fall_back: Callable[[], None]
    ) -> None:
        """`verdict` is the judge's doubtful reading, if any. `fall_back` follows it, should the model fail."""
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
        done = sum(bool(entry.ok) for entry in self._execution.entries)
        return not answered or (not self._owed and done >= count_tasks(self._utterance))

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
            self._owes_a_call = False
            if function.writes and result.ok:  # What was found in this feature is out of date.
                self._findings = {text: f for text, f in self._findings.items() if f is not function.feature}
            return f"已直接告诉用户，不要重复：{result.text}"
        self._findings[result.text] = function.feature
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
        text = _without(text, claims)
        self._end(f"{text}……（太长，没说完）" if text and completion.cut_off else text)
        return True

    def _claims(self, text: str) -> list[str]:
        ctx, wanted, timed = self._ctx, wants_change(self._utterance), names_a_moment(self._utterance)
        if is_bare_assent(text) and wanted and (timed or self._owed or self._nudged or self._asked_for()):
            return [text]
        store = ctx.services.reminders
        reminders = store.in_chat(ctx.chat) if ctx.chat.is_group else store.made_by(ctx.sender)
        own = [r for r in reminders if r.is_live and (r.creator == ctx.sender or r.is_aimed_at(ctx.sender))]
        # A confirmation's last line tells how to undo it, which is no record of that having been done.
        confirmed = [turn.confirmed.partition("\n")[0] for turn in self._history[-2:]]
        found = [finding for finding in self._findings if "没有" not in finding.partition("\n")[0]]
        situation = Situation(
            wants_change=wanted,
            wants_text=wants_text(self._utterance),
            names_a_moment=timed,
            reminders=[reminder.content for reminder in own],
            on_record="\n".join([*confirmed, *found]),
        )
        return find_claims(text, situation)

    def _asked_for(self) -> list[Function]:
        return [f for f in self._offered.values() if f.writes and asks_for(f, self._utterance.folded)]

    def _is_backed(self, claim: str) -> bool:
        """By a write that succeeded, of the feature that the sentence speaks of, if it speaks of one."""
        functions = [self._offered[entry.call.name] for entry in self._execution.entries if entry.ok]
        written = {function.feature for function in functions if function.writes}
        spoken_of = {f.feature for f in self._offered.values() if f.is_asked_for(fold(claim))}
        return bool(written & spoken_of if spoken_of else written)

    def _end(self, text: str) -> None:
        spoken, undone = self._execution.has_spoken, self._owed or self._owes_a_call
        lines = [text] if text else list(filter(None, self._findings))
        if text and undone and not spoken:
            lines.append("（这次什么都没有保存）")
        elif undone or (self._failed and not text):
            lines.append(self._hint())
        if not lines and not spoken and self._fall_back:
            return self._fall_back()
        if not lines and not spoken:
            return self._execution.finish(Route.UNANSWERED, not_understood(self._ctx, self._utterance))
        return self._execution.finish(Route.MODEL, "\n".join(lines))

    def _hint(self) -> str:
        tried = [self._offered[name] for name in (*self._owed, *self._failed) if name in self._offered]
        wished = self._asked_for()
        if names_a_moment(self._utterance) and (reminding := self._offered.get("reminder_set")):
            wished = [*(f for f in wished if f.feature is reminding.feature), reminding]
        example = next((f.examples[0] for f in (*tried, *wished) if f.examples), "")
        apology = "还有一部分我没有办成。" if self._execution.has_spoken else _NOTHING_STORED
        return apology + (f"可以这样说：{example}" if example else "发「帮助」可以看我会做什么。")

    def _end_without_model(self, error: NoAnswer) -> None:
        if error.trouble is Trouble.FILTER:
            # The offending words may be in the history, where they would fail every later request.
            self._ctx.services.history.clear(self._ctx.chat, self._ctx.sender, self._ctx.request_id)
        if self._fall_back and not (self._findings or self._execution.has_spoken):
            self._fall_back()
        elif self._findings or self._failed or self._owed or self._owes_a_call:
            self._end("")
        elif self._execution.has_spoken:
            self._execution.finish(Route.MODEL, f"{error}。如果还有别的事，请再说一次。")
        else:
            self._execution.finish(Route.UNANSWERED, without_model(str(error)))


def _without(text: str, sentences: list[str]) -> str:
    for sentence in sentences:
        text = text.replace(sentence, "")
    return text.strip()
