"""Dropping an open question."""

from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions

functions = Functions()


@functions.add(description="放弃刚才的操作", examples=[], for_model=False)
def never_mind(ctx: Context, args: Args) -> FunctionResult:
    return FunctionResult("好的，那就不办了。", ok=False)
