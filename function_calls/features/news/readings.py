"""Asking for news: a word for news, with nothing around it but a subject and the words of asking."""

import re

from chinese import Day, DayRange
from chinese.patterns import lazy_pattern
from function_calls.features.news.handlers import LOCAL
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Cue, Utterance

rules = Rules([Cue("news", "新闻|头条", "past")])

_LONGEST = 50
_NEWS = "新闻(?!网|联播|发布会)|(?<!今日)头条|今日头条|要闻|资讯|快讯|时事|头版|热点|(?<![人日])早报(?!到)|热门(?:话题|文章)|最新文章"
_TIDINGS = "消息|动态|进展|报道"
"""These mean news only with 最新 or 关于, or about a topic: 有消息吗 may be about anything."""
_EVENTS = "(?:都|正在)?(?:发生|出)了?(?:些?什么|啥|哪些)(?:大?事[情儿]?)?|有(?:什么|啥|哪些)(?:大事|新鲜事|轰动的事?)儿?(?:发生)?"
_OUTLET = "(?:新闻网站?|(?:广播|央广|央视|人民|新华)网?|[日时晚快]报网?|在线)"
_HOURS = (
    r"(?:过去|最近|[近这前])的?(?:\d{1,2}|[一两二三四五六七八九十几半]{1,3})个?(?:小时|钟头)(?:以?内|里|来)?"
)
_HERE = "(?:我们?所在的?|[该本])(?:地区|城市|地方?)|当地|我们?这[里儿边]"
_CALLED = "[a-z]+[ ,]+(?=[我你请给帮告])"
"""A Latin word before the words of asking is what the bot is being called."""
_WIDE = "世界|全球|国际|国内|国外|全国|中国|[美英法德韩泰]国|日本|俄罗斯|欧洲|中东|政治|时政"
_LATELY = "最新|最近|近期|近来|今日|今天|当天|当前|当今|目前|现在|这[几两]天|每日|早间|晨间|晚间|实时"
_KIND = "突发|热门|重要|重大|有趣|有意思|精彩|流行|好玩|主要"
_SOME = "有?关于|有关|(?:有没有|有(?!色|机))(?:什么|啥|哪些|任何)?|任何|一?些|[一几][点条则个篇下]|来自"
_VERBS = "看|听|读|念|讲|说|查|搜|找|播|报|发|来"
# A verb of one character goes only where it cannot be the start of a subject such as 发改委.
_LEAD = lazy_pattern(
    rf"(?:{_CALLED}|有(?:什么|啥|没有)办法|所以|那个|能(?!源)|可以|得到|{_LATELY}|{_KIND}|{_SOME}|[的 ,:]|"
    r"(?:[给帮为替跟和让]|告[诉訴])?(?:我们|我|大家|咱们?)(?:想要?|要|能)?|给|你|在(?!线)|告[诉訴]|"
    r"(?:新闻联播|新闻网站?)[上里]?|新闻[里中]|想|把|从|知道|了解|获取|显示|打开|播放|"
    r"播报|阅读|发送|推送|推荐|查询|查看|查找|搜索|浏览|[看听读念讲说找]|搜(?!狐)|查(?![尔理])|"
    rf"(?:{_VERBS})(?:[点下个条]|(?=[一几最今昨 ]|{_WIDE}|科技|财经|体育|娱乐|社会|$)))*+"
)
_TRAIL = lazy_pattern(
    rf"(?:{_LATELY}|{_KIND}|{_SOME}|{_NEWS}|方面|相关|领域|[的 ,:新]|(?<=[界网报政闻际])[上里]|什么|啥|发生了)$"
)
_AFTER = (
    rf"(?:{_NEWS}|{_TIDINGS}|{_LATELY}|标题|文章|话题|摘要|简报|速览|[的上里中 ,]|都?[是有说讲]了?(?:些?什么|啥|哪些)|"
    rf"有(?:什么|啥|任何)?(?:{_KIND})的|[调找翻]出来|就是|"
    r"发生了什么|发?给我|告诉我|[看听]{2}|[看听]一下|呢|吗|么|没有?|\?)*+"
)
_NOT_A_SUBJECT = lazy_pattern(
    r"[我你他她这那该某@了吗是就把给,。?!;\n\ue001]|不|没|别|太|很|真|假|什么|怎么|为啥|如何|办法|调频|频道|如果|一旦|每|"
    r"提醒|通知|订阅|设置|取消|关闭|关掉|开启|停止|删|写|编|翻译|总结|分析|解释|评价|喜欢|讨厌|[爱在去刚]看|"
    r"群|微信|短信|邮件|手机上|收音机|电视上|[好坏]$|[后将]会$|^[上做当]$|\d[元块]"
)
_AFFAIRS = (
    "大选|选举|民意调查|脱欧|政治|时政|外交|峰会|两会|政策|议会|抗议|战争|局势|制裁|关税|贸易|经济|疫情|地震|台风|洪[水涝]"
    "|股市|楼市|油价|赛事|联赛|世界杯|奥运会?"
)
"""Subjects that are news by themselves, so that asking how they stand is asking for headlines."""
_STANDING = "情况|结果|进展|近况|动向|信息|事务|的事|的一切|集锦|怎么样|如何|最新|有什么|有啥|发生|预测"
_COUNT = lazy_pattern(r"前?(\d{1,2}|[两三四五六七八九十])[条则篇]")


@rules.add
def news(u: Utterance) -> FunctionCall | None:
    if u.end - u.start > _LONGEST:
        return None
    match = (
        u.match(rf"(?P<before>.*?)(?:{_NEWS}){_AFTER}")
        or u.match(rf"(?P<before>.*?(?:最新的?|(?:关于|有关|来自|{_WIDE}).*?))(?:{_TIDINGS}){_AFTER}")
        or u.match(rf"(?P<before>.*?(?:{_WIDE})(?:各地|上)?(?:{_LATELY})?)(?:{_EVENTS})[吗呢]?\??")
        or u.match(rf"(?P<before>{_LATELY}|昨天|)有(?:什么|啥|哪些)(?:大事|新鲜事)儿?(?:发生)?[吗呢]?\??")
    )
    match = match or _roundabout(u)
    if not match:
        return None
    # The newest come first, so the last few hours need no filter.
    before = re.sub(f"{_HOURS}|新闻[里中上]?的?[那这]篇", " ", match["before"])
    arguments: dict[str, object] = {}
    for time in u.times_in(*match.span("before")):
        words = u.folded[slice(*time.span)]
        if re.fullmatch(f"{_LATELY}|.*节", words) or words not in before:
            continue
        if arguments or not (isinstance(time.value, Day | DayRange) or re.match("今|昨", words)):
            return None
        arguments["day"], before = words, before.replace(words, " ", 1)
    if count := _COUNT.search(before):
        figure = count[1]
        arguments["count"] = int(figure) if figure.isdigit() else "两三四五六七八九十".index(figure) + 2
        before = before.replace(count[0], "一些", 1)
    subject = _subject(re.sub(f"(?<=..的)(?:{_HERE})$", "", before))
    if re.fullmatch(f"{_HERE}|所在的?(?:地区|城市)|这[里儿边]", subject):
        subject = LOCAL
    if len(subject) > 16 or _NOT_A_SUBJECT.search(re.sub("有什么", "", subject)):
        return None
    if (at := u.folded.find(subject, u.start)) >= 0:
        subject = u.text[at : at + len(subject)]
    if keyword := " ".join(re.sub(f"(?<=世界)上|{_LATELY}|{_SOME}|的", " ", subject).split()):
        arguments["keyword"] = keyword
    return call("news_query", **arguments)


@rules.add
def current_affairs(u: Utterance) -> FunctionCall | None:
    """No word for news is said: 大选结果怎么样, 纽约发生了什么事."""
    if u.end - u.start > _LONGEST or re.search(
        "为什么|为了|为啥|谁|多少|如果|一旦|每|[时就]告诉|通知|提醒|买|卖", u.folded
    ):
        return None
    if u.match(rf"(?:告诉我)?(?:{_LATELY})(?:.{{1,3}}[天周月])?(?:{_EVENTS}|的?情况|流行什么)[吗呢]?\??"):
        return call("news_query")
    if match := u.match(
        rf"(?P<subject>.{{2,16}}?)(?:{_LATELY})?(?:{_EVENTS}|有什么新的?(?:内容|动态|消息)|刊登了什么)[吗呢]?\??"
    ):
        subject = _subject(match["subject"])
        is_ours = u.times_in(*match.span("subject")) or re.search(
            "家|公司|楼|那边|这边|刚才|门口|学校", subject
        )
        if (
            len(subject) > 1
            and not is_ours
            and not _NOT_A_SUBJECT.search(subject)
            and subject not in u.known_names()
        ):
            return call("news_query", keyword=subject)
    affair = re.search(_AFFAIRS, u.folded)
    asked = affair and (
        re.search(_STANDING, u.folded[affair.end() :]) or re.search("最新的?$", u.folded[: affair.start()])
    )
    is_request = u.asks or re.search("告诉我|想知道|说说|[查找看]|怎么样|如何|什么|啥", u.folded)
    return (
        call("news_query", keyword=affair[0])
        if affair and asked and is_request and "我们" not in u.folded
        else None
    )


def _roundabout(u: Utterance) -> re.Match[str] | None:
    """The subject comes after the word for news, or that word is left to be understood."""
    match = (
        u.match(
            rf"(?:(?:{_LEAD.pattern})|(?:给我?|今天的|看)*(?:{_LATELY})?)(?:{_NEWS})[里中上]?(?:[那这]篇)?"
            rf"(?P<before>有*(?:关于|有关).+?)的(?:文章|报道|内容){_AFTER}"
        )
        or u.match(rf"(?P<before>.*?(?:{_WIDE}))大事(?:发生)?{_AFTER}")
        or u.match(rf"(?P<before>.*?(?:{_KIND})的?|.{{2,}}{_OUTLET}上?(?:{_SOME}|的)新?的?)消息{_AFTER}")
        or u.match(rf"(?P<before>.*最新的.{{2,8}}{_OUTLET}){_AFTER}")
        or u.match(rf"(?P<before>.*(?:{_HERE})的?)消息{_AFTER}")
        or u.match(rf"(?P<before>.*(?:{_WIDE}).*?)的?(?:调查|谈判|事件)的?进展(?:如何|怎么样)了?\??")
        or u.match(rf"(?P<before>.*中国新闻网)上?(?:{_EVENTS})?")
    )
    if match:
        return match
    # 告诉我张三的消息 is about a member's messages.
    match = u.match(rf"(?:{_CALLED})?告[诉訴]我(?P<before>.{{2,}}?)的消息{_AFTER}")
    return match if match and u.said(match, "before") not in u.known_names() else None


def _subject(words: str) -> str:
    words = _LEAD.sub("", re.sub("(?:^|(?<=[于关的下]))我国(?![际内外])", "中国", words), count=1)
    while (trail := _TRAIL.search(words)) and not words.endswith(("创新", "高新", "更新")):
        words = words[: trail.start()]
    return words
