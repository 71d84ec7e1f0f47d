"""A plugin that asks a service on loopback, so that the tests can make it fail or hang."""

from datetime import timedelta

from function_calls.api import Args, Call, Context, FunctionResult, Functions, Role, Rules, call

functions, rules = Functions("tides", "潮汐"), Rules()
server = None


@functions.add(description="潮汐", examples=["潮汐"], slow=True, role=Role.CHAT_ADMIN)
def tide_query(ctx: Context, args: Args) -> FunctionResult:
    request = Call("潮汐服务", f"{server.url}/tide", fresh_for=timedelta(0))
    return FunctionResult(f"{ctx.today} {ctx.services.web.fetch(request, lambda r: r.json()['tide'])}")


@rules.add
def tide(u):
    return u.match("潮汐") and call("tide_query")
