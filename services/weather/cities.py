"""The built-in table of cities, since geocoders are poor at Chinese. scripts/weather_cities.py writes it."""

import re
from functools import cache
from importlib.resources import files

from chinese import fold
from services.weather.model import Place

_CAPITALS = {
    "河北": "石家庄", "山西": "太原", "辽宁": "沈阳", "吉林": "长春", "黑龙江": "哈尔滨", "江苏": "南京",
    "浙江": "杭州", "安徽": "合肥", "福建": "福州", "江西": "南昌", "山东": "济南", "河南": "郑州",
    "湖北": "武汉", "湖南": "长沙", "广东": "广州", "海南": "海口", "四川": "成都", "贵州": "贵阳",
    "云南": "昆明", "陕西": "西安", "甘肃": "兰州", "青海": "西宁", "台湾": "台北", "内蒙古": "呼和浩特",
    "内蒙": "呼和浩特", "广西": "南宁", "西藏": "拉萨", "宁夏": "银川", "新疆": "乌鲁木齐",
}  # fmt: skip
_NICKNAMES = {"首都": "北京", "帝都": "北京", "魔都": "上海", "羊城": "广州"}
_PROVINCE = f"(?P<province>{'|'.join(_CAPITALS)})(?:省|(?:壮族|回族|维吾尔)?自治区)?"
_DISTRICT = r"(?:(?![的今明后])[一-鿿]){1,3}?(?<![地小校园景郊])区"


@cache
def _table() -> dict[str, Place]:
    rows = files(__package__).joinpath("cities.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return {
        name: Place(name=name, latitude=float(latitude), longitude=float(longitude), zone=zone)
        for name, latitude, longitude, zone, _ in (row.split("\t") for row in rows)
    }


@cache
def known_place() -> re.Pattern[str]:
    """Matches 杭州, 浙江省杭州市, 北京朝阳区 or 四川 in folded text."""
    names = "|".join(sorted([*_table(), *_NICKNAMES], key=len, reverse=True))
    lone_province = _PROVINCE.replace("<province>", "<alone>")
    city = f"(?:{_PROVINCE})?(?!吉林(?!市))(?P<city>{names})(?:市|特别行政区)?(?:{_DISTRICT})?"
    return re.compile(f"(?:中国)?(?:{city}|{lone_province})")


def find_city(words: str) -> Place | None:
    """A province stands for its capital, and a district for its city."""
    match = known_place().fullmatch(fold(words).replace(" ", ""))
    if match is None:
        return None
    return _table()[
        _CAPITALS[match["alone"]] if match["alone"] else _NICKNAMES.get(match["city"], match["city"])
    ]


def last_part(words: str) -> str:
    """The 桐庐 of 浙江杭州桐庐, as geocoders take one name only."""
    match = known_place().match(fold(words))
    return words[match.end() :].strip() if match and len(words) - match.end() > 1 else words
