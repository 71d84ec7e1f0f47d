"""Setting a task."""

from pydantic import Field

from chinese import fold
from function_calls import people
from function_calls.arguments import FutureTime, Names
from function_calls.context import Context
from function_calls.features.tasks.handlers.chasing import rearmed, willing
from function_calls.features.tasks.model import TASK_TOPIC, Owner, Stored, Task
from function_calls.features.tasks.timing import CHASES, deadline
from function_calls.features.tasks.wording import EXAMPLE, OWN_EXAMPLE, how_to_set, say_people, say_task
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal
from function_calls.timed.push_limits import say_push_limits
from function_calls.timed.wording import say_next
from storage.identity import EVERYONE, Member

functions = Functions()

MAX_OWNERS = 20
MAX_CONTENT = 200
MAX_OPEN = 50
"""That one member has set in one chat."""
KEPT_DONE = 100
CONTENT_ASKED = "task"


class AddArgs(Args):
    content: str = Field(max_length=MAX_CONTENT, title="任务的字数")
    due: FutureTime | None = None
    who: Names = Field([], max_length=MAX_OWNERS, title="负责人")


@functions.add(
    description="布置有截止时间的任务",
    examples=[EXAMPLE, OWN_EXAMPLE],
    writes="任务|布置|派|负责|截止|前.{0,20}(?:交|完|给我|发我|好)",
    only_adds=True,
)
def task_add(ctx: Context, args: AddArgs) -> FunctionResult:
    if not (content := " ".join(args.content.replace("\0", "").split())):
        raise Question(f"任务是什么，什么时候截止？{how_to_set(ctx)}", CONTENT_ASKED, "content")
    owners, left_out = owners_named(ctx, args.who, ctx.sender)
    members = {key: Owner(name=name) for key, name in owners.items()}
    task = Task(content=content, due=deadline(ctx, args.due), set_at=ctx.now, members=members)
    _make_room(ctx, task)
    stored = rearmed(ctx, ctx.records(Task).add(task), task)
    lines = [
        f"已记下任务 {stored.number}：{content}",
        f"{say_people(ctx, owners) if list(owners) == [ctx.sender.id] else '、'.join(owners.values())}"
        f"负责，{say_next(ctx, task.due)}截止",
        *say_chasing(ctx, stored),
        *left_out,
        ctx.hint(f"做完回「任务{stored.number}完成」，记错了回「撤销」"),
    ]
    return told(ctx, stored, lines, *owners)


def owners_named(ctx: Context, names: list[str], setter: Member) -> tuple[dict[str, str], list[str]]:
    """Ids to names, and a line about any who were left out because they refuse the sender or the setter."""
    if not ctx.chat.is_group and any(fold(name) not in people.SELF_WORDS for name in names):
        raise Refusal("私聊里只能给你自己记任务，这次没有记。要交给别人，请在群里@对方说。")
    named = people.resolve(ctx, names) or ctx.oneself()
    if named.pop(EVERYONE, None):
        everyone = ctx.services.directory.small_group_members(ctx.chat) or {}
        if not (others := {key: name for key, name in everyone.items() if key != ctx.sender.id}):
            raise Refusal(f"这个群我没法一个个点名，任务没有记。请@负责的人，最多 {MAX_OWNERS} 位。")
        named |= others
    if len(named) > MAX_OWNERS:
        raise Refusal(f"一个任务最多 {MAX_OWNERS} 位负责人，这次没有记。")
    owners = willing(ctx, named, ctx.sender, setter)
    owners |= {key: name for key, name in named.items() if key == ctx.sender.id}
    refusing = "、".join(name for key, name in named.items() if key not in owners)
    why = f"{refusing}拒收了{'你' if setter == ctx.sender else '你或布置人'}的提醒，任务没有交给{refusing}"
    if not owners:
        raise Refusal(f"{why}。")
    return owners, [why] if refusing else []


def say_chasing(ctx: Context, task: Stored) -> list[str]:
    """Read from the stored schedule."""
    schedule = ctx.services.reminders.get(task.item.schedule_id or 0)
    if schedule is None or schedule.next_at is None:
        return ["已经逾期，我不会再催。改个截止时间我就接着催"]
    before = f"{say_next(ctx, schedule.next_at)}先提醒，" if schedule.next_at < task.item.due else ""
    return [f"{before}到期没完成最多催{CHASES}次", *say_push_limits(ctx, schedule)]


def told(ctx: Context, task: Stored, lines: list[str], *others: str) -> FunctionResult:
    """A reply that mentions these members, each of whom may then follow up. Without any, it is to the sender."""
    concerned = dict.fromkeys([ctx.sender.id, *others])
    ctx.services.topics.open(ctx.chat, TASK_TOPIC, ((key, {"numbers": [task.number]}) for key in concerned))
    mentioned = willing(ctx, dict.fromkeys(others, ""), ctx.sender)
    return FunctionResult(
        "\n".join(lines), at_list=",".join(key for key in mentioned if key != ctx.sender.id)
    )


def require_room(ctx: Context, setter: Member, undone: str) -> None:
    # They may all fall due in one hour, which must fit the member's share of a paced account.
    most = min(MAX_OPEN, ctx.services.load.limit(ctx.chat.account) or MAX_OPEN)
    if sum(task.member == setter and task.item.is_open for task in ctx.records(Task).all()) >= most:
        who = "你" if setter == ctx.sender else "布置人"
        raise Refusal(
            f"{who}在这里布置的任务有 {most} 个没完成，到上限了，{undone}。"
            + ctx.hint("可以发「我布置的任务」，取消一些。")
        )


def _make_room(ctx: Context, task: Task) -> None:
    records = ctx.records(Task)
    mine = records.mine()
    standing = [other for other in mine if other.item.is_open]
    for other in standing:
        if (other.item.content, other.item.due, other.item.members) == (task.content, task.due, task.members):
            raise Refusal(f"已经有{say_task(other)}了，没有重复记。")
    require_room(ctx, ctx.sender, "这条没有记")
    for old in [other for other in mine if not other.item.is_open][:-KEPT_DONE]:
        records.remove(old.number)
