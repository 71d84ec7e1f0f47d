"""AA: split bills, repayments and settling up."""

import re

from chinese import NUMBER, fold, parse_amount, parse_number
from function_calls.features.ledger.readings.correcting import entry_number
from function_calls.features.ledger.readings.words import AMOUNT, LONGEST, call_with
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, Utterance
from services.ledger.model import Bill, EntryType, yuan
from services.ledger.parsing import read_bills

rules = Rules()

_AA = r"(?:(?<![a-z])aa(?![a-z])制?|[平均分]摊|平分|均分|一人一半)"
_ALL = "我们|咱们|大家|所有人|全员|全群|群里"
_PAID = "(?:先|已经?)?(?:垫付|支付|付款|付的?钱|买的?单|结的?账|垫|付|出|掏)[了的]?"
_BEFORE = rf"记一?[笔下]|记账|发起|一共|总共|共|花了|一起|{_ALL}|[和跟与由给]|还有|以及|我|的|要|来|按"
_AFTER = r"一共|总共|共计?|花了|用了|消费|一起|一下|[和跟与]|的钱|的|了|来|要|是|我"
_ENTRY = rf"(?:刚[才刚]?记?的?)?(?:(?P<number>第{NUMBER}(?=笔)|#\d{{1,9}})笔?|(?:上|最后|(?P<name>\w{{1,8}}?)??的?[这那])一?笔)账?"


@rules.add
def settled(u: Utterance) -> FunctionCall | None:
    if u.match(
        rf"(?:{_ALL})?(?:{_AA}|账)?的?[账钱]?(?:都|已经?|全部?)*(?:结清|两清|清账)了?|{_AA}(?:都|已经?)*(?:清零|[转还结]完了)"
    ):
        return call("ledger_settle_all")
    return call("ledger_settle") if u.match(_AA) else None


@rules.hears("ledger.settle")
def settle(u: Utterance, heard: Heard) -> FunctionCall:
    return call("ledger_settle")


@rules.add
def repay(u: Utterance) -> FunctionCall | None:
    if len(u.text) > LONGEST or not u.message.chat.is_group or not re.search("[还转给]", u.folded):
        return None
    who, amount = _person_pattern(u), rf" ?(?P<amount>{AMOUNT})? ?"
    payer, done = (
        rf"(?:记账|记一?[笔下])?[ ,:]?(?P<payer>{who})? ?(?:已经?|刚刚?|刚才|今天)?",
        "(?:的?钱)?了?",
    )
    match = (
        u.match(rf"{payer}(?:还钱?|还款|转账?|给)了?给?了? ?(?P<receiver>{who}){amount}{done}")
        or u.match(rf"{payer}[给向] ?(?P<receiver>{who}) ?(?:转账?|还款?)了?{amount}{done}")
        or u.match(rf"{payer}(?:还|转)了?{amount}给 ?(?P<receiver>{who}) ?了?")
        or u.match(rf"(?P<receiver>我)?收到了? ?(?P<payer>{who}) ?(?:[还转]的|的还款|还款){amount}")
    )
    if match is None or (match["amount"] and not parse_amount(match["amount"])):
        return None
    if not match["amount"] and not re.search("了|已", match[0]):
        return None
    return call_with(
        "ledger_repay",
        payer=u.said(match, "payer"),
        receiver=u.said(match, "receiver"),
        amount=match["amount"],
    )


@rules.add
def split(u: Utterance) -> FunctionCall | list[FunctionCall] | None:
    if len(u.text) > LONGEST or u.asks or not re.search(rf"{_AA}|人分", u.folded):
        return None
    if own := u.match(rf"{_ENTRY}[, ]?不(?:用|要|参与|算)?{_AA}了?"):
        return call_with("ledger_split", **_entry(u, own), heads=1)
    rest, person = _Remainder(u), _person_pattern(u)
    payer = rest.take(rf"(?P<who>{person}) ?{_PAID}")
    without_payer = rest.take("不(?:含|算|包括)我")
    count = rest.take(
        rf"(?<![\d.])(?P<n>\d{{1,2}}|[两二三四五六七八九十]) ?(?:个?人(?:分(?!摊))?|个(?= ?{_AA})|(?<=们.)个)|(?:[我咱]们?)[俩仨]"
    )
    heads = count and (parse_number(count["n"]) if count["n"] else "俩仨".index(count[0][-1]) + 2)
    mark = rest.take(rf"{_AA}(?:一下)?")
    heads = 2 if mark and "一半" in mark[0] else heads
    everyone = rest.take(_ALL)
    who = []
    while named := rest.take(rf"(?!我){person}"):
        who.append(u.said(named))
    # A name that nobody has is asked about, and must not turn the bill into the whole group's.
    stranger = rf"[和跟与](?!我)(?P<name>[^\W\d]{{1,8}}?)(?:一起)?(?= {{{len(mark[0])}}})" if mark else None
    if stranger and (named := rest.take(stranger)):
        who += re.split("[和跟与]", u.said(named, "name"))
    if who and re.search(r"我(?!们)", rest.text):
        who.append("我")
    sharing = {"who": [*who, "大家"] if everyone and not who else who, "heads": heads}
    if not payer and (pointer := re.fullmatch(_ENTRY, rest.text.strip(" ,和跟与把我"))):
        return call_with("ledger_split", **_entry(u, pointer), **sharing)
    times = rest.take_times()
    bills = read_bills(" ".join(rest.words()), u.now, u.workdays).bills
    if (
        len(times) > 1
        or re.search("每人|人均(?![摊分])|各|电池|怎么|多少", u.folded)
        or not all(map(_can_be_split, bills))
    ):
        return None
    if not (u.message.chat.is_group or (heads and not payer)):
        return None
    # 我和李四 after another payer's name lists everyone who shares.
    listed_in_full = without_payer or (payer and payer["who"] != "我" and "我" in who and len(who) > 1)
    return [
        call_with(
            "ledger_split",
            amount=str(yuan(bill.fen)),
            summary=bill.summary,
            date=times[0] if times else None,
            payer=payer and u.said(payer, "who"),
            with_payer=False if listed_in_full else None,
            **sharing,
        )
        for bill in bills
    ]


def _can_be_split(bill: Bill) -> bool:
    is_a_name = len(bill.summary) <= 12 and not re.search(
        "什么|哪|提醒|[叫喊]我|闹钟|[不没别]|如果|要是|应该|可以|大概", bill.summary
    )
    return bool(bill.fen) and bill.type is EntryType.EXPENSE and is_a_name


def _entry(u: Utterance, pointer: re.Match[str]) -> dict[str, int | str | None]:
    return {"number": pointer["number"] and entry_number(u, pointer["number"]), "keyword": pointer["name"]}


def _person_pattern(u: Utterance) -> str:
    """It matches 我, a mention, or the name of a member of the group."""
    names = sorted(u.known_names() if u.message.chat.is_group else (), key=len, reverse=True)
    said = [
        re.escape(fold(name)) for name in names if len(name) > 1 and not name.isdigit() and name in u.text
    ]
    return "(?:" + "|".join([MENTION, *said, "我(?!们)"]) + ")"


class _Remainder:
    """A request from which known words are struck out, to see what is left."""

    def __init__(self, u: Utterance) -> None:
        self._u = u
        self.text = " " * u.start + u.folded[u.start : u.end]

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(pattern, self.text):
            self.strike(*match.span())
        return match

    def strike(self, start: int, end: int) -> None:
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def take_times(self) -> list[str]:
        whole = [t for t in self._u.times if self.text[slice(*t.span)] == self._u.folded[slice(*t.span)]]
        found = []
        for start, end in (time.span for time in whole):
            self.strike(start, end)
            found.append(self._u.text[start:end])
        return found

    def words(self) -> list[str]:
        """What is left, in the member's spelling, less the idle words at either end of each piece."""
        pattern = re.compile(rf"(?:{_BEFORE})*+(.*?)(?:{_AFTER})*+")
        pieces = (
            pattern.fullmatch(self.text, *run.span()) for run in re.finditer(r"[^\s,?:、。!]+", self.text)
        )
        return [self._u.text[slice(*piece.span(1))] for piece in pieces if piece and piece[1]]
