"""Questions about the weather, and default cities."""

import re
from itertools import groupby

from chinese import NUMBER, Repeat
from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import LONGEST_QUERY, is_for_a_person
from services.weather.cities import find_city, known_place

rules = Rules()

_ABOUT = lazy_pattern("[下有]?[雨雪]|伞|降水|[雾风晒镜冷热凉暖温穿]|紫外线|(?:多少|几)度")
_CLOTHES = lazy_pattern("外套|[毛大]衣|衣[服裳]|羽绒服|夹克|[秋短]裤|手套|围巾")
_SKY = lazy_pattern(
    "天[气汽儿空]|[啥么好变]天|天[怎咋好]|气象|预[报测]|[晴阴云雷雹霜冰冻霾潮湿闷]|太阳|阳光|沙尘|空气|零下|度|下不下|weather"
)
_ASKING = lazy_pattern(
    r"[吗么嘛呢?几哪啥咋伐]|(.)[不没唔]\1|[不没冇]有?[了啊呀]?\b|多[少大高久冷热暖]|如何|[怎点]样|是否|还是|没有|需要|应该|预[报测]|"
    r"[查看报说问瞅瞧搜]|告[诉知]|知道|了解|[给帮]我|请|(?:[天空]气|温度?|[情状]况|信息|率|指数)\b"
)
"""Without one of these, a sentence about the weather only tells."""
_DAYS_AHEAD = lazy_pattern(rf"(?<![这本下上个])(?:{NUMBER}) ?(?:天|周|个?星期|个?礼拜)内?(?![前后])")
_NOT_A_PLACE = lazy_pattern(
    "[我你他她它这那哪的了不没别很吗呢啥把给是有在]|家[乡里]|老家|[什怎]么|[本当]地|外[面边头]"
)
_NAME = r"[一-鿿]{2,12}|[a-z][a-z .'-]{2,30}"
_MOST_CITIES = 3
_MAY_BE_A_PLACE = 0.2
"""Low, since a place that is missed gets the forecast for home."""


@rules.add
def forecast(u: Utterance) -> FunctionCall | None:
    match = u.match(rf"(?P<city>\w{{0,12}}?)(?:{TIME})?的?天气(?:预报)?")
    if match is None or (match["city"] and not find_city(match["city"])) or (date := _date(u)) is None:
        return None
    return _query(city=u.said(match, "city"), date=date)


@rules.hears("weather.ask")
def question(u: Utterance, heard: Heard) -> list[FunctionCall] | None:
    if len(u.text) > LONGEST_QUERY or (date := _date(u)) is None:
        return None
    about = "".join(_ABOUT.findall(_CLOTHES.sub("穿", known_place().sub("", u.folded))))[:20]
    calls = [_query(city=city, date=date, about=about) for city in _cities(u, heard) or [""]]
    return calls if (about or _SKY.search(u.folded)) and _ASKING.search(u.folded) else None


def _query(**arguments: str) -> FunctionCall:
    return call("weather_query", **{name: value for name, value in arguments.items() if value})


def _date(u: Utterance) -> str | None:
    """None if a schedule is asked for. Each day of a named week is only that week."""
    dates = []
    for time in u.times:
        if not isinstance(time.value, Repeat):
            dates.append(time.text)
        elif week := re.fullmatch("([这本下]个?(?:周|星期|礼拜))的?每[天晚]都?", time.text):
            dates.append(week[1])
        elif not dates:
            return None
    ahead = _DAYS_AHEAD.search(u.shape)
    return u.said(ahead) if ahead else "和".join(dates)


def _cities(u: Utterance, heard: Heard) -> list[str]:
    """The table is surer than the tagger, which adds the places that only a geocoder knows."""
    runs = groupby(heard.odds("c"), lambda pair: pair[1] > _MAY_BE_A_PLACE)
    names = ([token for token, _ in run] for is_likely, run in runs if is_likely)
    spelled = (u.text[name[0].start : name[-1].end].strip() for name in names)
    tagged = [words for words in spelled if len(words) > 1 and not _NOT_A_PLACE.search(words)]
    listed = [u.said(place) for place in known_place().finditer(u.shape)]
    # A county after its province is a place of its own.
    whole = [
        next((w for w in tagged if w.startswith(city) and len(w) > len(city) + 1), city) for city in listed
    ]
    return list(dict.fromkeys(whole if len(listed) == 1 else listed))[:_MOST_CITIES] or tagged[:1]


@rules.add
def follow_up(u: Utterance) -> FunctionCall | None:
    """Another day or city, straight after a forecast."""
    topic = u.latest_topic("weather")
    match = topic and u.match(rf"那?(?:{TIME})?的?(?P<city>\w{{0,12}}?)(?:{TIME})?的?呢\??")
    if not topic or not match or not (find_city(match["city"]) if match["city"] else u.times):
        return None
    date, last = _date(u), topic.data
    city = u.said(match, "city") or last["city"]
    return None if date is None else _query(city=city, date=date or last["date"], about=last["about"])


@rules.overheard(after_the_bot_spoke)
def city_answer(u: Utterance) -> list[FunctionCall] | None:
    if (question := u.question) is None or question.expects != "city" or is_for_a_person(u):
        return None
    match = u.match(
        rf"(?P<lives>我们?(?:住在|在|住)|在)?(?:就|查|是)?(?P<city>{_NAME})(?<![的边])(?:的|这边)?"
    )
    if match is None:
        return None
    city = u.said(match, "city")
    sounds_like_one = (match["lives"] or city[-1] in "市县区镇") and not _NOT_A_PLACE.search(city)
    if not (find_city(city) or (u.message.to_bot and sounds_like_one)):
        return None
    # 我在杭州 says where they live. A bare 杭州 may be for this once.
    remembering = [call("weather_city_set", city=city)] if match["lives"] else []
    return [*remembering, question.answered(city)]


@rules.add
def default_city(u: Utterance) -> FunctionCall | None:
    if "城市" not in u.folded:
        return None
    whose = "(?:(?P<chat>本群|这个群|群)|我)?的?(?:默认)?(?:天气)?(?:默认)?城市"
    if match := u.match(f"(?:清除|删除|取消|忘掉){whose}"):
        return call("weather_city_set", for_chat=bool(match["chat"]), clear=True)
    if match := u.match(rf"(?!城市){whose}(?:是(?:什么|哪里?|哪个|哪儿|啥))?\??"):
        return call("weather_city_set", for_chat=bool(match["chat"]))
    city = f"[ :]*+(?P<city>{_NAME})"
    match = (
        u.match(f"(?:设置|设定|修改|更改|切换){whose}[为到成是]?{city}")
        or u.match(f"把?{whose}(?:设置?|改|换)[为成到]{city}")
        or u.match(f"(?!城市){whose}(?:是|[ :]){city}")
    )
    if match is None or u.asks or (_NOT_A_PLACE.search(match["city"]) and not find_city(match["city"])):
        return None
    return call("weather_city_set", city=u.said(match, "city"), for_chat=bool(match["chat"]))
