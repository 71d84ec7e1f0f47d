"""Write a database of today's schema, filled by the real bot, as SQL for the upgrade test.

    python -m scripts.release_dump

Run it for each release that adds a migration. A released dump is never written again.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from pydantic import BaseModel

from runtime.data_folder import temporary_database
from runtime.logs import configure_logs
from runtime.settings import Settings
from services.attendance import Stretch
from services.records import Records
from storage.migrate import known_revisions
from storage.tables.base import Base
from tests.dialogue import TestBot
from tests.standins.model import ModelServer, says

RELEASES = Path(__file__).parents[1] / "tests" / "backups" / "releases"
_ADMIN = (
    "设为工作群",
    "开启记账",
    "设置上班时间 9:00-18:00",
    "设置考勤名单 @张三 @李四",
    "把@李四 设为管理员",
    "免打扰 23点到6点",
    "设置欢迎语 欢迎{名字}",
    "设置人设 说话简短的管家",
    "开启群聊记录",
    "开启吐槽",
    "设置班次 早班 8:00-16:00 休息30分钟",
    "李四以后每周一三五早班",
    "@李四 周三休",
    "@李四 周四前交报价单",
)
_IN_GROUP = (
    "上班打卡",
    "补卡 昨天上班 9:05",
    "本月考勤表",
    "记录：修好了导出乱码",
    "火锅300 AA",
    "别吐槽我",
    "我爸是@李四",
    "清空上下文",
    "明天下午3点提醒我开会",
    "每个工作日10点提醒大家站会",
    "1分钟后提醒@李四 吃药，没回就再叫",
)
_IN_PRIVATE = (
    "午饭25",
    "每月预算3000",
    "添加分类 咖啡",
    "星巴克归到咖啡",
    "设置城市 杭州",
    "每年农历八月十五早上9点提醒我给家里打电话",
    "购物清单加上鸡蛋、牛奶",
    "护照放在书房抽屉里",
    "我妈生日是农历三月初八",
    "借给小王500",
    "每月5号自动记房租2800",
    "开始记三亚游的账",
    "导出账单",
)
_LATER_IN_GROUP = ("3月20日请事假", "每天晚上8点提醒我和@李四 轮流洗碗", "拒收@王总 的提醒")
_BILL = (
    "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注\n"
    "2026-03-01 08:15:42,商户消费,星巴克,拿铁,支出,¥38.00,零钱,支付成功,4200000000202603010000000011,A1,/\n"
)


class _Wish(BaseModel):
    text: str


def _fill(bot: TestBot) -> None:
    boss, zhang, li = (
        bot.member(key, name, "team") for key, name in [("boss", "王总"), ("zhang", "张三"), ("li", "李四")]
    )
    alone = bot.member("zhang", "张三")
    talk = [(boss, _ADMIN), (zhang, _IN_GROUP), (alone, _IN_PRIVATE), (boss, ("开启请假审批",))]
    for person, texts in [*talk, (zhang, _LATER_IN_GROUP), (li, ("我的时区是纽约",))]:
        for text in texts:
            if not (reply := person.says(text)).ok:
                sys.exit(f"{text} was answered with: {reply.text}")
    bot.services.ledger.importer.run(
        alone.chat, _BILL.encode(), file_name="微信账单.csv", member_name="张三", zone=bot.zone
    )
    services, owner = bot.services, (zhang.chat, zhang.chat.member(zhang.id), zhang.name)
    Records(services.database, services.clock, _Wish, "wishes", *owner, True).add(_Wish(text="去看海"))
    services.attendance.stretches.add(
        zhang.chat, zhang.id, services.attendance.today(zhang.chat), Stretch("overtime", 90)
    )
    alone.says("讲个笑话")
    boss.chats("报销单周五前交给我")
    zhang.says("完成提醒 2")
    bot.wait(minutes=2)


def main() -> None:
    target = RELEASES / f"{known_revisions()[-1]}.sql"
    if target.exists():
        sys.exit(f"{target} exists already")
    configure_logs([], level="WARNING")
    with ModelServer() as model, temporary_database() as database:
        model.script(says("从前有座山。"))
        models = [{"name": "main", "base_url": model.base_url, "model": "any", "api_key": "unused"}]
        bot = TestBot(Settings.model_validate({"admins": ["boss"], "models": models}), database)
        with closing(bot.services):
            _fill(bot)
        with database.read() as session:
            empty = [name for name, table in Base.metadata.tables.items() if not session.query(table).count()]
        if empty:
            sys.exit(f"nothing was put in {', '.join(empty)}")
        with closing(sqlite3.connect(str(database.file))) as connection:
            target.write_text("\n".join(connection.iterdump()) + "\n", encoding="utf-8", newline="\n")
    print(target)


if __name__ == "__main__":
    main()
