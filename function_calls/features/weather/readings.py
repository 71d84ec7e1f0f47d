"""Questions about the weather, in any word order, and default cities.

A request is read by crossing out its times, its place and the words of the trade. Nothing may be left.
"""

import re

from chinese import NUMBER, Repeat
from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LOOK, is_for_a_person
from services.weather.cities import find_city, known_place

rules = Rules()

_LONGEST = 50
_GONE = "\x00"

_FORECAST = "天[气汽](?:预报|预测)?|气象|气温|预报"
_FALLING = (
    "(?:下|有|降|来)(?:没有)?(?:[大小暴阵雷]|雷阵|暴风)?(?:雨雪|雨|雪)|下了多少[雨雪]"
    "|降水|降温|升温|雨天|晴天|阴天|多云|[刮起]大?风|大风"
)
_CLOTHES = "(?:厚|薄|长|短)?(?:外套|外衣|毛衣|大衣|棉袄|羽绒服|秋裤|短裤|短袖|长袖|袜子|鞋子?|裙子|凉鞋|雪地靴|手套|围巾|衣服|夹克)"
_GEAR = "[雨阳]?伞|雨衣|雨[鞋靴]|防晒霜?|太阳镜|墨镜"
_FEEL = (
    "(?:最[高低])?温度|最[高低]温|温差|(?:多少|几)度|湿度|紫外线|风力|风速|风(?=大|多大)|有风|[有起大]雾|"
    f"冷|热(?![搜点门线水])|暖和|和煦|凉快|潮湿?|太阳|晴朗?|阴沉*|晒|天空|天(?=怎|咋|好|$)|{NUMBER} ?度"
)
_SUBJECT = lazy_pattern(f"{_FORECAST}|{_FALLING}|{_CLOTHES}|{_GEAR}|穿(?:什么|啥|多少|好?几件)|{_FEEL}")
_STRONG = lazy_pattern(f"{_FORECAST}|{_FALLING}")
_LOOK_UP = (
    "告诉我|告知|想知道|你知道|想问|想看|知道|了解|问问|说说|"
    f"{LOOK}|播报|报告|确认|百度|搜索|[问说报搜]|来[个份]"
)
_QUESTION = (
    r"怎么?样|怎么|咋样?|如何|什么时候|啥时候|什么样?|啥样?|"
    "(?:下了)?多少[度雨雪]?|多久|多[大高云]?|哪一?天|几[率级度层件]|概率|有?没有|是否|会否|"
    "下不下[雨雪]|"
    r"还是|好不好|[是对]吧|(?P<again>[是会要用需该能冷热大下晒高])不(?P=again)|[吗么嘛呢?]|[不没]了?$"
)
_FILLER = (
    "我们?(?:这(?:地方|[里儿边])?|那[里儿边]|的?(?:所在|身处)的?(?:地方|城市|地)?)?|这个?(?:地方|地区|城市)|这会儿?|这样|[这那][里儿边]|当地|本地|外面|外边|外头|室外|户外|"
    "那个|出门|出去|出差|[上下]班|[上放]学|时候|合适|没带|现在|目前|当前|截至|日[出落]|[之以][前后]|此刻|实时|最新|接下来|未来|今后|很快|下次|每[天晚]|一整?天|整天|保持|不变|变化|更|算|全天|白天|夜[里晚间]|"
    "情况|状况|状态|信息|预测|预计|具体|大概|到底|可能性?|看起来|应该|需要|可以|有?必要|适合|推荐|超过|[高低]于|不到|最[高低]|"
    "下降|上升|一下|一天|一?[把件个条双]|非常|[的地得了啊呀吧会要该能是有在很太还都才就变带拿穿戴涂擦用下给帮好对和跟大高低天着去想]|"
    "[ ,.。!~、:]"
)
_ERRANDS = "(?:出?去)?(?:购物|逛街|跑步|爬山|徒步|露营|钓鱼|洗车|晒被子|晾衣服|[海沙][边滩]|公园|玩)"
_WORDS = lazy_pattern(f"{_QUESTION}|{_SUBJECT.pattern}|看起来|可能性|{_LOOK_UP}|{_ERRANDS}|{_FILLER}")
_ASKS = lazy_pattern(f"(?!多云)(?:{_QUESTION})|{_LOOK_UP}")
_BARE_REQUEST = lazy_pattern(
    "(?:给我|现在|[目当]前|这会儿?|[这那][里儿边]|我们?|本地|当地|外面|未来|最新|实时|最[高低]|[的和跟 ,])*+"
    f"(?:{_FORECAST}|温度|湿度|(?:{_FALLING})预[报测])(?:情况|状况|信息|报告)?[ ,]*"
)
_EXCLAIMS = lazy_pattern("(?:怎么|咋)(?:这么|那么|又|还|就|会|能)|什么[鬼破]|多么|多好|[好真太挺].*[是对]吧")
_DAYS_AHEAD = lazy_pattern(rf"(?<![这本下上个])(?:{NUMBER}) ?(?:天|周|个?星期|个?礼拜)内?(?![前后])")
_EACH_DAY_OF = lazy_pattern("([这本下]个?(?:周|星期|礼拜))的?每[天晚]都?")
# Where the place is already told, a Latin word set off at either end is what the bot is being called.
_CALLED = lazy_pattern("^[a-z]+[ ,]|[ ,][a-z]+$")
_NOT_A_PLACE = lazy_pattern(
    "[我你他她它这那哪的了不没别很真太挺好吗呢啥把给和是有在发推送订写改设关开闭因]|家[乡里园]|老家|什么|怎么|喜欢|讨厌|聊|地震|比赛"
)
_BEFORE_SUBJECT = lazy_pattern(f"[一-鿿]{{2,4}}?(?={_GONE}|的?(?:天气|气温))")
_NAME = r"[一-鿿]{2,12}|[a-z][a-z .'-]{2,30}"


@rules.add
def read(u: Utterance) -> FunctionCall | None:
    request = u.folded[u.start : u.end]
    if len(request) > _LONGEST or not _SUBJECT.search(request) or _EXCLAIMS.search(u.folded, u.start):
        return None
    if (parts := _take_apart(u)) is None:
        return None
    city, date, rest = parts
    subjects = "".join(_SUBJECT.findall(rest))
    if re.search(_CLOTHES, rest) and not re.search("穿|[带戴]|几层", rest):
        return None
    if city or re.search("我|外面|这[里儿边]", rest[rest.find(" ") + 1 :]):
        rest = _CALLED.sub(lambda name: _GONE * len(name[0]), rest)
    if not city:
        city, rest = _unlisted_place(u, rest)
    if not subjects or _WORDS.sub("", rest).strip(_GONE):
        return None
    # 杭州天气 asks without a question word, while 今天下雨 and 天气很热 only tell.
    names_it = _BARE_REQUEST.fullmatch(rest.replace(_GONE, ""))
    if not (names_it or _ASKS.search(rest) or _ASKS.search(u.folded, max(u.start, u.end - 1))):
        return None
    about = re.sub(_CLOTHES, "穿", re.sub("天[气汽]|预报|预测|气象", "", subjects))
    return _query(city=city, date=date, about=about[:20])


def _query(**arguments: str) -> FunctionCall:
    return call("weather_query", **{name: value for name, value in arguments.items() if value})


def _take_apart(u: Utterance) -> tuple[str, str, str] | None:
    """The listed city, the days, and the request with both crossed out."""
    text = _GONE * u.start + u.folded[u.start : u.end]

    def cross_out(start: int, end: int) -> str:
        nonlocal text
        text = text[:start] + _GONE * (end - start) + text[end:]
        return u.text[start:end]

    dates = []
    for time in u.times_in(u.start, u.end):
        if not isinstance(time.value, Repeat):
            dates.append(cross_out(*time.span))
        elif daily := _EACH_DAY_OF.fullmatch(u.folded, *time.span):
            dates.append(cross_out(*daily.span(1)))
        elif not dates:
            return None  # 每天早上的天气 asks for a schedule.
    if ahead := _DAYS_AHEAD.search(text):
        dates = [cross_out(*ahead.span())]
    city = cross_out(*place.span()) if (place := known_place().search(text)) else ""
    # 浙江桐庐 is not 浙江: the rest of the name goes with it to the geocoder.
    more = _BEFORE_SUBJECT.match(text, place.end()) if place else None
    if more and _is_a_name(more[0]):
        city += cross_out(*more.span())
    return city, "和".join(dates), text[u.start :]


def _is_a_name(words: str) -> bool:
    return len(_WORDS.sub("", words)) > len(words) // 3 and not (
        _NOT_A_PLACE.search(words) or _SUBJECT.search(words) or re.search(_QUESTION, words)
    )


def _unlisted_place(u: Utterance, rest: str) -> tuple[str, str]:
    """Words that stand where a place would, and the request without them."""
    if not _WORDS.sub("", rest).strip(_GONE):
        return "", rest
    match = re.match(
        rf"(?:我?(?:{_LOOK_UP})(?:一?下)?)?[{_GONE}的 ]*+(?P<place>[一-鿿]{{2,8}}?|[a-z][a-z .'-]{{2,30}}?)"
        rf"[{_GONE}的 ]*+(?:会不会|有没有|下不|会|要)?(?:{_STRONG.pattern}|(?<=[市县镇{_GONE}])(?:冷|热|多少度))",
        rest,
    )
    if match is None or not _is_a_name(match["place"]):
        return "", rest
    start, end = match.span("place")
    return u.text[u.start + start : u.start + end], rest[:start] + _GONE + rest[end:]


@rules.add
def follow_up(u: Utterance) -> FunctionCall | None:
    """那明天呢 or 上海呢, straight after a forecast."""
    topic = u.latest_topic("weather")
    if topic is None or not u.match(r".{2,20}呢\??") or (parts := _take_apart(u)) is None:
        return None
    city, date, rest = parts
    if not (city or date) or rest.strip(f"{_GONE}那的呢?, "):
        return None
    last = topic.data
    return _query(city=city or last["city"], date=date or last["date"], about=last["about"])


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
    sounds_like_one = (match["lives"] or city[-1] in "市县区镇") and _is_a_name(match["city"])
    if not (find_city(city) or (u.message.to_bot and sounds_like_one)):
        return None
    # 我在杭州 says where they live. A bare 杭州 may be for this once.
    remembering = [call("weather_city_set", city=city)] if match["lives"] else []
    return [*remembering, question.answered(city)]


@rules.add
def default_city(u: Utterance) -> FunctionCall | None:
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
    if match is None or u.asks or not (find_city(match["city"]) or _is_a_name(match["city"])):
        return None
    return call("weather_city_set", city=u.said(match, "city"), for_chat=bool(match["chat"]))
