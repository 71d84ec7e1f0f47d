"""跳过一次, 暂停三天 and 恢复提醒 3."""

from chinese import NUMBER, parse_number, whole_minutes
from function_calls.features.reminders.readings.changing import WHICH, update
from function_calls.features.reminders.readings.repeating import DAYS
from function_calls.spec import FunctionCall
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance

rules = Rules()

_ACTIONS = {
    "skip": "(?:跳过|略过)(?:一次|下一?次|这一?次|本次)?",
    "pause": "暂停(?:一下)?|停一下|(?<=[先都])停了|暂时(?:停掉|关掉|关闭|停止)",
    "resume": "恢复(?:一下)?|继续|重新(?:开启|打开|启用)",
}
_STOP = "先?(?:暂停|停掉?|跳过)"
_MINUTES_A_DAY = 1440


@rules.overheard(after_the_bot_spoke)
def pause_for_a_while(u: Utterance) -> list[FunctionCall]:
    match = u.match(rf"{WHICH}{_STOP}个?(?P<days>{DAYS})") or u.match(
        rf"{_STOP}(?P<which>[^,]{{1,30}}?)[, ]*(?P<days>{DAYS})"
    )
    if match and (days := (whole_minutes(match["days"]) or 0) // _MINUTES_A_DAY):
        return update(u, match, evident="暂停" in match[0], action="pause", days=days)
    if match := u.match(rf"{WHICH}{_STOP}(?:到|,?(?=.*恢复))(?P<time>{TIME})(?:再?恢复)?"):
        return update(u, match, evident="暂停" in match[0], action="pause", until=u.said(match, "time"))
    match = u.match(rf"{WHICH}先?跳过(?P<times>{NUMBER})次")
    return update(u, match, action="skip", times=parse_number(match["times"])) if match else []


@rules.overheard(after_the_bot_spoke)
def act(u: Utterance) -> list[FunctionCall]:
    for action, verb in _ACTIONS.items():
        match = u.match(rf"(?:算了,?)?(?:还是|先)?(?:{verb})(?P<which>.{{0,40}}?)(?:一次)?") or u.match(
            rf"{WHICH}(?:下一?次|这一?次)?先?(?:{verb})"
        )
        # People say 继续 to each other all day.
        if match and (u.message.to_bot or match[0] != "继续"):
            return update(u, match, action=action)
    return []
