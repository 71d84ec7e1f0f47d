"""Whose day it is and what day, from words such as 我妈的生日. One relative has many names."""

import re
from typing import NamedTuple

from chinese import fold

BIRTHDAY = "生日"
SELF = "我"
BIRTHDAY_WORDS = "生日|寿辰|生辰|过寿|大寿|出生|(?<![先学医])生的|生于"
_RELATIVES = (
    "妈妈 妈 老妈 母亲 娘 老娘 阿妈 妈咪",
    "爸爸 爸 老爸 父亲 爹 老爹 阿爸 老豆",
    "老婆 媳妇 媳妇儿 妻子 太太 夫人",
    "老公 丈夫 先生",
    "老伴 老伴儿 老头子 老婆子",
    "女儿 闺女 姑娘 丫头",
    "外婆 姥姥 姥",
    "外公 姥爷",
    "岳母 丈母娘",
    "岳父 老丈人 丈人",
    "女朋友 女友",
    "男朋友 男友",
    *("爷爷 爷", "奶奶 奶 阿嬷", "哥哥 哥 老哥", "姐姐 姐 老姐", "弟弟 弟 老弟", "妹妹 妹 老妹"),
    *("舅舅 舅", "姑姑 姑", "叔叔 叔", "儿子", "孙子", "孙女", "公公", "婆婆", "爸妈 父母"),
)
_USUAL = {name: names.split()[0] for names in _RELATIVES for name in names.split()}
_ROLE = (
    "^(?:大学|高中|初中|小学|老|好)?(?:室友|舍友|同事|同学|朋友|闺蜜|发小|邻居|客户|领导|徒弟|战友"
    "|[表堂][哥姐弟妹]|儿子|女儿|闺女|孙[子女]|侄[子女]|外甥女?)(?=[^的]{2,3}$)"
)
_OCCASIONS = {"祭日": "忌日", "在一起": "恋爱", "恋爱": "恋爱"}


class Name(NamedTuple):
    who: str
    """Empty for an anniversary of the member's own."""
    what: str

    @property
    def words(self) -> str:
        return f"{self.who}的{self.what}" if self.who else self.what

    @property
    def is_relative(self) -> bool:
        """Whether it would mean someone else in another member's mouth."""
        return self.who in ("", SELF) or self.who in _USUAL

    @property
    def key(self) -> tuple[str, str]:
        what = re.sub("纪念日?|周年", "", fold(self.what))
        return _USUAL.get(self.who, fold(self.who)), _OCCASIONS.get(what, what)

    @property
    def bare(self) -> "Name":
        """The 阿杰 of 室友阿杰. In 同事妈妈, the second word is no name."""
        who = re.sub(_ROLE, "", self.who)
        return self if who in _USUAL else Name(who, self.what)

    def fits(self, stored: "Name") -> bool:
        """A bare 纪念日 fits every anniversary."""
        (who, what), (its_who, its_what) = self.key, stored.key
        return who == its_who and (what == its_what or (not what and its_what != BIRTHDAY))


def named(who: str, what: str = "") -> Name:
    who = re.sub("^@|的$", "", "".join(who.split()))
    if what and not re.search(BIRTHDAY_WORDS, what):
        what = what if re.search("[日节庆]$", what) else f"{what.removesuffix('周年')}纪念日"
        who = "" if re.fullmatch("[我俺咱][们俩]?(?:[和跟].+)?", who) else who
    else:
        what = BIRTHDAY
    if re.fullmatch("[我俺]|我?自己|本人", who):
        return Name(SELF, what)
    who = re.sub("^[我俺咱]们?(?:的|家(?=[^里人])|那个)?(?=.)", "", who)
    return Name(_USUAL[who] if len(who) == 1 and who in _USUAL else who, what)


def read_name(words: str) -> Name:
    """From a whole title, such as 我妈的生日 or 爸妈结婚纪念日. A bare person means their birthday."""
    what = f"过?(?:{BIRTHDAY_WORDS})|[忌祭]日|(?:结婚|领证|恋爱)(?:周年)?(?:纪念日)?|(?<=的)[^的]*[日庆]|^[^的]*[日庆]"
    if found := re.fullmatch(f"(.*?)的?({what})", words, re.DOTALL):
        # The last choice of `what` would swallow a person, so it counts only where the others fail.
        inner = re.fullmatch(f"(.+?)的?({what.rpartition('|')[0]})", words, re.DOTALL)
        return named(*(inner or found).groups())
    return named(words)
