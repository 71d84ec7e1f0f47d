"""Whether money came in or went out, seen from the speaker's side."""

import re

from services.ledger.model import EntryType
from services.ledger.parsing.words import EARNINGS, PAYING, RECEIVING

_IN, _OUT = EntryType.INCOME, EntryType.EXPENSE
_NEAR = "[^,。;我]"
_KIN = "爸|妈|爹|娘|爷|奶奶|姥|外[公婆]|舅|叔|姑|姨|伯|哥|姐|老公|老婆|父母|家里|长辈|亲戚"
_PAYERS = f"{_KIN}|公司|单位|老板|领导|客户|甲方|学校|平台|政府|租客|房客|朋友|同事|同学|室友|别人|对方|他|她|[小老][张王李刘陈赵]"
_MINE = "(?!们?的?(?:爸|妈|爹|爷|奶奶|姥|外[公婆甥]|舅|叔|姑|姨|哥|姐|弟|妹|老[公婆]|儿|女|男|孩|侄|朋友|同[事学]|室友|家|自己))"

# The first that fits decides, so the plainest statements come first.
_CUES = [
    (re.compile(pattern), direction)
    for pattern, direction in (
        (r"(?:^|[ ,:])支出|支出(?:[ ,:(]|人民币|$|#)", _OUT),
        (r"(?:^|[ ,:])收入|收入(?:[ ,:(]|人民币|$|#)", _IN),
        (r"(?:花了|花费|花掉|用了|付了|交了|扣了|亏了|亏损|输了|罚了|被扣|被罚|被骗)我? ?#(?!.*(?:退|报销了))", _OUT),
        (r"(?:赚了?|挣了?|得了?|收到了?|到账了?|入账|退[了回款]|退给我|卖了|赢了?|报销了|返现?了?)我? ?#", _IN),
        (rf"(?:[找向跟问管从]我借|借走|收了?我|扣了?我|[罚坑骗]了?我|花了我|我{_NEAR}{{0,2}}(?:赔|退|还|借|转|发)给){_MINE}", _OUT),
        (rf"(?:给|还|转|借|赔|退|付|补|奖励?|送|发)了?我{_MINE}(?!的?{_NEAR}{{0,4}}(?:买|充|交))", _IN),
        (rf"[找向跟问管从]{_NEAR}{{1,6}}[借要]|借[到来入]|(?:[转打发汇寄还]过?|[要收拿追还]回)来|[要收追]回", _IN),
        (rf"(?:{_PAYERS}){_NEAR}{{0,3}}[给发转打包还付赔]的|收到(?!.{{0,6}}(?:罚单|账单))|抢[到了]?{_NEAR}{{0,4}}红包|红包[抢收领]", _IN),
        (rf"给(?!了?#|的){_NEAR}{{1,8}}#|给{_NEAR}{{1,8}}[发转包买付交打]|[退赔还借转发付]给", _OUT),
        (r"退[款税费货票回还了]|退.?押金|返[现利还]|报销(?!不)|理赔", _IN),
        (rf"^(?:[^我,给帮替请和跟陪带为]{{0,3}})(?:{_PAYERS})[^我,]{{0,2}}?(?:给|转|还|发|打款|赔|包了|结了|结算|付.{{0,2}}[款资])", _IN),
        (r"^[^我,#]{2,4}还(?:钱|了?#|了?[欠借]款)(?<!卡还了#)(?<![呗条贷]还了#)", _IN),
        (r"(?:付|支付|还|交|缴|扣)[^,#]{0,5}(?:利息|工资|佣金|税|赔偿|工钱)|(?:贷款?|卡)利息|违约|(?:员工|工人|阿姨|保姆)的?工[资钱]|亏|赔了", _OUT),
        (r"(?:工资|奖金|压岁钱|年终奖)[^,#]{0,2}买|收[费银]|收纳|收音|收藏|[得领]了[^#]{0,4}(?:病|感冒|证)", _OUT),
        (rf"{EARNINGS}|{RECEIVING}|租金收|出租房|租出|公司发|彩票中", _IN),
        (rf"{PAYING}|转出|发.{{0,3}}红包", _OUT),
    )
]


def direction_of(words: str) -> EntryType | None:
    """`words` is folded, with `#` in place of the amount. None if nothing in it tells."""
    return next((direction for cue, direction in _CUES if cue.search(words)), None)
