"""The small words around times, and the parts that they give them."""

from chinese.patterns import lazy_pattern

NUMERAL = r"[\d零一二两三四五六七八九十]"
WEEK = "(?:周|星期|礼拜)"
WEEKDAY = f"{WEEK}[一二三四五六日天1-7]"
_N = f"{NUMERAL}{{1,3}}"
_UNIT = rf"分钟?|秒钟?|小时|钟头|刻钟|个钟|天|{WEEK}|(?<=[个仨俩半])月|年|mins?|h"
LENGTH = rf"(?:[\d.零一二两俩三仨四五六七八九十百半]{{1,7}}个?半? ?(?:{_UNIT})半?){{1,2}}"
_TURN = "[次遍回顿趟轮道]"
_DAYS_OFF = "(?:法定|国定|国家)?(?:节假日|假日|节日|放假|过节|假期|休息日)"

# Looser ways to say what the grammar, or a pattern below, knows in one form.
RESPELLED = [
    (lazy_pattern(pattern), replacement)
    for pattern, replacement in {
        "(?:(?<!提)前一|头一?)个?[晚夜][上里]?|前夜": "前一天晚上",
        "头一?天(?!是)|(?<!提)前一日": "前一天",
        "([今明每当])(?:晚上?|(夜)里?)(?![饭餐])": lambda m: m[1] + ("天夜里" if m[2] else "天晚上"),
        "([今明每])[早晨][上晨]?(?![饭餐])": r"\1天早上",
        "^(?=早中?晚)": "以后",
        "早(中?)晚": lambda m: "早上、中午、晚上" if m[1] else "早上、晚上",
        rf"(?<![提调推改])([早晚]上?{_N})(?=$|[早晚到、和])": r"\1点",
        rf"(?<![周期拜月:点\d./-])({_N})(?=(?:[、到至~-]{_N})+([点号]))(?<!十(?=[一二]))": r"\1\2",
        r"^([每逢]*)(?=一三五|二四六|[一二三四五六]{2,4}(?:$|[早晚上中下])|一到[五六](?![点号]))": r"\1周",
        rf"(?<![每隔\d一二两三四五六七八九十个])(每?隔|每)?({LENGTH})[^\d次前后早晚上下点各]{{0,3}}?[一1](?:{_TURN}|[交换付结缴])": (
            lambda m: (m[1] or "每") + m[2]
        ),
        f"每一个?(?={WEEK}|[月年天])|按(?=[天周月年]重复)": "每",
        f"(每个?(?:{WEEK}|[月年天日]))[^\\d一二三四五六日天周]{{0,2}}[一1](?:{_TURN}|度)": r"\1",
        "天天|日日|每日|见天儿?|[美没]天": "每天",
        "年年": "每年",
        "月月(?![底初末中])": "每月",
        "^隔天|一天隔一天": "每隔一天",
        f"((?:[这本下]+个?)?{WEEK})(?:六{WEEK}?[日天]|末(?:这?两天|都))": r"\1六、\1日",
    }.items()
]

# These are cut out before the grammar looks, for it would take 前一天 for yesterday. The names are kinds of atom.
MARKED = lazy_pattern(
    f"(?P<move>(?:[碰遇赶逢]|如|要是|若).{{0,4}}?(?:{_DAYS_OFF}|周末|非工作日).{{0,5}}?(?:提前|提早|往前|[顺后]延|往后|推|延).*"
    f"|^{_DAYS_OFF}就?(?:提前|顺延)$)"
    rf"|(?P<lead>(?:提前|提早|(?<![一清大])早|(?:开始|开场|出发)?[之以]?(?<!月)前的?)个?{LENGTH}|(?<![每隔]){LENGTH}之?前"
    rf"|提[前早](?![到至])(?:一?会儿?|一?点儿?|一?些|[\d一两三五十]*[几多两三].?(?:{_UNIT})|{_N}$)?|(?<!\d)到点|准时|准点|正点)"
    "|(?P<relative>当天|当日|^那天|(?<![到至数月])(?:第二天|次日))"
    f"|(?P<doses>(?:[一每]个?(?:[天日月年]|{WEEK}))[吃喝用滴测量喂要得]?[2-9二两三四五六七八九]{_TURN})"
    f"|(?P<first>(?:第一|头一?|首|下一?)[次回顿针]|(?<![月年周度的])第一天)"
    f"|(?P<last>最后一[次回顿遍]|(?:结束|截止)(?:日期|时间))"
    "|(?P<same>(?:这个?|那个|同一个?|同样的?|相同|老|原来的?)(?:时候|时间|点儿?)|时间不变)"
)
# These are sought in what the grammar leaves.
UNMARKED = lazy_pattern(
    f"(?P<count>(?:一?共|总共|连续?|最多|还剩|重复)?[^\\d一二两三四五六七八九十第]{{0,2}}?(?P<times>{_N})(?:{_TURN}|[节期]))"
    f"|(?P<off>{_DAYS_OFF}|午休|双休日?|调休|[寒暑]+假)"
    "|(?P<routine>(?:[吃完早午中晚三顿]*[饭餐]|临?睡觉?|[上下]班|[放上]学|起床|起来|晨起|打烊|关门)(?:[之以]?[前后]|的?时候?)?)"
    "|(?P<henceforth>^(?:从今)?(?:以后|今后|往后))"
)

# A piece's shape has a capital for each atom.
LETTERS = {
    "day": "D",
    "range": "G",
    "cycle": "R",
    "step": "S",
    "hour": "C",
    "part": "P",
    "offset": "O",
    "length": "L",
    "lead": "E",
    "first": "F",
    "last": "Z",
    "off": "H",
    "routine": "U",
}
_WHEN = "(?=[DGOPC])[DGO]?的?P?C?"
_AND = "[、和跟与及或 /]"
_LEFT_OUT = f"(?:(?:[DGH]{_AND}?)+|R|(?:[PC][到至~-][PC]|(?:[PC]{_AND}?)+)H?)"
_NO = "(?:不|别|甭|免|除外|跳过|休息|唔使|无需|停)"
ROLES = lazy_pattern(
    f"(?P<except>(?:除了?|除去|跳过|不含|不包括|避开){_LEFT_OUT}(?:[以之]?外)?|{_LEFT_OUT}[^A-Z]{{0,4}}?{_NO}[^A-Z]*)"
    f"|(?P<also>(?:[DGH]{_AND}?)+U?[^A-Z]{{0,2}}(?:也|照常|照样)[^A-Z]*$|(?:包括|含)(?:[DGH]{_AND}?)+)"
    "|(?P<window>从?[PC](?:开始|起)?(?:一?直?到|[至~—-]+)(?:次日|第二天)?[PC](?:之间|为止|结束)?)"
    f"|(?P<start>[从自打]?{_WHEN}[^A-Z到]{{0,3}}?(?:开始算?|算?起(?![床来飞])|F(?![^A-Z]*[DGPC]))|F[^A-Z]{{0,3}}{_WHEN}(?:开始)?"
    f"|[从自打]{_WHEN}|[DG][以之]?后)"
    f"|(?P<end>(?:一?直|截止?|持续)?[到至]{_WHEN}(?:为止|截止|结束|止|[之以]?前)?|Z[^A-Z]{{0,2}}{_WHEN}"
    f"|{_WHEN}[^A-Z]?(?:为止|截止|结束|到期|Z)|[DG][之以]?前)"
    "|(?P<lasting>(?:连|持续|坚持|共|为期|[吃喝用涂擦滴抹敷练做])[^A-Z]{0,3}L)"
    f"|(?P<leads>E(?:{_AND}L)+)"
)
# Words left over beside a time matter if they have one of these. Others are stray verbs and padding.
TELLING = lazy_pattern(
    rf"(?!一[下声直定个般]){NUMERAL}|[天日周月年号每隔逢单双除假节早晚午夜半历末初]|礼拜|星期|[^然]后|.前|学期"
)
# With one of these left over, the times beside it may well be those at which not to ring.
DENYING = lazy_pattern("[不别没甭除]|要是|如果|上一?[次回]")
PADDING = lazy_pattern(
    "(?:[ 、和跟与及的了在是就都也要再还各个那这吧啊呀呢哈哦嘛儿请先只每:!?~.()]|一直|循环|重复|长期|一[下声]|提醒|[叫喊响我]"
    "|左右|大概|分别|时候|到时|[之以]?[前后内]|就行|开始|固定|准|整)*"
)
