"""Web search, with numbered sources."""

from concurrent.futures import ThreadPoolExecutor, wait

from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.search import Findings

functions = Functions()

SLOW_AFTER_S = 2.0
_LONGEST_QUERY = 300


class SearchArgs(Args):
    query: str


@functions.add(
    description="上网搜索实时信息或你不确定的事实",
    examples=["搜索 杭州亚运会场馆", "搜一下高铁儿童票怎么买"],
    slow=True,
    verbatim=True,
)
def web_search(ctx: Context, args: SearchArgs) -> FunctionResult:
    if not args.query:
        raise Refusal("要搜什么？比如「搜索 高铁儿童票怎么买」。")
    if len(args.query) > _LONGEST_QUERY:
        raise Refusal(f"要搜的内容太长了，最多 {_LONGEST_QUERY} 个字。")
    # The search leaves this thread, and the notice stays, because a database unit belongs to its thread.
    with ThreadPoolExecutor(1, "search") as pool:
        search = pool.submit(ctx.services.search.find, args.query)
        if wait([search], SLOW_AFTER_S).not_done:
            ctx.tell_now("正在搜索，请稍等…")
        findings = search.result()
    return FunctionResult(_written(findings) or f"没有搜到「{args.query}」的结果。", foreign=True)


def _written(findings: Findings) -> str:
    lines = [findings.answer]
    if findings.pages:
        lines.append("\n来源：" if findings.answer else "搜到这些：")
    elif findings.answer:
        lines.append("（搜索服务没有给出来源）")
    for page in findings.pages:
        lines += [f"[{page.number}] {page.title}", page.excerpt, page.link]
    return "\n".join(filter(None, lines))
