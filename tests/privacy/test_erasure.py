from importlib import import_module

import pytest
from pydantic import RootModel
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

import runtime.daemon  # noqa: F401  (Its chores declare preferences.)
from platforms.messages import Attachment
from services.attendance import REST, Stretch
from services.erasure import rows, traces
from services.preferences import Preference
from services.records import Records
from storage import pruning
from storage.identity import Chat
from storage.tables.base import Base
from storage.tables.chats import TokenUseRow
from storage.tables.reports import FragmentRow

ERASED_TABLES = {
    *("attendance_log", "attendance_presence", "attendance_stretches", "attendance_terms"),
    *("attendance_days", "attendance_members", "chat_lines", "fragments", "inbox", "ledger_batches"),
    *(
        "ledger_entries",
        "marks",
        "nags",
        "outbox",
        "preferences",
        "records",
        "reminders",
        "token_use",
        "topics",
    ),
}
ERASED_WITH_THEIR_OWNER = {
    *("aliases", "attendance", "budgets", "categories", "features", "history", "home", "quiet", "voice"),
    *("called", "calendar_feed", "knock", "ledger_projects", "name", "refusals", "weather"),
}
STRUCK_OUT = {"aliases", "refusals", "roasts"}
KEPT = {"admins", "group_admins", "roast_wish"}
IMPERSONAL = {
    *("approval", "approval_chased"),
    *("stuck", "backups", "calendar", "chatlog", "greeted", "pulse", "seen", "switch", "welcome"),
    *("clock_mark", "heard", "title"),
}
BILL = (
    "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注\n"
    "2026-03-01 12:00:00,商户消费,{0}商店,{0},支出,¥12.00,零钱,支付成功,4200001,1,/\n"
)


def dump(database):
    with database.read() as session:
        return {
            name: [repr(tuple(row)) for row in session.execute(select(table))]
            for name, table in Base.metadata.tables.items()
        }


def holding(database, word):
    found = {name: [row for row in lines if word in row] for name, lines in dump(database).items()}
    return {name: lines for name, lines in found.items() if lines}


def do(person, *sentences):
    for sentence in sentences:
        reply = person.says(sentence)
        assert reply.ok, (sentence, reply.text)
    return reply


def erase(person):
    assert "不能恢复" in person.says("删除我的数据").text
    heard = person.sends("确认")
    assert any("你的数据已删除" in said.text for said in heard), heard
    return heard


def seed(bot, person, word, folder):
    private = bot.member(person.id, person.name)
    do(
        person,
        f"明天9点提醒我买{word}",
        f"1分钟后提醒我吃{word}，没回就再叫",
        "上班打卡",
        f"今日：修好{word}",
    )
    do(bot.member(person.id, person.name), f"{word}半年换一次，今天刚换")
    person.chats(f"我喜欢{word}")
    do(private, f"记账 {word} 25", f"添加分类 {word}", "每月预算3000", "我的时区是东京")
    bill = folder / f"{word}.csv"
    bill.write_text(BILL.format(word), encoding="utf-8")
    assert private.says("", kind="file", attachment=Attachment(name=bill.name, ref=str(bill))).ok
    services = bot.services
    services.knocks.note(private.chat, word, services.clock())
    do(person, "补卡 今天上班 8:05", "本月考勤表")
    day = services.attendance.today(person.chat)
    services.attendance.stretches.add(person.chat, person.id, day, Stretch("overtime", 60, note=word))
    services.attendance.plans.set_weekday(person.chat, person.id, 6, REST, day)
    owner = (person.chat, person.chat.member(person.id), person.name)
    Records(services.database, services.clock, RootModel[list[str]], "notes", *owner, True).add(
        RootModel([word])
    )
    bot.services.database.upsert(TokenUseRow, [{"chat": private.chat, "day": "2026-03-01", "tokens": 5}])


@pytest.fixture
def seeded(bot, zhang, li, boss, tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "_CHUNK", 2)
    monkeypatch.setattr(pruning, "_CHUNK", 2)
    do(boss, "开启群聊记录")
    seed(bot, zhang, "榴莲", tmp_path)
    seed(bot, li, "芒果", tmp_path)
    do(zhang, "我榴莲是@李四")
    bot.wait(minutes=2)


def test_every_table_and_preference_is_accounted_for():
    """A new one needs a step in services/erasure, or a place here among those that hold nothing personal."""
    import_module("runtime.commands.run")  # It brings in every preference that the daemon has.
    assert set(Base.metadata.tables) == ERASED_TABLES
    sections = {k.section for k in Preference.__subclasses__() if not k.__module__.startswith("tests")}
    assert sections == ERASED_WITH_THEIR_OWNER | STRUCK_OUT | KEPT | IMPERSONAL


@pytest.mark.usefixtures("seeded")
def test_their_words_are_in_no_table_and_the_others_are_untouched(bot, zhang, li, boss, database, tmp_path):
    assert "榴莲" in do(boss, "团队日报").text
    assert "榴莲" in do(boss, "总结一下").text
    boss.says("这是什么", quoting="我喜欢榴莲")
    assert all(dump(database)[table] for table in ERASED_TABLES)
    mine = {
        name: [row for row in lines if "榴莲" not in row] for name, lines in holding(database, "芒果").items()
    }
    erase(zhang)
    assert holding(database, "榴莲") == {}
    assert holding(database, "芒果") == mine
    left = holding(database, "zhang")
    assert set(left) <= {"inbox", "outbox"}
    assert len(left["outbox"]) == 1  # The last reply.
    assert all(len(dump(database)[table]) == 1 for table in ("nags", "attendance_days", "token_use"))
    assert not any("榴莲".encode() in path.read_bytes() for path in tmp_path.glob("test.db*"))
    assert "Asia/Shanghai" in zhang.says("我的时区").text
    assert "Asia/Tokyo" in li.says("我的时区").text
    assert {push.at_list for push in bot.wait(days=2)} == {"li"}


@pytest.mark.usefixtures("seeded")
def test_an_erasure_that_was_cut_short_is_resumed(bot, zhang, database, monkeypatch):
    def away(*_):
        raise OperationalError("", None, Exception())

    zhang.says("删除我的数据")
    with monkeypatch.context() as patch, pytest.raises(OperationalError):  # noqa: PT012
        patch.setattr(traces, "erase_own", away)
        zhang.says("确认")
    [request] = bot.services.inbox.unfinished()
    bot.conversation.bot.router.prepare(request).run()
    assert "已删除" in bot.collect(bot.conversation.settle())[0].text
    assert holding(database, "榴莲") == {}


def test_a_shared_ledger_keeps_its_balances(bot, zhang, li, boss, database):
    do(zhang, "火锅300 AA", "午饭25")
    do(li, "我还了@张三 10", "打车60 和@张三 AA", "晚饭100")
    before = [do(li, text).text for text in ("AA结算", "本月花了多少")]
    assert "匿名成员" in erase(zhang)[0].text
    assert "ledger_entries" not in holding(database, "张三") | holding(database, "zhang")
    after = [do(li, text).text.replace("匿名成员1", "张三") for text in ("AA结算", "本月花了多少")]
    assert after[1] == before[1]
    assert after[0].splitlines()[:3] == before[0].splitlines()[:3]
    erase(li)
    assert "匿名成员2" in do(boss, "AA结算").text


def test_others_reminders_go_on_without_them_or_end_with_a_word(bot, zhang, li, boss):
    do(li, "明天9点提醒@张三 @王总 开会", "明天10点提醒@张三 交表", "我爸是@张三")
    [notice] = [said for said in erase(zhang) if said.at_list == "li"]
    assert "「交表」已取消" in notice.text
    assert [push.at_list for push in bot.wait(days=2)] == ["boss"]
    assert bot.services.directory.aliases(li.chat.member("li"), li.chat) == {}


def test_roles_and_the_roast_opt_out_stay(bot, zhang, boss):
    do(boss, "把@张三 设为管理员")
    do(zhang, "别吐槽我")
    erase(zhang)
    assert bot.services.roasts.is_spared(zhang.chat.member("zhang"))
    do(zhang, "开启群聊记录")


def test_the_same_id_in_another_account_is_someone_else(bot, zhang, database):
    do(zhang, "今日：修好榴莲")
    with database.write() as session:
        session.scalars(select(FragmentRow)).one().chat = Chat("other", "team", is_group=True)
    erase(zhang)
    assert set(holding(database, "榴莲")) == {"fragments"}


def test_a_redelivery_brings_nothing_back(zhang, database):
    zhang.says("明天9点提醒我买榴莲", id="first")
    erase(zhang)
    assert zhang.sends("明天9点提醒我买榴莲", id="first") == []
    assert holding(database, "榴莲") == {}


def test_only_their_own_prompt_yes_deletes(bot, zhang, li):
    do(zhang, "明天9点提醒我买榴莲")
    zhang.says("删除我的数据")
    li.says("确认")
    zhang.says("算了")
    zhang.says("确认")
    zhang.says("删除我的数据")
    bot.wait(minutes=6)
    assert "没有删除" in zhang.says("好的").text
    assert "榴莲" in zhang.says("我的提醒").text


@pytest.mark.parametrize(
    "text",
    [
        "清除我的所有数据",
        "忘掉我",
        "请把我的个人信息全部删掉",
        "我要删除我的全部数据",
        "删除关于我的一切",
        "忘了我吧",
    ],
)
def test_ways_to_ask(zhang, text):
    assert zhang.says(text).calls == [("privacy_erase", False)]


@pytest.mark.parametrize(
    "text",
    [
        "不要删除我的数据",
        "删除我的提醒",
        "删除@李四 的数据",
        "明天9点提醒我删除我的数据",
        "别忘了我",
        "删除我的打卡数据",
    ],
)
def test_what_does_not_ask_for_it(zhang, li, text):
    assert "privacy_erase" not in dict(zhang.says(text).calls)
