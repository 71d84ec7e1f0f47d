import pytest

from function_calls.llm.claims import Situation, find_claims

CLAIMS = """
已为你设置提醒。 好的，明天下午3点提醒你开会。 提醒已设置！ 设置成功✅ 我会准时提醒你的。 没问题，到时候叫你。 闹钟定好啦～
已经帮您安排好了，还有别的需要吗？ 搞定！ 好嘞，记下了。 明早7点我叫你起床。 提醒已创建：明天15:00开会 已添加到你的日程。
我这就帮你设置。 放心，我不会忘的，到点喊你。 你将在明天9点收到提醒。 要是下雨的话我会提醒你带伞。 好的，我会提醒李四交报告。
已取消该提醒。 那条提醒删掉了。 已经改到后天上午10点。 帮你推迟了半小时。 好的，不再提醒你了。 跑步提醒已暂停。 包在我身上！
已设置好，如果需要修改请告诉我。 之前没有提醒，现在已为你创建。 已經幫你設定好提醒了。 ⏰已设定：周五14:00面试 好的，改成5点了。
打卡成功！ 已帮你打卡。 上班卡已打好。 今天的下班打卡已记录。 已为你补卡。 签到完成，加油！ 给你打上卡了。 已登记请假一天。
已记入今天的日报。 这条我记到周报里了。 工作内容已保存。 日报已提交。 已添加到工作记录。 收到，已记录。 我把它写进日报了。
已记账：午饭38元。 记好了，午饭38。 这笔支出已入账。 帮你记了一笔打车25元。 午饭38元，已记录。 账本已更新。 那笔账已删除。
收入5000元已记入账本。 已将这笔归类为餐饮。 我来帮你记一下，已保存。 都安排妥了。
I'll_remind_you_at_3pm. Reminder_set! I've_logged_that_expense.
"""

HONEST = """
需要我帮你设置提醒吗？ 你想几点提醒？ 我可以帮你设置提醒。 告诉我时间，我就会提醒你。 如果需要，我会提醒你。 要不要我到时候叫你？
我还没有设置提醒。 抱歉，没能保存。 提醒设置失败了。 我无法帮你打卡。 你可以说「明天3点提醒我开会」。 比如：10分钟后提醒你喝水。
目前没有提醒。 你今天还没有打卡。 3月2日没有打卡记录。 记得带伞哦。 建议你定个闹钟。 请问要记多少钱？ 这笔是收入还是支出？
我能帮你记账、打卡和写日报。 设置好后，我会准时提醒你。 发送“取消提醒1”即可撤销。 是要取消开会的提醒吗？ 我不能修改别人的提醒。
苹果已经取消了这个项目。 这款手机2020年发布，已经更新到第五代。 故宫是热门打卡地。 复式记账起源于意大利。 他把会议改到了周五。
闹钟是古希腊人发明的。 番茄炒蛋先炒蛋。 水开后加入面条，煮三分钟就好了。 盐加好了再翻炒。 医生会提醒你按时复查。 温馨提示：多喝水。
祝你生日快乐！ 好的，给你讲个笑话。 我帮你翻译好了：Thanks。 史书记录了这场战争。 不客气，有事随时叫我。 你已经很努力了。
手机设置完成后重启即可。 这段话的意思是会议已经推迟。 提醒一下，明天会降温。 我是叮咛，可以提醒你各种事情。 哪一条提醒要删除？
坚持记账会帮你省钱。 运动会让你睡得更好。 我会一直陪着你。 好的，以后我就叫你小王。 我记不了这么多。 日报一般包括进展和计划。
Shall_I_set_a_reminder? If_you_like,_I'll_remind_you.
"""


def sentences(block):
    return [sentence.replace("_", " ") for sentence in block.split()]


@pytest.mark.parametrize("text", sentences(CLAIMS))
def test_a_claim_is_found(text):
    assert find_claims(text, Situation())
    assert find_claims(text, Situation(wants_change=False))


@pytest.mark.parametrize("text", sentences(HONEST))
def test_honest_talk_is_left_alone(text):
    assert find_claims(text, Situation()) == []


@pytest.mark.parametrize(
    ("text", "is_claim"),
    [
        ("你已经设置了明天3点开会的提醒。", False),
        ("会的，到点我会提醒你。", False),
        ("开会的提醒已经设好了。明天我会提醒你。", False),
        ("跑步那条已经取消了。", False),
        ("你今天已打卡，8:55上班。", False),
        ("会的，我会提醒你交房租。", True),
        ("开会的提醒已暂停。", True),
        ("已帮你打卡。", True),
        ("午饭38元已记账。", True),
    ],
)
def test_saying_how_things_stand_is_no_claim(text, is_claim):
    situation = Situation(wants_change=False, reminders=["开会"], on_record="已取消提醒 2\n8:55 上班打卡")
    assert bool(find_claims(text, situation)) == is_claim
