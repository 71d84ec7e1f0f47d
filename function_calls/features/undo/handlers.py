"""Taking the last write back."""

from typing import Annotated

from function_calls.arguments import Confirmed
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from function_calls.undo import NOTHING_MORE, last_write, operators_write, take_back

functions = Functions()


class UndoArgs(Args):
    confirmed: Confirmed = False
    request_id: Annotated[int | None, Source.CODE] = None
    """Only the dashboard names one."""


@functions.add(
    description="撤销上一步操作",
    examples=["撤销"],
    writes="撤|恢复|还原|[改退变换弄]回|回退|反悔|错了|当我没",
    no_undo=NOTHING_MORE,
    slow=True,  # An inverse may wait on the network, or sweep a whole import away.
)
def undo(ctx: Context, args: UndoArgs) -> FunctionResult:
    write = operators_write(ctx, args.request_id) if args.request_id else last_write(ctx)
    if write is None:
        raise Refusal("这一天里你在这里没有可以撤销的操作。")
    return take_back(ctx, write, confirmed=args.confirmed)
