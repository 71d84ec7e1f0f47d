"""Headlines, formatted by code."""

from pydantic import Field

from chinese import say_date
from function_calls.arguments import PastDays
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.news import Headline

functions = Functions()

LOCAL = "本地"
"""The keyword that stands for the member's own city."""
_MOST = 10
_LONGEST_KEYWORD = 40


class NewsArgs(Args):
    keyword: str = Field("", description="类别或关键词，如 科技、台风；不限则留空")
    day: PastDays | None = None
    count: int = 5


@functions.add(
    description="看新闻标题",
    examples=["今天有什么新闻", "科技新闻", "关于台风的最新消息"],
    slow=True,
    verbatim=True,
)
def news_query(ctx: Context, args: NewsArgs) -> FunctionResult:
    if len(args.keyword) > _LONGEST_KEYWORD:
        raise Refusal(f"新闻的关键词最多 {_LONGEST_KEYWORD} 个字。")
    if args.day and args.day.first > ctx.today:
        raise Refusal("那天还没到，还没有新闻。")
    keyword = _home(ctx) if args.keyword == LOCAL else args.keyword
    news = ctx.services.news
    digest = news.latest(ctx.now, keyword)
    headlines, period = digest.headlines, ""
    # Early in the day little is dated today, so 今天 means the latest, and older items show their day.
    if args.day and args.day.last < ctx.today:
        first, last, period = args.day.first, args.day.last, args.day.describe(ctx.today)
        headlines = [h for h in headlines if first <= h.published.astimezone(ctx.zone).date() <= last]
    subject = f"「{keyword}」的新闻" if keyword else "新闻"
    if shown := headlines[: min(max(args.count, 1), _MOST)]:
        lines = [f"{period}{subject}：" if period or keyword else "最新新闻："]
        lines += [f"{number}. {_line(ctx, item)}" for number, item in enumerate(shown, 1)]
        if args.count > len(shown) == _MOST:
            lines.append(f"一次最多 {_MOST} 条。")
    else:
        lines = [f"新闻源里没有找到{period}{subject}（只看最近 {news.max_age_days} 天的）。"]
        if keyword and ctx.services.search.configured:
            lines.append(f"可以试试「搜索 {keyword}」。")
    if digest.unread:
        lines.append(f"这些新闻源没读到：{'、'.join(digest.unread)}")
    return FunctionResult("\n".join(lines), foreign=True)


def _home(ctx: Context) -> str:
    if place := ctx.services.weather.home(ctx.sender) or ctx.services.weather.home(ctx.chat):
        return place.name
    raise Refusal("还不知道你在哪个城市。可以说「杭州新闻」，或者先说「设置城市 杭州」。")


def _line(ctx: Context, item: Headline) -> str:
    day = item.published.astimezone(ctx.zone).date()
    note = f"{item.source}，{say_date(day, ctx.today)}" if day < ctx.today else item.source
    return f"{item.title}（{note}）\n{item.link}".rstrip()
