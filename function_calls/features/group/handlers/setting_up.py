"""Choosing a kind of group, and asking for the settings that matter to it."""

from typing import Literal, NamedTuple

from pydantic import Field

from function_calls.context import Context
from function_calls.features.group.handlers.switching import is_on, titles
from function_calls.gate import why_not
from function_calls.journal import Entry
from function_calls.registry import Feature
from function_calls.setting_up import ask
from function_calls.spec import Args, FunctionResult, Functions, Question
from services.access import Role

functions = Functions.sharing(for_model=False, scope="group", role=Role.CHAT_ADMIN)

_LATER = "发「群设置」可看现在的设置，发「帮助」可看用法。"


class _Kind(NamedTuple):
    label: str
    on: tuple[str, ...]
    off: tuple[str, ...]
    steps: tuple[str, ...]


_KINDS = {
    "work": _Kind("工作群", ("clock", "reports"), ("ledger",), ("hours", "approval", "report_nudge")),
    "shop": _Kind("店铺群", ("clock", "ledger"), (), ("hours", "week", "approval")),
    "family": _Kind("家庭群", ("ledger",), ("clock", "reports"), ("city", "brief", "budget")),
    "other": _Kind("普通群", (), (), ("city", "welcome")),
}


class KindArgs(Args):
    kind: Literal["work", "shop", "family", "other"]


@functions.add(
    description="按群的用途一次设好功能",
    examples=["设为工作群", "设为店铺群", "设为家庭群"],
    writes="群",
    shown_by="group_settings",
)
def group_kind(ctx: Context, args: KindArgs) -> FunctionResult:
    kind, features = _KINDS[args.kind], ctx.registry.features
    wanted = [f.functions for f in features if f.functions.name in kind.on]
    unwanted = [f for f in features if f.functions.name in kind.off and is_on(ctx, f.functions)]
    kept = [f.functions for f in unwanted if _is_in_use(ctx, f)]
    closed = [f.functions for f in unwanted if f.functions not in kept]
    ctx.services.switches.set(ctx.chat, {f.name: f in wanted for f in (*wanted, *closed)})
    text = f"已设为{kind.label}，{titles(wanted)}已开启。" if wanted else "好的，功能开关都不变。"
    if closed:
        text += f"关闭了{titles(closed)}" + ctx.hint(f"，要用时说「开启{titles(closed)}」") + "。"
    if kept:
        text += (
            f"{titles(kept)}在这里用过，所以还开着" + ctx.hint(f"；不用了就说「关闭{titles(kept)}」") + "。"
        )
    if ctx.screen:
        return FunctionResult(text)
    question = _next_question(ctx, list(kind.steps))
    return FunctionResult(f"{text}\n{question or _LATER}", asks=question)


def _is_in_use(ctx: Context, feature: Feature) -> bool:
    """Switching it off would also pause what it has on a schedule."""
    names = {function.name for function in feature.functions.items}
    schedules = ctx.services.reminders.in_chat(ctx.chat)
    is_scheduled = any(r.is_live and r.call and r.call["name"] in names for r in schedules)
    return is_scheduled or feature.holds_data is None or feature.holds_data(ctx)


class StepsArgs(Args):
    steps: list[str] = Field([], max_length=10, title="步骤")
    answered: bool = False
    """The call before this one answered the first step. If that was refused, the step is asked again."""


@functions.add(description="问下一项群设置", examples=[])
def group_setup(ctx: Context, args: StepsArgs) -> FunctionResult:
    request = ctx.services.inbox.get(ctx.request_id)
    is_set = args.answered and request and request.calls and Entry.model_validate(request.calls[0]).ok
    if question := _next_question(ctx, args.steps[1:] if is_set else args.steps):
        raise question
    return FunctionResult.reply(f"就设到这里。{_LATER}")


def _next_question(ctx: Context, names: list[str]) -> Question | None:
    registry = ctx.registry
    steps = [
        step
        for name in names
        if (step := registry.steps.get(name)) and not why_not(ctx, registry.functions[step.function])
    ]
    if not steps:
        return None
    left = f"还有 {len(steps)} 项" if steps[1:] else "最后一项"
    return ask(f"{steps[0].question}\n（{left}，不设就说「跳过」）", [step.name for step in steps])
