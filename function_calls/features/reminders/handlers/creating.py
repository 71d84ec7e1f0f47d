"""Setting a reminder."""

from typing import Annotated

from pydantic import Field

from chinese import fold
from function_calls import groups, people
from function_calls.arguments import FutureTime, Names
from function_calls.context import Context
from function_calls.features.reminders.handlers.senders import heed_refusals
from function_calls.features.reminders.rotas.seating import EXAMPLE, members, seats
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal, Source
from function_calls.timed.scheduling import add, require_an_hour, to_schedule
from function_calls.timed.wording import confirm
from services.access import Role
from services.reminders import MAX_LEAD_MINUTES, Draft, Insistence
from services.reminders.rota import Rota
from storage.identity import EVERYONE, Chat

functions = Functions()

MAX_TARGETS = 20


class SetArgs(Args):
    content: str = Field(description="提醒的事，可为空")
    time_spec: FutureTime | None = Field(description="ISO 时间，或「每周一9点」等；用户没说则为 null")
    who: Names = Field(
        [], max_length=MAX_TARGETS, title="提醒对象", description="提醒谁，默认本人；可填 大家"
    )
    group: Annotated[str, Source.TEXT] = Field("", description="私聊时指定的群名")
    group_id: Annotated[str, Source.CODE] = ""
    ask_hour: Annotated[bool, Source.CODE] = False
    """The request hangs on an event, so a day alone does not settle it."""
    ask_lead: Annotated[bool, Source.CODE] = False
    """It is to come early, by a length that could not be read."""
    lead_minutes: int = Field(0, ge=0, le=MAX_LEAD_MINUTES, title="提前的分钟数", description="提前几分钟")
    rota: bool = Field(False, description="who 轮流")
    insist: bool = Field(False, description="没回就再叫")
    insist_minutes: Annotated[int, Source.CODE] = Field(10, ge=1, le=240, title="再叫的间隔分钟数")
    insist_times: Annotated[int, Source.CODE] = Field(3, ge=1, le=10, title="再叫的次数")


@functions.add(
    description="设置提醒",
    examples=[
        "明天下午3点提醒我开会",
        "10分钟后提醒@李四 交周报",
        "每个工作日9点提醒大家站会",
        "周五下午2点面试，提前半小时提醒我",
        "每天8点提醒@爸 吃药，没回就再叫",
        "每天晚上8点提醒@张三 @李四 轮流洗碗",
        "每年农历八月十五提醒我给家里打电话",
    ],
    writes="提醒|[叫喊催]|通知|闹[钟铃]|记得|别忘|倒计时|定时|告诉我|一声|日程|备忘|计时|记一?下|番茄钟|轮[流着班]",
    only_adds=True,
)
def reminder_set(ctx: Context, args: SetArgs) -> FunctionResult:
    chat, place = groups.resolve(ctx, args.group, args.group_id, doing="设提醒", undone="提醒没有设")
    seated = seats(ctx, chat, args.who) if args.rota else {}
    absent = (
        []
        if chat.is_group or args.rota
        else [name for name in args.who if fold(name) not in people.SELF_WORDS]
    )
    with_me = "和" if 0 < len(absent) < len(args.who) else ""
    if args.rota and chat.is_group:
        targets = members(seated)
    else:
        targets = resolve_targets(ctx, chat, args.who if chat.is_group else [])
    content = with_me + "、".join(name.removeprefix("@") for name in absent) + args.content
    if args.ask_hour:
        require_an_hour(args.time_spec, "time_spec")
    if args.ask_lead and not args.lead_minutes:
        raise Question("提前多久提醒？最多一年，比如：10分钟、1小时、1天", "lead", "lead_minutes")
    draft = Draft(
        chat=chat,
        creator=ctx.sender,
        creator_name=ctx.sender_name,
        content=content,
        schedule=to_schedule(ctx, args.time_spec, "time_spec", content, args.lead_minutes * 60),
        zone=ctx.zone,
        targets=targets,
        insistence=Insistence(every_s=args.insist_minutes * 60, times=args.insist_times)
        if args.insist
        else None,
    )
    if args.rota:
        if len(seated) < 2 or draft.schedule.repeat is None:
            raise Refusal(f"轮流要有至少两个人和重复的时间，提醒没有设。{EXAMPLE}")
        draft = draft.with_rota(Rota(order=tuple(seated)))
    draft, left_out = heed_refusals(ctx, draft)
    text = confirm(ctx, add(ctx, draft), place=place) + left_out
    if absent:
        text += "\n私聊里我只能提醒你本人。"
        if ctx.platform.groups:
            text += "要提醒别人，请在群里说，或加上「在某某群」。"
    return FunctionResult.reply(text)


def resolve_targets(ctx: Context, chat: Chat, names: list[str]) -> dict[str, str]:
    targets = people.resolve(ctx, names, chat) or ctx.oneself()
    if EVERYONE not in targets:
        return targets
    is_large = ctx.services.directory.small_group_members(chat) is None
    if is_large and ctx.services.access.role(ctx.sender, chat) < Role.CHAT_ADMIN:
        raise Refusal("这个群人比较多，只有管理员能提醒所有人。可以@要提醒的人，比如：明天9点提醒@李四 开会")
    return {EVERYONE: targets[EVERYONE]}
