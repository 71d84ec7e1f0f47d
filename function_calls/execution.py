"""One request being carried out. Its journal makes each call take effect exactly once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from loguru import logger
from sqlalchemy.exc import OperationalError

from function_calls.context import Context
from function_calls.gate import BadCall, Check, Repeated, invoke
from function_calls.journal import Entry, Inverse, dump
from function_calls.missed import say_missed
from function_calls.misses import say_unread
from function_calls.push_outcomes import settle
from function_calls.senses.echo import echo
from function_calls.senses.unseen import is_perceived
from function_calls.spec import (
    OFFER,
    OUTCOME_UNKNOWN,
    FunctionCall,
    FunctionResult,
    OpenQuestion,
    Question,
    Refusal,
    Source,
    Via,
)
from function_calls.understanding.utterance import QUESTION_TOPIC
from services.web import Unavailable
from storage.tables.queues import Route


class Execution:
    def __init__(self, ctx: Context, entries: list[Entry], *, question_open: bool) -> None:
        self.ctx = ctx
        self.entries = entries
        self._database = ctx.services.database
        self._question_open = question_open
        self._opening = say_missed(ctx) + ("" if self.has_spoken else echo(ctx.message))

    @property
    def has_spoken(self) -> bool:
        return any(entry.said for entry in self.entries)

    def plan(self, calls: Sequence[FunctionCall]) -> list[Entry]:
        """Store the model's calls before any of them runs."""
        planned = [Entry(call=call) for call in calls]
        self.entries += planned
        self.ctx.services.inbox.save_calls(self.ctx.request_id, dump(self.entries))
        return planned

    def drop(self, entry: Entry) -> None:
        self.entries[:] = [other for other in self.entries if other is not entry]

    def run_all(self, route: Route, check: Check | None = None) -> None:
        """Run what has not run yet. The last call's transaction also finishes the request."""
        pending = [entry for entry in self.entries if entry.ok is None]
        for entry in pending:
            ending = route if entry is pending[-1] else None
            try:
                self.run(entry, check=check, ending=ending)
            except Repeated:
                self.drop(entry)
                if ending:
                    self.finish(ending)
            except BadCall as error:
                function = self.ctx.registry.functions.get(entry.call.name)
                # A form on the dashboard has hints of its own, and would refuse a whole sentence.
                examples = function.examples if function and not self.ctx.screen else ()
                example = f"\n可以这样说：{examples[0]}" if examples else ""
                self._conclude(entry, FunctionResult(f"{error}。{example}", ok=False), ending, failure=error)
        if not pending:
            self.finish(route)

    def run(
        self, entry: Entry, *, check: Check | None = None, ending: Route | None = None, speak: bool = True
    ) -> FunctionResult:
        """The effect, the reply and the mark that it ran commit together. `BadCall` is left to the caller."""
        if entry.in_doubt:
            return self._conclude(entry, self._interrupted(entry), ending)
        try:
            with self._database.unit():
                result, inverse = self._invoke(entry, check)
                return self._conclude(entry, result, ending, speak=speak, inverse=inverse)
        except (BadCall, OperationalError):  # With the database away, the request waits and is resumed.
            raise
        except Unavailable as failure:
            result = FunctionResult(str(failure), ok=False)
            return self._conclude(entry, result, ending, speak=speak, failure=failure)
        except Refusal as refusal:
            asks = isinstance(refusal, Question)
            # Beside another call, which may well have run, a refusal speaks only for itself.
            text = str(refusal).replace("什么都没有做", "这一项没有办") if self.entries[1:] else str(refusal)
            result = FunctionResult(text, ok=False, merge=refusal.merge)
            return self._conclude(entry, result, ending, speak=speak or asks, failure=refusal)
        except Exception:
            logger.exception("{} failed", entry.call.name)
            if entry.in_doubt:
                return self._conclude(entry, self._interrupted(entry), ending)
            text = f"抱歉，我这边出错了，这件事没有办成（请求编号 {self.ctx.request_id}）。"
            return self._conclude(entry, FunctionResult(text, ok=False), ending, speak=speak)

    def offer(self, gist: str) -> None:
        """Ask whether the entries are what the member meant. None of them runs before a yes."""
        unread = say_unread([words for entry in self.entries for words in entry.call.unread])
        question = Question(f"是要{gist}吗？{unread}\n回复「好」我就办", OFFER)
        for entry in self.entries:
            entry.ok = False
        self._conclude(
            self.entries[0], FunctionResult(str(question), ok=False), Route.DIRECT, failure=question
        )

    def finish(self, route: Route, *texts: str) -> None:
        """End the request, with last words if there are any."""
        with self._database.transaction():
            for text in filter(None, texts):
                self._send(FunctionResult(text))
            if route is not Route.UNANSWERED:  # A garbled answer leaves room for a second try.
                self._close_question()
            reply = "\n".join(filter(None, [*(entry.said for entry in self.entries), *texts]))
            self.ctx.services.inbox.finish(
                self.ctx.request_id,
                calls=dump(self.entries),
                route=route,
                reply=reply,
                steps=self.ctx.steps.dump(),
            )
            for entry in self.entries:
                for secret in self._secrets(entry.call).values():
                    self.ctx.services.inbox.mask(self.ctx.chat, secret)

    def _secrets(self, call: FunctionCall) -> dict[str, str]:
        function = self.ctx.registry.functions.get(call.name)
        names = function.arguments_from(Source.SECRET) if function else []
        return {name: value for name in names if isinstance(value := call.arguments.get(name), str) and value}

    def _invoke(self, entry: Entry, check: Check | None) -> tuple[FunctionResult, Inverse | None]:
        ctx, function = self.ctx, self.ctx.registry.functions.get(entry.call.name)
        undoable = function and function.writes and not function.no_undo and ctx.schedule_id is None
        with ctx.services.changes.noting(wanted=bool(undoable)) as changes:
            result = self._traced(entry, check)
        if not (undoable and result.ok and (result.inverse or changes)):
            return result, None
        return result, Inverse(call=result.inverse, changes=[] if result.inverse else changes, role=ctx.role)

    def _traced(self, entry: Entry, check: Check | None) -> FunctionResult:
        call = entry.call
        with self.ctx.steps.step("function", call.name, call.arguments) as step:
            try:
                result = invoke(self.ctx, call, check)
                if result.act:
                    result = self._act_once(entry, result.text, result.act)
            except (Refusal, BadCall) as error:
                step.status, step.output = "refused", str(error)
                refused = error
            else:
                step.output = result.text
                return replace(result, text=result.text + say_unread(call.unread if result.ok else ()))
        raise refused

    def _act_once(self, entry: Entry, label: str, act: Callable[[], FunctionResult]) -> FunctionResult:
        """The yes is used up together with the mark, so that neither a restart nor a second yes repeats it."""
        assert not self._database.writing
        entry.in_doubt, entry.attempted = True, label
        with self._database.apart(), self._database.transaction():
            self._close_question()
            self.ctx.services.inbox.save_calls(self.ctx.request_id, dump(self.entries))
        return act()

    def _interrupted(self, entry: Entry) -> FunctionResult:
        text = f"调用{entry.attempted or entry.call.name} 时我这边中断了，{OUTCOME_UNKNOWN}"
        return FunctionResult(text, ok=False, in_doubt=True)

    def _is_remote(self, call: FunctionCall) -> bool:
        function = self.ctx.registry.functions.get(call.name)
        return bool(function and function.is_remote)

    def _conclude(
        self,
        entry: Entry,
        result: FunctionResult,
        ending: Route | None,
        *,
        speak: bool = True,
        failure: Exception | None = None,
        inverse: Inverse | None = None,
    ) -> FunctionResult:
        with self._database.transaction():
            if self.ctx.schedule_id is not None:
                result = settle(self.ctx, entry.call, result, failure)
            speak = speak or bool(result.file and not result.file.optional)  # A model cannot pass a file on.
            has_failed_remotely = not result.ok and self._is_remote(entry.call)
            speak = speak or has_failed_remotely
            is_old_news = has_failed_remotely and any(other.said == result.text for other in self.entries)
            entry.ok, entry.said, entry.in_doubt = result.ok, result.text if speak else "", result.in_doubt
            entry.foreign, entry.inverse = entry.foreign or result.foreign, inverse
            if self._is_told(entry, result):
                self._tell(result)
            elif speak and not is_old_news:
                self._send(result)
            self._close_question()
            if isinstance(failure, Question):
                others = self.entries[1:] if failure.expects == OFFER else []
                self._ask(entry.call, failure, others)
            elif result.offer:
                self._ask(result.offer, Question(result.text, OFFER))
            elif result.asks:
                self._ask(entry.call, result.asks)
            if ending:
                self.finish(ending)
            else:
                self.ctx.services.inbox.save_calls(self.ctx.request_id, dump(self.entries))
            outcome = "ok" if result.ok else "outcome unknown" if result.in_doubt else "did nothing"
            self._database.after_commit(
                partial(logger.info, "{} via {}: {}", entry.call.name, entry.call.via, outcome)
            )
        return result

    def _is_told(self, entry: Entry, result: FunctionResult) -> bool:
        screen, function = self.ctx.screen, self.ctx.registry.functions.get(entry.call.name)
        return bool(screen and screen.tell and result.ok and function and function.writes)

    def _tell(self, result: FunctionResult) -> None:
        """One message serves those whom the page names and those whom the reply mentions."""
        screen = self.ctx.screen
        assert screen is not None
        mentioned = [key for key in result.at_list.split(",") if key != self.ctx.sender.id]
        screen.file = result.file
        self.ctx.tell(screen.notice or result.text, [*screen.tell, *mentioned])

    def _send(self, result: FunctionResult) -> None:
        if any(self._secrets(entry.call) for entry in self.entries):  # What was heard may be a password.
            self._opening = say_missed(self.ctx)
        if self._opening and result.text:
            result, self._opening = replace(result, text=self._opening + result.text), ""
        if len(self.entries) > 1 and not result.merge:
            result = replace(result, merge=f"request {self.ctx.request_id}")
        with self.ctx.steps.step("send", "queued", result.text):
            result.send_via(self.ctx)

    def _ask(self, call: FunctionCall, question: Question, others: Sequence[Entry] = ()) -> None:
        further = tuple(self._postponed(entry.call) for entry in others)
        # Nor can a member know beforehand which arguments the model will give a tool.
        perceived = is_perceived(self.ctx.message) or (call.via is Via.MODEL and self._is_remote(call))
        stored = OpenQuestion(
            call=self._postponed(call), further=further, perceived=perceived, **vars(question)
        )
        if self.ctx.screen:
            self.ctx.screen.question = stored
        self.ctx.open_topic(QUESTION_TOPIC, stored.model_dump(mode="json"))

    def _postponed(self, call: FunctionCall) -> FunctionCall:
        kept = {name: value for name, value in call.arguments.items() if name not in self._secrets(call)}
        origin = {"said_at": call.said_at or self.ctx.now, "mentions": call.mentions + self.ctx.mentions}
        return call.model_copy(update=origin | {"arguments": kept, "via": Via.DIRECT})

    def _close_question(self) -> None:
        """Whatever the member says next settles the open question, or drops it."""
        if self._question_open:
            self.ctx.services.topics.close(self.ctx.chat, self.ctx.sender.id, QUESTION_TOPIC)
            self._question_open = False
