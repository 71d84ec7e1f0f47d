"""Two weeks in the life of a small team, told to the bot."""

from storage.outbox import Letter
from storage.tables.queues import Delivery
from tests.ledger.bill_files import purchase, wechat

_SHOPS = {"星巴克": 38, "滴滴出行": 46, "盒马鲜生": 215, "国家电网": 160, "万达影城": 90, "老王的店": 25}
BILL = wechat(
    [
        purchase(
            100 * place + index, f"{month}-0{index + 1} 12:30:00", f"{price * (4 + place * 3 % 5)}.50", shop
        )
        for place, month in enumerate([*(f"2025-{month:02}" for month in range(4, 13)), "2026-01", "2026-02"])
        for index, (shop, price) in enumerate(_SHOPS.items())
    ]
    + [purchase(9999, "2026-02-10 10:00:00", "8600.00", "工资", "已收钱").replace("支出", "收入")]
).encode()


def live_through(bot):
    people = {"boss": "王总", "zhang": "张三", "li": "李四", "chen": "陈晓雯"}
    boss, zhang, li, chen = team = [bot.member(key, name, group="team") for key, name in people.items()]

    def tell(member, *texts):
        for text in texts:
            assert member.says(text).ok, text

    tell(boss, "设置上班时间 9:00-18:00", "每周五下午5点提醒大家交周报")
    tell(li, "周四到周五出差", "记账 团建聚餐 860", "记账 打车 45")
    tell(chen, "明天请假", "每月10号上午9点提醒我还信用卡")
    absent = {(3, chen.id), (5, li.id), (6, li.id)}
    for day in (2, 3, 4, 5, 6, 9, 10):
        present = [member for member in team if (day, member.id) not in absent]
        for member in sorted(present, key=lambda member: member is zhang):
            if late := member is zhang and day in (4, 10):
                bot.wait_until(f"2026-03-{day:02} 09:20")
            elif day > 2 and not late:
                bot.wait_until(f"2026-03-{day:02} 08:50")
            tell(member, "上班打卡")
        bot.wait_until(f"2026-03-{day:02} 18:10")
        for member in present:
            if (day, member.id) != (9, li.id):
                tell(member, "下班打卡")
    tell(zhang, "10分钟后提醒我喝水", "明天下午3点提醒我开会", f"后天9点提醒我看 {'report_' * 15}")
    bot.wait(minutes=11)
    outbox = bot.services.outbox
    outbox.put(Letter(zhang.chat, "提醒：交周报"))
    batch = outbox.next_batch(zhang.chat.account)
    outbox.claim(batch)
    outbox.settle(batch, Delivery.UNKNOWN, "the connection closed before an answer")
