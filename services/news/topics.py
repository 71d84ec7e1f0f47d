"""The built-in feeds, and what a topic or keyword matches."""

import re
from typing import NamedTuple

_CHINANEWS = "https://www.chinanews.com.cn/rss/{}.xml".format
MAIN_FEED = _CHINANEWS("importnews")


class Topic(NamedTuple):
    names: str
    signs: str
    """Words that put an item under it, in a feed that is about everything."""
    feeds: tuple[str, ...] = ()


_TOPICS = (
    Topic(
        "国际|世界|世界各地|全球|国外|海外",
        "国际|全球|联合国|欧盟|北约|中东|美国|英国|法国|德国|俄罗斯|乌克兰|日本|韩国|印度|总统|首相|外长",
        (_CHINANEWS("world"),),
    ),
    Topic(
        "国内|中国|全国|时政|政治", "国内|中国|全国|时政|政治|国务院|中央|人大|政协", (_CHINANEWS("china"),)
    ),
    Topic(
        "财经|经济|金融|商业",
        "财经|经济|金融|商业|股市|a股|央行|银行|利率|汇率|楼市|贸易|关税|财报|融资",
        (_CHINANEWS("finance"),),
    ),
    Topic("社会|民生", "社会|民生|警方|法院|居民|市民|就业|养老|医保", (_CHINANEWS("society"),)),
    Topic(
        "科技|数码|it|互联网",
        "科技|数码|互联网|芯片|人工智能|大模型|机器人|手机|软件|航天|卫星|量子",
        ("https://www.ithome.com/rss/", "https://www.solidot.org/index.rss"),
    ),
    Topic("体育", "体育|足球|篮球|排球|网球|乒乓|羽毛球|国足|奥运|世界杯|联赛|锦标赛|夺冠|冠军|nba|cba"),
    Topic("娱乐|文娱|八卦", "娱乐|文娱|电影|票房|电视剧|综艺|演员|歌手|导演|演唱会"),
    Topic("环境|环保", "环保|生态|污染|气候|减排|空气质量"),
    Topic("健康|医疗", "健康|医疗|医院|医保|疾控|疫苗|药品"),
    Topic("军事", "军事|国防|军队|解放军|海军|空军|导弹|军演"),
    Topic("股市|股票", "股市|股票|股价|a股|港股|美股|沪指|创业板"),
    Topic("中国新闻网|中新网", "中国新闻网|中新网|中新社", (MAIN_FEED,)),
)
EVERY_FEED = (
    MAIN_FEED,
    _CHINANEWS("scroll-news"),
    *(feed for topic in _TOPICS for feed in topic.feeds if feed != MAIN_FEED),
)


def topic_named(word: str) -> Topic | None:
    return next((topic for topic in _TOPICS if word in topic.names.split("|")), None)


def pattern_for(word: str) -> re.Pattern[str]:
    """Latin letters match whole words only, so that AI is not found in Haier."""
    topic = topic_named(word)
    signs = [word, *topic.signs.split("|")] if topic else [word]
    return re.compile(
        "|".join(rf"(?<![a-z]){re.escape(s)}(?![a-z])" if s.isascii() else re.escape(s) for s in signs)
    )
