"""The vocabulary of work talk, and the values that several requests share."""

import re

from chinese import Prefer, parse_time
from function_calls.arguments import Days, days_of
from function_calls.spec import FunctionCall, call
from function_calls.understanding.references import resolve
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LOOK
from services.reminders import REMINDER_TOPIC, Reminder
from services.reports import Kind

DAY = (
    r"(?:[今明昨前后次][天日]|[今昨明][晚早]|大[前后]天|(?:[本这上下]个?)?(?:周|星期|礼拜)[一二三四五六日天]"
    r"|[本这上下]个?(?:周|星期|礼拜|月)|(?:\d{4}年)?\d{1,2}月\d{1,2}[日号]?|\d{1,2}号"
    r"|(?:\d{4}[-./])?\d{1,2}[-./]\d{1,2})"
)
_THINGS = "(?:的?(?:工作|情况|事项|事情|内容|任务|项|事)){0,2}"
_TROUBLE = "(?:问题|困难|风险|阻塞|阻碍|卡点|障碍|难点)"
_HELP = "(?:[需待]要?的?|所需)(?:协调|帮助|支持|协助|解决)"
UNFINISHED = f"(?:[未待没]完成|进行中){_THINGS}"
LABELS = {
    Kind.PLAN: rf"(?:(?:下一?步|后续|接下来|下阶段)的?)?(?:工作)?(?:计划|安排|待办|打算|要做|目标)(?:完成|做)?{_THINGS}"
    rf"|下一?步|接下来|to ?do|plans?|next|tomorrow|{UNFINISHED}",
    Kind.PROBLEM: rf"(?:(?:遇到|碰到|存在|当前|遗留)了?的?一?个?)?{_TROUBLE}点?(?:[与和及/、]?(?:{_TROUBLE}|建议|反馈|求助|{_HELP}))?"
    rf"|{_HELP}(?:[与和及/、](?:帮助|支持))?(?:的?问题)?{_THINGS}|blockers?|issues?|problems?",
    Kind.DONE: rf"(?:主要)?(?:工作)?(?:(?:已经?)?完成了?|进展|进度|总结|小结|成果|[做干]了(?:什么)?|已做){_THINGS}"
    r"|(?:主要)?工作(?:内容|情况)?|done|today",
}

WORK = (
    "bug|api|接口|需求|文档|方案|客户|合同|项目|代码|模块|功能|页面|[录页情首]页|测试|联调|上线|发版|提测|版本|评审|[例周晨]会|会议(?!室)|[个开]会|出差"
    "|报表|报价|标书|ppt|数据|系统|环境|服务|部署|设计|原型|工单|订单|供应商|脚本|用例|导[出入]|登录|支付|性能|候选人|预算|文案|重构"
    "|报告|材料|资料|调研|分析|[前后][端台]|改版|迁移|开发|优化|架构|组件|配置|缺陷|故障|乱码|审[核批计]|验收|培训|招聘|面试|绩效"
    "|对账|[回付]款|发票|报[销税]|盘点|库存|采购|[发出]货|投标|推[文广]|海报|稿|策划|运营|用户|产品|流程|图纸|巡检|排期|值班|课件|教案"
)
"""Words that mark a sentence as being about work, where its form alone does not."""
REMINDING = r"提醒(?:一?下)? ?(?:我|大家|@)|[叫喊]醒?我|闹[钟铃]"
QUESTION = r"[吗么呢?]\W*$|^(?:请问|如何|怎[么样]|为什么|为啥|什么|谁|你|几[点号])|去哪|帮我|告诉我"
_NEAR_ENOUGH = 0.5


def call_with(name: str, **arguments: object) -> FunctionCall:
    """Empty arguments are left to their defaults."""
    return call(name, **{key: value for key, value in arguments.items() if value})


def days_named(u: Utterance, words: str, prefer: Prefer) -> Days | None:
    value = parse_time(words, u.now, prefer, workdays=u.workdays)
    return days_of(value) if value else None


def group_named(u: Utterance) -> str:
    """Its name runs back from 群 to a preposition or a verb."""
    end = u.folded.rfind("群") + 1
    name = re.split(f"[到给至在往把 ,]|{LOOK}|[报我]发|汇总|生成", u.folded[u.start : end])[-1]
    return "" if name in ("全群", "本群") else u.text[end - len(name) : end]


def may_be_a_reminder(u: Utterance, words: str) -> bool:
    """One was last talked of, or the member has one about this."""
    reminders = [item for item in u.items() if item.is_current and isinstance(item.thing, Reminder)]
    return bool(u.latest_topic(REMINDER_TOPIC)) or resolve(words, reminders)[1] >= _NEAR_ENOUGH
