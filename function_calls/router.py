"""The only way in: a stored request becomes calls, by the judge or by the model."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache, partial

from loguru import logger
from sqlalchemy.exc import OperationalError

from chinese import Prefer
from function_calls.context import Context
from function_calls.execution import Execution
from function_calls.gate import why_not
from function_calls.journal import Entry
from function_calls.llm import ToolLoop, guard
from function_calls.missed import can_follow
from function_calls.misses import not_understood
from function_calls.registry import Registry
from function_calls.screen import Screen
from function_calls.senses import hearing, looking, unseen
from function_calls.spec import OUTCOME_UNKNOWN, FunctionCall, Via
from function_calls.understanding.judge import Verdict
from function_calls.understanding.references import Item
from function_calls.understanding.utterance import QUESTION_TOPIC, Utterance, normalize_input
from function_calls.understanding.words import hands_over
from platforms.base import Capabilities
from platforms.messages import Message, Quote
from services.access import Role
from services.hub import FileUnavailable, Services
from services.senses import Imperceptible
from services.steps import StepRecorder
from storage.inbox import Request
from storage.tables.queues import Route

MAX_ATTEMPTS = 3
MAX_OVERHEARD = 60
"""Characters. A longer message without a mention is never a follow-up."""


@dataclass(frozen=True, slots=True)
class Job:
    run: Callable[[], None]
    slow: bool = False
    """Whether it will wait on the network."""


class FunctionCallRouter:
    def __init__(
        self, services: Services, registry: Registry, capabilities: Callable[[str], Capabilities]
    ) -> None:
        """`capabilities` takes an account id."""
        self._services = services
        self._capabilities = capabilities
        self.registry = registry
        self.judge = registry.judge

    def normalize(self, message: Message, prefer: Prefer | None = None, *, ignored: str = "") -> Utterance:
        """`ignored` is a kind of topic that the message cannot be about."""
        services = self._services
        current = (
            []
            if message.by_operator
            else services.topics.current(message.chat, message.sender_id, message.at)
        )
        topics = [topic for topic in current if topic.kind != ignored and can_follow(message, topic)]
        return normalize_input(
            message,
            message.at.astimezone(services.directory.zone(message.sender)),
            self.registry,
            services.workdays,
            topics=[topic for topic in topics if message.to_bot or message.at <= topic.open_until],
            known_names=partial(self._known_names, message),
            items=cache(partial(self._items, message)),
            prefer=prefer,
            nameless=not self._capabilities(message.chat.account).names,
            is_on=partial(self._is_on, message),
            keeps=cache(partial(self._keeps, message)),
        )

    def decide(self, utterance: Utterance) -> list[FunctionCall]:
        """The calls that would run at once if there were no model."""
        verdict = self.judge.decide(utterance)
        return [] if verdict.offer else list(verdict.calls)

    def overhear(self, message: Message) -> list[FunctionCall]:
        """The calls for a message that does not mention the bot. Such a message never reaches the model."""
        if len(message.text) > MAX_OVERHEARD:
            return []
        services = self._services
        # Most rules share one condition, which is then asked once.
        holding = {listens for listens in self.registry.conditions if listens(services, message)}
        features = [
            rules
            for feature in (self.registry.features if holding else ())
            if (rules := [rule for rule in feature.rules.items if rule.listens in holding])
            if services.switches.is_on(message.chat, feature.functions.name, feature.functions.default)
        ]
        if not features:
            return []
        return list(replace(self.judge, features=features).decide(self.normalize(message)).calls)

    def knock(self, message: Message) -> list[FunctionCall]:
        """The calls for a message from a chat that is not allowed: only those that would let it in."""
        doors = [
            name
            for name, function in self.registry.functions.items()
            if function.opens_door and function.opens_door(self._services, message)
        ]
        calls = self.decide(self.normalize(message)) if doors and len(message.text) <= MAX_OVERHEARD else []
        return [call for call in calls if call.name in doors]

    def prepare(self, request: Request, screen: Screen | None = None) -> Job:
        """Decide what to do, without waiting on the network and without writing."""
        message = Message.model_validate(request.message)
        entries = [Entry.model_validate(entry) for entry in request.calls]
        ctx = self._context(request.id, message, entries[0].schedule_id if entries else None)
        if message.by_operator:
            ctx = replace(ctx, role=Role.ADMIN, screen=screen or Screen())
        # The page that waited for an interrupted request has shown an error, so it must not happen later.
        if request.attempts > MAX_ATTEMPTS or (message.by_operator and screen is None):
            return self._job(ctx, partial(self._apologise, ctx, entries))
        if hearing.is_unheard(message):
            return self._after_waiting(
                ctx, lambda: self._choose(replace(ctx, message=hearing.heard(ctx)), [])
            )
        return self._safely(ctx, entries, partial(self._choose, ctx, entries))

    def _after_waiting(self, ctx: Context, choose: Callable[[], Job]) -> Job:
        """For a choice that needs the text of a picture or a voice. No transaction is open while it waits."""
        return Job(lambda: self._safely(ctx, [], choose).run(), slow=True)

    def _safely(self, ctx: Context, entries: list[Entry], choose: Callable[[], Job]) -> Job:
        try:
            return choose()
        except OperationalError:
            raise
        except (Imperceptible, FileUnavailable) as reason:
            return self._unanswered(ctx, str(reason))
        except Exception:
            logger.exception("Reading the request failed")
            return self._job(ctx, partial(self._apologise, ctx, entries))

    def _choose(self, ctx: Context, entries: list[Entry]) -> Job:
        if ctx.schedule_id is not None:
            return self._run_all(Execution(ctx, entries, question_open=False), Route.SCHEDULE)
        with ctx.steps.step("normalize", input=ctx.message.text) as step:
            utterance = self.normalize(ctx.message)
            step.output = {"intent": utterance.cue.name, "times": [time.text for time in utterance.times]}
        if not entries and unseen.came_too_early(ctx, utterance):
            answering, utterance = utterance, self.normalize(ctx.message, ignored=QUESTION_TOPIC)
            if self.decide(answering) not in ([], self.decide(utterance)):
                return self._unanswered(ctx, unseen.TOO_EARLY)
        execution = Execution(ctx, entries, question_open=utterance.topic(QUESTION_TOPIC) is not None)
        if entries and entries[0].call.via is Via.MODEL:
            # A resumed request does not ask again after a write. After mere queries it starts afresh.
            functions = self.registry.functions
            if execution.has_spoken or any(
                functions[e.call.name].writes for e in entries if e.ok is None and e.call.name in functions
            ):
                return self._run_all(execution, Route.MODEL, utterance)
            entries.clear()
        if entries:
            return self._run_all(execution, Route.DIRECT)
        with ctx.steps.step("decide") as step:
            verdict = self.judge.decide(utterance)
            step.output = {"decision": verdict.decision.value, "calls": [call.name for call in verdict.calls]}
        if verdict.offer and any(why_not(ctx, self.registry.functions[call.name]) for call in verdict.calls):
            verdict = Verdict()
        if (shown := looking.shown_in(ctx.message)) and not looking.stands_alone(utterance, verdict):
            return self._after_waiting(ctx, partial(self._look, execution, utterance, verdict, shown))
        by_itself = partial(self._without_model, execution, utterance, verdict)
        if verdict.is_settled or verdict.is_beyond_a_model or not self._services.assistant.models:
            return by_itself()
        loop = ToolLoop(execution, utterance, verdict, fall_back=lambda: by_itself().run())
        return self._job(ctx, loop.run, slow=True)

    def _look(self, execution: Execution, utterance: Utterance, verdict: Verdict, shown: Quote) -> Job:
        """What is shown reaches neither the judge nor a model, so nothing in it can act as a request."""
        ctx, page = looking.look(execution.ctx, shown)
        if (sighting := looking.best_sighting(ctx, utterance, page)) is None:
            if verdict.calls and not hands_over(utterance):
                return self._without_model(execution, utterance, verdict)
            return self._unanswered(ctx, looking.nothing_in(shown, page))
        function, entries = (
            self.registry.functions[sighting.call.name],
            [Entry(call=sighting.call, foreign=True)],
        )
        execution = Execution(ctx, entries, question_open=utterance.topic(QUESTION_TOPIC) is not None)
        if reason := why_not(ctx, function):
            return self._unanswered(ctx, reason)
        if function.writes:
            return self._job(ctx, partial(execution.offer, sighting.gist))
        return self._run_all(execution, Route.DIRECT)

    def _unanswered(self, ctx: Context, text: str) -> Job:
        return self._job(ctx, partial(Execution(ctx, [], question_open=False).finish, Route.UNANSWERED, text))

    def _without_model(self, execution: Execution, utterance: Utterance, verdict: Verdict) -> Job:
        ctx = execution.ctx
        if not verdict.calls:
            logger.info("No reading applies, and no model is configured")
            return self._job(ctx, partial(execution.finish, Route.UNANSWERED, not_understood(ctx, utterance)))
        execution.entries[:] = [Entry(call=call) for call in verdict.calls]
        if verdict.offer:
            return self._job(ctx, partial(execution.offer, verdict.offer))
        return self._run_all(execution, Route.DIRECT)

    def _run_all(self, execution: Execution, route: Route, said_to_model: Utterance | None = None) -> Job:
        functions = [self.registry.functions.get(entry.call.name) for entry in execution.entries]
        check = guard(execution, said_to_model) if said_to_model else None
        slow = any(function and function.slow for function in functions)
        return self._job(execution.ctx, partial(execution.run_all, route, check), slow=slow)

    def _job(self, ctx: Context, work: Callable[[], None], *, slow: bool = False) -> Job:
        def run() -> None:
            try:
                work()
            except OperationalError:
                raise
            except Exception:
                logger.exception("The request failed")
                row = self._services.inbox.get(ctx.request_id)
                if row and row.finished_at is None:
                    self._apologise(ctx, [Entry.model_validate(entry) for entry in row.calls])
            finally:
                ctx.steps.close()

        return Job(run, slow)

    def _apologise(self, ctx: Context, entries: list[Entry]) -> None:
        what = "剩下的部分" if any(entry.said for entry in entries) else f"「{ctx.message.text[:30]}」"
        text = f"抱歉，我这边出错了，{what}没有办成，请再说一次（请求编号 {ctx.request_id}）。"
        if any(entry.in_doubt for entry in entries):
            text = f"抱歉，我这边出错了（请求编号 {ctx.request_id}），{OUTCOME_UNKNOWN}"
        Execution(ctx, entries, question_open=False).finish(Route.UNANSWERED, text)

    def _context(self, request_id: int, message: Message, schedule_id: int | None) -> Context:
        return Context(
            services=self._services,
            registry=self.registry,
            message=message,
            request_id=request_id,
            role=self._services.access.role(message.sender, message.chat),
            now=message.at.astimezone(self._services.directory.zone(message.sender)),
            mentions=message.mentions,
            steps=StepRecorder(request_id),
            platform=self._capabilities(message.chat.account),
            schedule_id=schedule_id,
        )

    def _is_on(self, message: Message, name: str) -> bool:
        named = (feature.functions for feature in self.registry.features if feature.functions.name == name)
        return any(self._services.switches.is_on(message.chat, name, each.default) for each in named)

    def _keeps(self, message: Message, name: str) -> bool:
        if not message.chat.is_group or not self._is_on(message, name):
            return False
        hooks = (feature.is_habit for feature in self.registry.features if feature.functions.name == name)
        return any(hook(self._context(0, message, None)) for hook in hooks if hook)

    def _items(self, message: Message) -> list[Item]:
        hooks = (feature.items for feature in self.registry.features if feature.items)
        return [item for hook in hooks for item in hook(self._services, message)]

    def _known_names(self, message: Message) -> Collection[str]:
        directory = self._services.directory
        roster = directory.roster(message.chat)
        names = roster.names if roster else {}
        if message.chat.is_group and not roster:
            names = directory.chosen_names(message.chat.account)
        return [*directory.aliases(message.sender, message.chat), *names.values()]
