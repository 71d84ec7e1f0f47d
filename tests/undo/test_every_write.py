"""Every function is run against a furnished database. A write must be undone whole, or declare why not."""

import pytest
from sqlalchemy import select

from function_calls.catalog import FEATURES
from function_calls.registry import Registry
from platforms.base import Capabilities
from platforms.messages import Attachment
from storage.tables.base import Base
from tests.standins.model import ModelServer, says

FUNCTIONS = Registry(FEATURES).functions
BILL = (
    "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注\n"
    "2026-03-01 12:00:00,商户消费,街角商店,水,支出,¥12.00,零钱,支付成功,4200001,1,/\n"
    "2026-03-02 08:00:00,商户消费,老王面馆,面,支出,¥25.00,零钱,支付成功,4200002,2,/\n"
)
FURNITURE = (
    *("明天9点提醒我开会", "明天10点提醒我取件", "每天8点提醒我吃药", "每小时提醒我喝水"),
    *("记录：写完方案", "记录：修好了打印机", "午饭25", "打车30", "记账 星巴克 38"),
)
SCRIPTS = {
    "group_admin_remove": ["把@李四 设为管理员", "取消@李四 的管理员"],
    "feature_switch": ["关闭打卡"],
    "clock_excuse_cancel": ["明天请假", "取消明天的请假"],
    "clock_approve": ["开启请假审批", ("li", "明天请假"), "批准1"],
    "clock_reject": ["开启请假审批", ("li", "明天请假"), "驳回1"],
    "clock_request_withdraw": ["开启请假审批", ("li", "明天请假"), "撤回申请"],
    "clock_overtime_cancel": ["今晚加班3小时", "取消今晚的加班"],
    "clock_nudge_stop": ["每天9:10提醒没打卡的人", "关闭催打卡"],
    "clock_shift_remove": ["设置班次 早班 8:00-16:00", "删除班次 早班"],
    "clock_plan_paste": ["设置班次 早班 8:00-16:00", "下周排班\n李四 早 早 早 早 早 休 休"],
    "clock_plan_swap": ["给@李四 排夜班 22:00-6:00", "@王建国 明天休", "@李四 和@王建国 明天换班"],
    "clock_setup": ["设置上班时间 8:30-17:30"],
    "reminder_snooze": ["1分钟后提醒我关火", 2, "10分钟后再提醒"],
    "reminder_done": ["1分钟后提醒我关火，没回就再叫", 2, "收到"],
    "reminder_swap": ["每天晚上8点提醒@李四 @王建国 轮流洗碗", "@李四 和@王建国 换一下"],
    "reminder_update": ["把提醒 1 改到后天下午"],
    "report_submit": ["把日报提交到群里"],
    "calendar_birthday_change": ["我妈生日是农历三月初八", "我妈生日改成提前10天和3天"],
    "calendar_birthday_delete": ["我妈生日是农历三月初八", "删除我妈的生日"],
    "note_change": ["护照放在书房抽屉里", "备忘 1 改成 护照在保险柜里"],
    "note_delete": ["护照放在书房抽屉里", "删除备忘 1"],
    "task_done": ["@李四 周四前交报价单", "任务1完成"],
    "task_reopen": ["@李四 周四前交报价单", "任务1完成", "重新打开任务1"],
    "task_move": ["@李四 周四前交报价单", "任务1延期到下周五"],
    "task_snooze": ["我周五前要交方案", "任务1过两小时再催"],
    "task_hand_over": ["我周五前要交方案", "任务1转给@李四"],
    "task_decline": ["我周五前要交方案", "拒绝任务1"],
    "task_cancel": ["@李四 周四前交报价单", "取消任务1"],
    "name_set": ["我的名字是老王"],
    "chat_model": ["切换模型 spare"],
    "ledger_classify": ["记账 星尘 40", "记账 星尘 50", "把上一笔改成娱乐", "自动分类"],
    "list_change": ["购物清单：牛奶、鸡蛋", "牛奶买了"],
    "list_rename": ["购物清单：牛奶、鸡蛋", "购物清单改名叫周末采购"],
    "list_clear": ["购物清单：牛奶、鸡蛋", "清空购物清单", "确认"],
    "ledger_read": ["记账 水果12 15"],
    "ledger_budget_delete": ["餐饮预算500", "取消餐饮预算"],
    "ledger_recur_change": ["每月5号自动记房租2800", "自动记账1改到每月8号"],
    "ledger_recur_stop": ["每月5号自动记房租2800", "停止房租的自动记账"],
    "ledger_repay": ["@李四 付了300 AA", "我转给@李四 100"],
    "ledger_settle_all": ["火锅300 AA", "AA已结清", "确认"],
    "ledger_project_end": ["开始记三亚游的账", "退出项目"],
    "ledger_rule_forget": ["星巴克归到咖啡", "删除分类规则 星巴克"],
    "ledger_category_remove": ["星巴克归到咖啡", "删除分类 咖啡"],
}
"""For a function whose first example is not enough. The last line calls it, a number waits that many minutes,
and a pair is another member's line."""
WRITES = [name for name, function in FUNCTIONS.items() if function.writes and not function.no_undo]
QUERIES = [name for name, function in FUNCTIONS.items() if not function.writes and function.examples]


@pytest.fixture
def server():
    with ModelServer() as server:
        server.script(says('{"amount": "15"}'))
        yield server


def stored(database):
    """All that a member can come to see. Struck-out rows only hold a number.

    The name of a member who is mentioned is remembered on hearing it, which is no write of a function.
    """
    with database.read() as session:
        return {
            name: [
                {column: value for column, value in row.items() if column != "changed_at"}
                for row in session.execute(select(table).order_by(*table.primary_key)).mappings()
                if not (row.get("hidden") or row.get("state") == "cancelled" or row.get("data", 1) is None)
                and row.get("section") != "called"
            ]
            for name, table in Base.metadata.tables.items()
            if name not in ("inbox", "outbox", "topics", "token_use")
        }


def furnished(bot, name):
    bot.member("li", "李四", group="team")
    bot.member("wang", "王建国", group="team")
    person = bot.member("boss", "王总", group="team")
    person.says("帮助")  # Now the bot knows that they are in the group.
    if FUNCTIONS[name].scope == "private" or name == "report_submit":
        person = bot.member("boss", "王总")
    for text in FURNITURE:
        assert person.says(text).ok, text
    return person


@pytest.mark.parametrize("name", WRITES)
def test_a_write_is_undone_whole(make_bot, server, database, name, tmp_path):
    models = [{"name": model, "base_url": server.base_url, "model": model} for model in ("main", "spare")]
    bot = make_bot(models=models if name in ("chat_model", "ledger_read") else [])
    person, fields = furnished(bot, name), {}
    *steps, last = SCRIPTS.get(name) or FUNCTIONS[name].examples[:1]
    for step in steps:
        if isinstance(step, tuple):
            asker = bot.member(step[0], bot.people[step[0]], group="team")
            asker.says(step[1])
            person = asker if name == "clock_request_withdraw" else person
        else:
            bot.wait(minutes=step) if isinstance(step, int) else person.says(step)
    bot.services.feeds.address = "https://bot.example.com"
    if name == "name_set":
        bot.conversation.platform.capabilities = Capabilities(names=False)
    (bill := tmp_path / "bill.csv").write_text(BILL, encoding="utf-8")
    upload = {"kind": "file", "attachment": Attachment(name=bill.name, ref=str(bill))}
    if name == "ledger_import":
        last, fields = "", upload
    if name == "ledger_unmerge":
        person.says("", **upload)
    before = stored(database)
    reply = person.sends(last, **fields)[-1]
    assert (name, True) in reply.calls, reply.text
    assert stored(database) != before
    undone = person.sends("撤销")[0]  # Undoing a decision sends a second message.
    assert undone.calls == [("undo", True)], undone.text
    assert stored(database) == before


@pytest.mark.parametrize("name", QUERIES)
def test_a_function_without_writes_stores_nothing(bot, database, name):
    person = furnished(bot, name)
    before = stored(database)
    for example in FUNCTIONS[name].examples:
        person.sends(example)
    assert stored(database) == before


def test_what_shows_a_setting_exists():
    assert {function.shown_by for function in FUNCTIONS.values()} <= {"", *FUNCTIONS}
