"""The forecast, and default cities."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from pydantic import Field

from chinese import NUMBER, Unclear, fold, parse_number, parse_time, say_date
from chinese.patterns import lazy_pattern
from function_calls.arguments import Days, days_of
from function_calls.context import Context
from function_calls.features.weather.wording import describe
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal
from services.access import Role
from services.weather import Place

functions = Functions()

# In a forecast, 最近三天 and 七日 lie ahead, though elsewhere they are the past and a date.
_DAYS_AHEAD = lazy_pattern(rf"(?:最?近|这)?({NUMBER}) ?(?:(?P<weeks>周|个?星期|个?礼拜)|天|(?<=[七7])日)内?")


class WeatherArgs(Args):
    city: str = Field("", max_length=40, title="城市", description="没说就不填")
    date: str = Field("", max_length=40, title="日期", description="如 明天、周末")
    about: str = Field("", max_length=40, title="问题", description="如 雨、冷、风")


@functions.add(
    description="查天气预报",
    examples=["杭州明天天气", "北京周末会下雨吗", "上海冷不冷"],
    slow=True,
    verbatim=True,
)
def weather_query(ctx: Context, args: WeatherArgs) -> FunctionResult:
    weather = ctx.services.weather
    place = _find(ctx, args.city) if args.city else _home(ctx)
    now = ctx.now.astimezone(_zone_of(place) or ctx.zone)
    today, asked = now.date(), _days(ctx, args.date, now)
    if asked.last < today:
        raise Refusal(f"{asked.describe(today)}已经过去了，我只能查今天起的天气预报。")
    forecast = weather.forecast(place)
    days = [day for day in forecast.days if max(asked.first, today) <= day.day <= asked.last]
    current = forecast.now if asked.first == asked.last == today else None
    if not days and (current is None or current.temperature is None):
        last = max((day.day for day in forecast.days), default=None)
        reach = f"，目前最远到{say_date(last, today)}" if last and today <= last < asked.first else ""
        raise Refusal(f"天气服务还没有{place.name}{asked.describe(today)}的预报{reach}。")
    lines = describe(place.name, current, days, args.about, today)
    if days and days[-1].day < asked.last:
        lines.append(f"{say_date(days[-1].day, today)}之后的预报还没有出。")
    if today != ctx.today:
        lines.append("日期按当地时间。")
    ctx.open_topic("weather", args.model_dump())
    return FunctionResult.reply("\n".join([*lines, weather.credit]))


def _find(ctx: Context, city: str) -> Place:
    if place := ctx.services.weather.find(city):
        return place
    raise Refusal(f"没找到「{city}」这个地方，查不了天气。可以换成附近的城市试试。")


def _zone_of(place: Place) -> ZoneInfo | None:
    try:
        return ZoneInfo(place.zone)
    except (KeyError, ValueError, OSError):
        return None


def _home(ctx: Context) -> Place:
    if place := ctx.services.weather.home(ctx.sender) or ctx.services.weather.home(ctx.chat):
        return place
    if ctx.schedule_id is not None:
        raise Refusal("还不知道要查哪个城市的天气。可以说：设置城市 杭州")
    raise Question("要查哪个城市的天气？比如：杭州", "city", "city")


def _days(ctx: Context, words: str, now: datetime) -> Days:
    today = now.date()
    if not words:
        return Days(today, today)
    if (ahead := _DAYS_AHEAD.fullmatch(fold(words))) and (count := parse_number(ahead[1])):
        return Days(today, today + timedelta(min(count * (7 if ahead["weeks"] else 1), 366) - 1))
    values = [
        parse_time(part, now, "future", workdays=ctx.services.workdays) for part in re.split("[和、]", words)
    ]
    if values == [Unclear("vague")]:
        return Days(today, today)
    spans = [days for value in values if value and (days := days_of(value))]
    if len(spans) < len(values):
        raise Refusal(f"看不懂「{words}」是哪一天。可以这样说：杭州明天天气")
    return Days(min(span.first for span in spans), max(span.last for span in spans))


class CityArgs(Args):
    city: str = Field("", max_length=40, title="城市")
    for_chat: bool = False
    clear: bool = False


@functions.add(
    description="设置查天气的默认城市",
    examples=["设置城市 杭州", "本群城市 杭州"],
    writes="城市",
    slow=True,
    for_model=False,
    shown_by="weather_city_set",
)
def weather_city_set(ctx: Context, args: CityArgs) -> FunctionResult:
    weather, for_chat = ctx.services.weather, args.for_chat and ctx.chat.is_group
    owner, whose = (ctx.chat, "本群") if for_chat else (ctx.sender, "你")
    how = "本群城市 上海" if for_chat else "设置城市 上海"
    if not args.city and not args.clear:
        home = weather.home(owner)
        state = f"的默认城市是{home.name}" if home else "还没有默认城市"
        if ctx.chat.is_group and not for_chat and (shared := weather.home(ctx.chat)):
            state += f"，本群的是{shared.name}"
        return FunctionResult.reply(f"{whose}{state}。" + ctx.hint(f"要设置可以说：{how}"))
    if for_chat and ctx.role < Role.CHAT_ADMIN:
        raise Refusal("只有管理员能设置本群的城市。设置你自己的可以说：设置城市 杭州")
    place = None if args.clear else _find(ctx, args.city)
    weather.set_home(owner, place)
    if place is None:
        return FunctionResult.reply(f"好的，已清除{whose}的默认城市。")
    return FunctionResult.reply(f"好的，{whose}的默认城市是{place.name}。" + ctx.hint(f"要改可以说：{how}"))
