"""Refuses the reminder that would take too much of a paced account."""

from function_calls.context import Context
from function_calls.spec import Refusal
from services.reminders import Draft


def require_room(ctx: Context, draft: Draft, undone: str, *, is_stored: bool = False) -> None:
    """`undone` says what did not happen."""
    if excess := ctx.services.load.excess(draft, is_stored=is_stored):
        whose = "你" if draft.creator == ctx.sender else draft.creator_name
        raise Refusal(
            f"{undone}：这个账号发消息有限速，每人的重复提醒和催促每小时最多 {excess.limit} 条，"
            f"算上这条，{whose}的会到 {excess.load} 条，超过上限。\n"
            "可以把间隔拉长，比如每30分钟；或者发「我的提醒」，先取消几条。"
        )
