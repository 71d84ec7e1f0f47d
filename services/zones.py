"""Time zones by the names that people use."""

import re
from zoneinfo import ZoneInfo, available_timezones

from chinese import NUMBER, parse_number

_PLACES = {
    "Asia/Shanghai": "北京 上海 中国 国内 大陆",
    "Asia/Urumqi": "乌鲁木齐 新疆",
    "Asia/Hong_Kong": "香港",
    "Asia/Macau": "澳门",
    "Asia/Taipei": "台北 台湾",
    "Asia/Tokyo": "东京 大阪 日本",
    "Asia/Seoul": "首尔 韩国",
    "Asia/Singapore": "新加坡",
    "Asia/Kuala_Lumpur": "吉隆坡 马来西亚",
    "Asia/Bangkok": "曼谷 泰国",
    "Asia/Ho_Chi_Minh": "河内 胡志明 越南",
    "Asia/Jakarta": "雅加达",
    "Asia/Manila": "马尼拉 菲律宾",
    "Asia/Kolkata": "新德里 孟买 印度",
    "Asia/Dubai": "迪拜 阿联酋",
    "Europe/Moscow": "莫斯科",
    "Europe/London": "伦敦 英国",
    "Europe/Dublin": "都柏林 爱尔兰",
    "Europe/Paris": "巴黎 法国",
    "Europe/Berlin": "柏林 慕尼黑 法兰克福 德国",
    "Europe/Rome": "罗马 米兰 意大利",
    "Europe/Madrid": "马德里 巴塞罗那 西班牙",
    "Europe/Amsterdam": "阿姆斯特丹 荷兰",
    "Europe/Zurich": "苏黎世 瑞士",
    "Europe/Stockholm": "斯德哥尔摩 瑞典",
    "Africa/Cairo": "开罗 埃及",
    "Africa/Nairobi": "内罗毕 肯尼亚",
    "Africa/Johannesburg": "约翰内斯堡 南非",
    "America/New_York": "纽约 波士顿 华盛顿 美东 美国东部",
    "America/Chicago": "芝加哥 休斯顿 美中 美国中部",
    "America/Denver": "丹佛",
    "America/Los_Angeles": "洛杉矶 旧金山 西雅图 硅谷 加州 美西 美国西部 太平洋",
    "America/Toronto": "多伦多 蒙特利尔",
    "America/Vancouver": "温哥华",
    "America/Mexico_City": "墨西哥城",
    "America/Sao_Paulo": "圣保罗",
    "Pacific/Honolulu": "夏威夷",
    "Australia/Sydney": "悉尼 堪培拉",
    "Australia/Melbourne": "墨尔本",
    "Australia/Brisbane": "布里斯班",
    "Australia/Perth": "珀斯",
    "Pacific/Auckland": "奥克兰 新西兰",
}


def find_zone(name: str) -> ZoneInfo | None:
    """From a place in Chinese, an IANA name or its city, or a whole-hour offset such as UTC+9 or 东九区."""
    name = re.sub("(?:时间|时区)$", "", name.strip()).lower().replace(" ", "_")
    if key := next((key for key, places in _PLACES.items() if name in places.split()), None):
        return ZoneInfo(key)
    if belt := re.fullmatch(rf"([东西])({NUMBER})区?", name):
        name = f"utc{'+' if belt[1] == '东' else '-'}{parse_number(belt[2])}"
    if offset := re.fullmatch(r"(?:utc|gmt)([+-]\d{1,2})(?::00)?", name):
        name = f"etc/gmt{-int(offset[1]):+d}"  # These zones have their sign reversed.
    keys = (
        key for key in sorted(available_timezones()) if name in (key.lower(), key.lower().rpartition("/")[2])
    )
    return next(map(ZoneInfo, keys), None)
