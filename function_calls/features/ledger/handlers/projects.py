"""Trips and projects: starting, ending and listing them, and which one an entry belongs to."""

from typing import Annotated

from pydantic import Field

from function_calls.context import Context
from function_calls.features.ledger.handlers.wording import money
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal
from services.ledger.book import Selection
from services.ledger.book.projects import LONGEST_NAME, called, spotted
from services.ledger.model import COUNTED_TYPES, TYPE_NAMES, EntryType

functions = Functions.sharing(for_model=False)

ProjectName = Annotated[str | None, Field(title="项目名", max_length=LONGEST_NAME)]

_MOST_CHOICES = 5
_MOST_LINES = 20
_HOW_TO_START = "可以说「开始记三亚游的账」。"


class ProjectArgs(Args):
    project: ProjectName = None


@functions.add(
    description="开始记一次旅行或一个项目的账",
    examples=["开始记三亚游的账"],
    writes="开始|[建开起]|项目|记|算",
    shown_by="ledger_project_list",
)
def ledger_project_start(ctx: Context, args: ProjectArgs) -> FunctionResult:
    if not args.project:
        raise Question("这个项目叫什么？回复名字就行，如「三亚游」。", "project", "project")
    projects = ctx.services.ledger.projects
    name, before = project_to_join(ctx, args.project), projects.current(ctx.chat)
    if name == before:
        raise Refusal(f"现在记的就是「{name}」的账。")
    projects.set_current(ctx.chat, name)
    lines = [f"「{before}」先记到这里。"] if before else []
    lines.append(f"开始记「{name}」的账，之后{'本群' if ctx.chat.is_group else '你'}记的收支都算在里面。")
    return FunctionResult.reply("\n".join([*lines, f"记完了说「结束{name}」。"]))


@functions.add(
    description="结束正在记的项目",
    examples=["退出项目"],
    writes="结束|退出|完|停|别|不",
    shown_by="ledger_project_list",
)
def ledger_project_end(ctx: Context, args: ProjectArgs) -> FunctionResult:
    projects = ctx.services.ledger.projects
    if not (name := projects.current(ctx.chat)):
        raise Refusal("现在没有正在记的项目，新记的账不算在任何项目里。")
    if args.project and not (called(args.project, [name]) or spotted(args.project, [name])):
        raise Refusal(f"正在记的是「{name}」，不是「{args.project}」。要结束它请说「退出项目」。")
    projects.set_current(ctx.chat, None)
    lines = [f"「{name}」已结束，之后的账不再算进去。", _say_total(ctx, name)]
    return FunctionResult.reply(
        "\n".join(lines + [f"要算谁给谁多少，说「{name}结算」。"] * ctx.chat.is_group)
    )


@functions.add(description="列出项目和各自的合计", examples=["有哪些项目账"], verbatim=True)
def ledger_project_list(ctx: Context, args: Args) -> FunctionResult:
    projects = ctx.services.ledger.projects
    if not (names := projects.names(ctx.chat)):
        return FunctionResult.reply(f"还没有项目。{_HOW_TO_START}")
    current = projects.current(ctx.chat)
    shown = sorted(names, key=lambda name: name != current)[:_MOST_LINES]
    heading = f"共 {len(names)} 个项目" + (f"，最近的 {len(shown)} 个" if len(shown) < len(names) else "")
    lines = [_say_total(ctx, name) + ("，正在记" if name == current else "") for name in shown]
    return FunctionResult("\n".join([f"{heading}：", *lines]), foreign=ctx.chat.is_group)


def _say_total(ctx: Context, name: str) -> str:
    totals = ctx.services.ledger.books.totals(Selection(ctx.chat, project=name))
    sums = [
        f"{TYPE_NAMES[kind]} {money(totals[kind].fen)}（{totals[kind].entries} 笔）"
        for kind in COUNTED_TYPES
        if kind in totals
    ]
    return f"{name}：{'，'.join(sums) or '还没有账'}"


def project_for(ctx: Context, kind: EntryType, said: str | None, words: str) -> str | None:
    """For a new entry: the one that it is put under, or that its words name, or else the current one."""
    if said:
        return project_to_join(ctx, said)
    projects = ctx.services.ledger.projects
    current = projects.current(ctx.chat) if kind in COUNTED_TYPES else None
    return spotted(words, projects.remembered(ctx.chat)) or current


def project_to_join(ctx: Context, said: str) -> str:
    """A name that is new starts a project, though not as the current one."""
    if len(said) > LONGEST_NAME:
        raise Refusal(f"项目名最多 {LONGEST_NAME} 个字。")
    name = _known(ctx, said) or said
    ctx.services.ledger.projects.remember(ctx.chat, name)
    return name


def project_named(ctx: Context, said: str) -> str:
    """One that exists."""
    if name := _known(ctx, said):
        return name
    known = "、".join(ctx.services.ledger.projects.names(ctx.chat)[:_MOST_LINES])
    raise Refusal(f"没有「{said}」这个项目。" + (f"现有：{known}。" if known else _HOW_TO_START))


def _known(ctx: Context, said: str) -> str | None:
    found = called(said, ctx.services.ledger.projects.names(ctx.chat))[:_MOST_CHOICES]
    if len(found) > 1:
        shown = list(enumerate(found, 1))
        choices = tuple(Choice(words=(str(at), name), arguments={"project": name}) for at, name in shown)
        lines = ["是哪个项目？请回复名字或编号：", *(f"{at} {name}" for at, name in shown)]
        raise Question("\n".join(lines), "choice", choices=choices)
    return found[0] if found else None
