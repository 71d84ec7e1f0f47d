"""批准 and 驳回, and which requests they mean."""

import re
from collections.abc import Sequence
from typing import Any

from chinese import TimeExpression, fold, parse_number
from chinese.patterns import lazy_pattern
from function_calls.features.clock.handlers.approval.deciding import MOST_AT_ONCE
from function_calls.features.clock.handlers.approval.requests import APPROVAL_TOPIC
from function_calls.features.clock.readings.words import LEAVE_KIND, if_said, is_about
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.spans import MENTION_MARK
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person

rules = Rules()

# These stand in for a member's name, a day and a reason, so that their words are not read as any other.
_WHO, _DAY, _REASON = "\ue010", "\ue011", "\ue012"
_NUMBER = r"(?:\d{1,6}|(?<=第)[一二三四五六七八九十]+|[一二三四五六七八九十]+(?=号))"
_NUMBERS = lazy_pattern(
    rf"(?<![\d.])({_NUMBER})(?:号?[到至~-]({_NUMBER}))?(?![\d.]|个?(?:小时|分钟|钟|天|次|人))"
)
_COUNT = lazy_pattern(r"(?<![第\d])\d+[条个](?=[都全])")
_MATTERS = {"make_up": "补卡|卡", "overtime": "加班", "field": "外勤", "trip": "出差", "leave": "假|调休"}
_A_MATTER = "(?:.?假|[请休]|补?卡|加班|调休|出差|外勤)"
_ALL = "全部|全都|所有|一律|统统|一起|一块|一键|剩下|其余|都|全"
_TARGET = (
    rf"(?>{_WHO}++|{_DAY}++|[第#]?{_NUMBER}(?:[到至~-]\d+)?[号条个]?|{_ALL}|申请|这[条个]|{LEAVE_KIND}"
    r"|补卡|加班|外勤|出差|请?假|[的和跟、, ])"
)
_PLAIN = "批准|驳回"
_NO = "驳回|不予?批准?|不同意|不通过|不准假?|拒绝|不行"
_YES = "批准|同意|通过|准假|[批准]了|批|可以|行"
_DECISION = lazy_pattern(
    rf"(?P<before>{_TARGET}{{0,60}}?)(?:(?P<no>{_NO})|{_YES})了?(?P<after>{_TARGET}{{0,60}})"
    r"(?:(?:(?<=[, ])|[:。;])(?:(?:理由|原因)[是:]?|因为)? ?(?P<reason>.+))?"
)
_DENIAL = lazy_pattern(
    "[驳拒否毙]|[退打]回|退[了给掉]|回绝|不答应|过不了|批不下|reject|[不别唔没][予能要法]?(?:给.{0,6})?(?:批(?![评发量])|准|同意|通?过|行|认|算)|批不了|不能?[给放](?:假|人|[,了]|$)"
)
_ASSENT = lazy_pattern("(?<![不别唔没予能给要法])(?:批[准了]|准[了假]|同意|通过)")
_IDLE = lazy_pattern(
    rf"{_TARGET}|{_NO}|{_YES}|{_REASON}|审[批核]|可以|没问题|确认|刚才|上面|ok|[\W行好嗯吧了啊呀哈嘞的我你他她给把这那个条就先也准批过不能驳拒]"
)
_EXCEPT = "除了|除外|[以之]外|除.{1,10}外"
_QUOTED = lazy_pattern(r"申请 (\d{1,6})：")
_LONGEST = 200


@rules.add
def switch(u: Utterance) -> FunctionCall | None:
    what = "(?:请假|补卡|加班|考勤|[和、])*审批(?:功能)?"
    on, off = "开启|打开|启用|开通", "关闭|关掉|停用|关了"
    if u.match(f"(?:{on}){what}|把?{what}(?:{on})|(?:以后)?请假(?:都?要|需要)(?:审批|批准)"):
        return call("clock_approval_switch", on=True)
    is_off = u.match(
        f"(?:{off}){what}|取消请假审批|把?{what}(?:{off})|(?:以后)?请假不(?:用|需要)(?:审批|批准)了?"
    )
    return call("clock_approval_switch", on=False) if is_off else None


@rules.add
def plain_request(u: Utterance) -> FunctionCall | None:
    if u.match("(?:查看?)?(?:待审批|待批|审批列表)(?:列表|的?申请)?"):
        return call("clock_requests")
    if u.match("(?:查看?)?我的(?:申请|审批)"):
        return call("clock_requests", who=["我"])
    if u.match(r"(?:撤回|撤销|取消)(?:我的|全部|所有)?(?:\d+号)?(?:请假|补卡|加班|外勤|出差)?申请 ?\d*"):
        return call("clock_request_withdraw", **_picks(u, _masked(u), 0, len(u.text)))
    return None


@rules.overheard(after_the_bot_spoke)
def all_but(u: Utterance) -> FunctionCall | None:
    """除了张三都批准. If the exception cannot be read, it lists what waits, so that no clause is acted on alone."""
    if len(u.text) > _LONGEST or not re.search(_EXCEPT, u.folded) or not re.search(f"{_NO}|{_YES}", u.folded):
        return None
    masked = _masked(u)
    but = rf"(?P<but>(?:{_WHO}++|第?{_NUMBER}[号条]?|申请|[的和跟、 ])++)"
    rest = f"(?:其[他它余]的?|剩下的?|别的)?(?:全部|全?都|全)(?:(?P<no>{_NO})|{_YES})了?"
    for pattern in (f"除了?{but}[以之]?外?,? ?{rest}", f"{rest},? ?除了{but}", f"{rest},? ?{but}除外"):
        if match := re.compile(pattern).fullmatch(masked, u.start, u.end):
            left_out = {
                "but_numbers": _numbers(match["but"]),
                "but_who": _names(u, masked, *match.span("but")),
            }
            if any(left_out.values()):
                name = "clock_reject" if match["no"] else "clock_approve"
                return call(name, all=True, **left_out, among=_quoted(u))
    is_meant = u.message.to_bot and re.search(f"(?:{_ALL})给?(?:{_PLAIN}|不?批[了吧,])", masked)
    return call("clock_requests") if is_meant else None


@rules.overheard(after_the_bot_spoke)
def plain_decision(u: Utterance) -> Reading | None:
    """One decision with its reason, or several, as in 批准3，驳回4 人手不够."""
    if len(u.text) > _LONGEST or u.asks or "?" in u.folded or not re.search(f"{_NO}|{_YES}", u.folded):
        return None
    masked, calls, start = _masked(u), [], u.start
    for comma in re.finditer("[,;。\n]", masked[: u.end]):
        first = _DECISION.fullmatch(masked, start, comma.start()) if comma.start() > start else None
        rest = _DECISION.fullmatch(masked, comma.end(), u.end)
        if first and rest and _picks_of(u, masked, first) and _picks_of(u, masked, rest):
            calls.append(_decision(u, masked, first))
            start = comma.end()
    if (last := _DECISION.fullmatch(masked, start, u.end)) is None:
        return None
    calls.append(_decision(u, masked, last))
    quoted, said = _quoted(u), calls[-1].arguments
    is_named = bool(said.keys() & {"numbers", "who", "among"})
    is_plain = (
        re.search(f"{_PLAIN}|准假", masked) or "matter" in said or (is_named and u.topic(APPROVAL_TOPIC))
    )
    # A bare 同意 is a decision only as the answer to a request, and to the bot.
    is_answer = u.message.to_bot and u.latest_topic(APPROVAL_TOPIC) and not u.question
    if not (quoted or is_plain or is_answer) or (is_for_a_person(u) and not u.message.quote):
        return None
    # 行 and 不行 answer many things, so they need a request that is quoted, or named to the bot.
    is_everyday = re.search("行|可以", masked[u.start : last.start("after")])
    if is_everyday and (not (quoted or (is_named and is_answer)) or (last["reason"] and not last["no"])):
        return None
    reason = said.get("reason", "")
    # With nobody named, a reason may be a name that is not known, or say who is left out.
    may_name = len(reason) <= 3 or not last["no"] or re.search(f"[{_WHO}\\d]", last["reason"])
    # In 全部批准，张三的不批, the rest is what the other decisions leave.
    calls.sort(key=lambda decision: "all" in decision.arguments)
    return Reading(
        calls,
        lambda: _gist(calls[-1]),
        is_grounded=bool(quoted),
        is_guess=bool(reason and not is_named and may_name),
    )


@rules.hears("approval.approve", "approval.reject")
def decide(u: Utterance, heard: Heard) -> Reading | None:
    masked = _masked(u, heard)
    rejects = heard.intent == "approval.reject"
    if not is_about(u, "[批准驳拒否过认行]|同意|[退打]回", heard) or re.search(_EXCEPT, u.folded):
        return None
    # Two decisions in one breath are read as two requests.
    if bool(_DENIAL.search(masked.replace("没问题", ""))) != rejects or (rejects and _ASSENT.search(masked)):
        return None
    picks = _picks(u, masked, 0, len(masked))
    reason = if_said("reason", ["，".join(heard.words("c"))])
    decision = call("clock_reject" if rejects else "clock_approve", **picks, **reason)
    # With nobody named, words that were not read may be a name.
    is_clear = bool(picks.keys() & {"numbers", "who", "among"}) or not _IDLE.sub("", masked[u.start : u.end])
    return Reading(
        [decision],
        lambda: _gist(decision),
        heard.parts,
        is_grounded=bool(_quoted(u) or u.latest_topic(APPROVAL_TOPIC)),
        is_guess=not is_clear
        or bool(re.search("想想|考虑|再说", u.folded) and not rejects)
        or bool(re.search("先[放等别不]|等[等一下]|缓|再[说看想]", u.folded) and "all" in picks),
    )


@rules.hears("approval.list")
def show(u: Utterance, heard: Heard) -> FunctionCall | None:
    if not is_about(u, "[批审准]|申请|假|补卡|同意", heard):
        return None
    is_own = re.search(
        "(?<![要等待给帮发])[我俺](?:的|个|那|[请交提]|有几|[^,]{0,4}的)|批我", u.folded[u.start :]
    )
    asks_result = (
        re.search("(?:[批准过审]了|批下来|通过|同意了)[没吗么]|批没批", u.folded) and "都" not in u.folded
    )
    who = _names(u, _masked(u, heard), 0, len(u.text)) or (["我"] if is_own or asks_result else [])
    return call("clock_requests", **({"who": who} if who else {}))


@rules.hears("approval.withdraw")
def withdraw(u: Utterance, heard: Heard) -> Reading | None:
    if not is_about(u, "申请|批|假条"):
        return None
    withdrawal = call("clock_request_withdraw", **_picks(u, _masked(u), 0, len(u.text)))
    return Reading([withdrawal], lambda: "撤回申请")


def _decision(u: Utterance, masked: str, match: re.Match[str]) -> FunctionCall:
    name = "clock_reject" if match["no"] else "clock_approve"
    return call(name, **_picks_of(u, masked, match), **if_said("reason", [u.said(match, "reason")]))


def _gist(decision: FunctionCall) -> str:
    said = decision.arguments
    numbers = "、".join(map(str, said.get("numbers", ())))
    whose = f"{'、'.join(said['who'])}的" if "who" in said else "在等的"
    which = f"申请 {numbers} " if numbers else f"{whose}{'全部' if said.get('all') else ''}申请"
    return ("驳回" if decision.name == "clock_reject" else "批准") + which


def _picks_of(u: Utterance, masked: str, match: re.Match[str]) -> dict[str, Any]:
    return _picks(u, masked, match.start(), match.end("after"))


def _picks(u: Utterance, masked: str, start: int, end: int) -> dict[str, Any]:
    words = masked[start:end]
    matters = [matter for matter, pattern in _MATTERS.items() if re.search(pattern, words)]
    numbers, who = _numbers(_COUNT.sub("", words)), _names(u, masked, start, end)
    days = [u.text[slice(*day.span())] for day in re.compile(f"{_DAY}+").finditer(masked, start, end)]
    quote, among = u.message.quote, [] if numbers else _quoted(u)
    if quote and not quote.from_bot and quote.author_name and not (who or numbers):
        who = [quote.author_name]
    picks = {
        "numbers": numbers,
        "who": who,
        "among": among,
        "matter": matters[0] if len(matters) == 1 else None,
        "date": days[0] if len(days) == 1 else None,
        # In 张三和李四都批, 都 is the two of them.
        "all": bool(re.search(_ALL, words)) and len(who) < 2,
        "or_day": len(numbers) == 1 and bool(re.search(f"号{_WHO}*+[的那这个张条]{{0,3}}{_A_MATTER}", words)),
    }
    return {name: value for name, value in picks.items() if value}


def _numbers(words: str) -> list[int]:
    numbers: list[int] = []
    for match in _NUMBERS.finditer(words):
        first, last = (int(parse_number(number) or 0) for number in (match[1], match[2] or match[1]))
        numbers += range(first, min(last, first + MOST_AT_ONCE) + 1) if first <= last else (first, last)
    return numbers


def _names(u: Utterance, masked: str, start: int, end: int) -> list[str]:
    """Names that touch are told apart by the @ or by the names that are known."""
    runs = (u.text[slice(*run.span())] for run in re.compile(f"{_WHO}+").finditer(masked, start, end))
    known = [*(f"@{mention.name}" for mention, _ in u.mentions), *u.known_names()]
    pattern = "|".join(map(re.escape, sorted(filter(None, known), key=len, reverse=True))) or "$^"
    names: list[str] = []
    for run in runs:
        names += [run] if re.sub(pattern, "", run).strip() else re.findall(pattern, run)
    return names


def _quoted(u: Utterance) -> list[int]:
    quote = u.message.quote
    found = _QUOTED.findall(quote.text) if quote and quote.from_bot else []
    return list(dict.fromkeys(map(int, found)))[:MOST_AT_ONCE]


def _dates_a_matter(u: Utterance, time: TimeExpression) -> bool:
    """13号那天 is a day, and so is that of 李四13号的假, where the name already says which request."""
    before, after = u.folded[: time.span[0]].rstrip("的 "), u.folded[time.span[1] :]
    is_named = before.endswith((MENTION_MARK, *(fold(name) for name in u.known_names() if name)))
    matter = f"[的那这个张条天]{{0,3}}{_A_MATTER}"
    return time.text.endswith("号") and bool(
        re.match(f"[那当]天|{matter}" if is_named else "[那当]天", after)
    )


def _masked(u: Utterance, heard: Heard | None = None) -> str:
    """`folded`, with a mark for each character of a name, a day or a reason. A bare 3号 is a request's number."""
    spans: list[tuple[str, Sequence[int]]] = [
        (_DAY, time.span)
        for time in u.times
        if not re.fullmatch(r"[\d一二三四五六七八九十号到至~和、,. -]+", fold(time.text))
        or _dates_a_matter(u, time)
    ]
    spans += [(_WHO, (part.start, part.end)) for part in (heard.tagged("p") if heard else ())]
    spans += [(_WHO, span) for _, span in u.mentions if span]
    for name in (fold(name) for name in u.known_names() if len(name) > 1 and not name.isdigit()):
        if not re.search(f"{_NO}|{_YES}|申请", name):
            spans += [(_WHO, match.span()) for match in re.finditer(f"@?{re.escape(name)}", u.folded)]
    spans += [(_REASON, (part.start, part.end)) for part in (heard.tagged("c") if heard else ())]
    masked = list(u.folded)
    for mark, (start, end) in spans:
        masked[start:end] = mark * (end - start)
    return "".join(masked)
