"""Kinds of group, and the answers that set one up."""

from function_calls.features.group.readings.words import BECOMES, HERE, ON
from function_calls.setting_up import SETUP, Step, agrees
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person

rules = Rules()

_KINDS = {
    "work": "工作|公司|办公室?|团队|同事|单位|部门|项目组?|上班",
    "shop": r"(?:开\w{0,4}|[小门网饭]|奶茶|便利|理发|水果|咖啡|火锅|服装|[花药书])?店[铺里面]?|商[铺家]|超市|餐[厅馆]|饭馆|做?生意",
    "family": "家庭|一?家里?人|家族|家里|亲戚",
    "other": "其[他它]|普通|别的|都不是|朋友|同学|班级|家长|邻居|业主|兴趣|闲?聊天?",
}
"""In the order of the question's lines."""
_SKIP = (
    "(?:这[个项条]?)?(?:暂时|暂|先|就)*(?:跳过|略过|过|下一[个项步条]|skip|no|否|没有|不知道|不一定|不固定|没想好|随便|默认"
    "|(?:保持)?不变|(?:以后|回头|待会儿?)再[说设]|不(?:用|需?要|必)?(?:[设开发催]|设置|审批|批)?)(?:这[个项条])?了?"
)
_STOP = "(?:不用?了?,?)?算了|(?:先|就)+(?:这样|到这[里儿]?)|(?:[后剩][面下]的?)?(?:都|全部?)(?:跳过|不[用设要]了?)|取消|退出|结束"


@rules.add
def kind(u: Utterance) -> FunctionCall | None:
    for name, words in _KINDS.items():
        if u.match(rf"[把将]?{HERE}(?![为是]){BECOMES} ?(?:{words})(?:群|群?模式)") or u.match(
            rf"(?:设置|{ON}) ?(?:{words})群(?:模式)?"
        ):
            return call("group_kind", kind=name)
    return None


@rules.overheard(after_the_bot_spoke)
def answer(u: Utterance) -> Reading | None:
    """Anything else is read as it would be with no question open, and ends the questions."""
    if (question := u.question) is None or question.expects != SETUP or is_for_a_person(u):
        return None
    steps = question.about.split()
    if u.match(_STOP):
        calls = [call("group_setup")]
    elif u.match(_SKIP):
        calls = [call("group_setup", steps=steps[1:])]
    elif steps:
        setting = u.catalog.answer(steps[0], u)
        calls = [setting, call("group_setup", steps=steps, answered=True)] if setting else []
    else:
        calls = _kind_answer(u)
    return Reading(calls, is_grounded=True)


def _kind_answer(u: Utterance) -> list[FunctionCall]:
    for number, (name, words) in enumerate(_KINDS.items(), 1):
        numbered = f"选?第?[{number}{'一二三四'[number - 1]}][个种项]?"
        named = f"(?:这个?|这里|本群|[我咱]们?|就|算|是|一?[个家]|的)*(?:(?:{words})的?){{1,2}}(?:员工|工作|用)?的?群?"
        if u.match(f"{numbered}|(?:{numbered}[ .、,]*)?{named}"):
            return [call("group_kind", kind=name)]
    return []


def _welcome(u: Utterance) -> FunctionCall | None:
    if u.folded.startswith("欢迎") and not u.folded.startswith(("欢迎语", "欢迎词")) and u.message.to_bot:
        return call("welcome_set", text=u.text)
    return call("welcome_set") if agrees(u) else None


STEPS = (
    Step("welcome", "welcome_set", "有人进群时要我欢迎吗？回复「要」，或以「欢迎」开头写一句", _welcome),
)
