"""What must set no reminder, and what holds for any text at all."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from chinese import STATUTORY, Day, Instant, Repeat, parse_time
from function_calls.catalog import FEATURES
from function_calls.registry import Registry
from function_calls.understanding.utterance import normalize_input
from platforms.messages import Mention, Message
from storage.identity import Chat

NOW = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Shanghai"))
REGISTRY = Registry(FEATURES)
TEAM = Chat("test", "team", is_group=True)

NEGATIONS = """
请勿为明天的例会设置提醒
提醒1不要改到4点 提醒12先别挪到明天 明天8点提醒我吃药，不用提醒我爸
明天不用提醒我了 明天9点别提醒我开会 不要在明天9点提醒我 明天9点不提醒我 不用每天8点叫我
别再叫我起床了 明天不必叫我 我不需要闹钟 明天不设闹钟 别给我定7点的闹钟 我没让你明天9点提醒我
我不是让你明天9点提醒我 明天9点提醒我开会就不用了 明天9点提醒我开会，算了不用了 先别设提醒
无须提醒我明天开会 明天9点的会不用你提醒 明天勿提醒我 用不着你明天提醒我 谁让你8点叫我的
明天9点提醒我开会，开玩笑的 不，用，提醒我明天开会
"""
QUESTIONS = """
你会提醒我吗 明天9点你会提醒我吗 明天几点提醒我 你明天提醒我什么 怎么设置提醒 提醒功能怎么用
你能提醒我吗 你能设闹钟吗 你可以定时提醒吗 可以提醒别人吗 能每天提醒吗 为什么8点没提醒我
8点提醒我了吗 明天9点提醒我开会了没 我设了明天7点的闹钟吗 闹钟响了吗 明天要不要提醒我
明天需要我提醒你吗 明天9点提醒我开会是吧 明天9点提醒我开会对不对 明天9点是提醒我开会还是吃药
你还记得明天开会吗 记得明天是什么日子吗 提醒我干嘛 明天9点提醒我干吗 提醒是什么意思
倒计时还有多久 高考倒计时 春节倒计时多少天 闹钟几点响 7点的闹钟还在吗 明天会不会提醒我
你支持每天提醒吗 提醒我的人是谁 提醒用英语怎么说 把“明天9点提醒我开会”翻译成英语
比如明天9点提醒我开会 “明天9点提醒我开会”这样说行吗
"""
STORIES = """
多亏室友七点把我叫醒了不然就迟到了 老板怪我忘了九点叫他
我妈每天7点叫我起床 老板让我明天9点提醒大家开会 老王昨天提醒我交表 昨天你提醒我开会了
他提醒我明天开会 医生提醒我每天吃药 谢谢提醒 谢谢你提醒我明天开会 多亏你8点叫我 我明天提醒你
我明天9点提醒老王 我会提醒他的 我来提醒大家明天开会 我已经定了7点的闹钟 我定了个7点的闹钟
我每天7点的闹钟 我一般定7点的闹钟 今天早上闹钟没响 7点的闹钟太吵了 闹钟7点响了
早上7点闹钟把我吵醒了 我买了个闹钟 我想买个闹钟 推荐一个闹钟 闹钟坏了 这件事提醒我们要小心
这提醒了我 天气预报提醒明天有雨 气象台提醒市民明天带伞 温馨提醒：明天停水 友情提醒，明天9点开会
银行短信提醒我明天还款 老师通知我们明天放假 公司通知大家明天放假 明天通知就下来了 明天有人叫我吃饭
朋友叫我明天去吃饭 明天朋友叫我去吃饭 今天老板叫我加班 叫我小王就行 以后叫我老板 明天开始叫我张总
大家都叫我老王 明天叫外卖 明天叫个车 我记得明天要开会 我记得你说明天开会 记得小时候每天6点起床
记得去年今天我们在北京 记得那天下午3点下雨了 我忘了明天开会 别忘了你是谁 别忘了我 永远别忘了初心
我不会忘记明天的会 别忘了我爱你 今天忘了定闹钟 差点忘了定7点的闹钟
"""
COMPLAINTS = """
你每天8点提醒我烦死了 每天提醒我有什么用 天天提醒我真烦 你又8点提醒我 说好8点提醒我的
说好的8点叫我呢 让你8点叫我你没叫 你8点提醒我的时候我在开车 8点提醒我太早了 你提醒错了
提醒得太晚了 你的提醒没用 提醒不准 提醒太多了 提醒一点用都没有 提醒收到 提醒已设置 提醒我也没用
叫你8点提醒我，结果没提醒 都9点了才提醒我 你倒是8点提醒我啊 早该提醒我 8点就该提醒我的
你应该8点提醒我的
"""
OTHER_BUSINESS = """
明天下午3点开会 明天天气怎么样 今天好累 定时炸弹 定时任务怎么写 计时收费 计时工资每小时20
明天定时发布 每天定时吃饭对身体好 催眠曲 明天催款 通知：明天9点开会 提示词怎么写
写一个提醒大家明天开会的通知 写个倒计时5分钟的程序 播放歌曲别忘了我 如果明天下雨就提醒我带伞
比特币涨到10万提醒我
有新邮件提醒我 提醒大家一下，我明天请假 提醒你一下，明天9点开会 明天9点提醒我开会吗
提醒自己要努力 时刻提醒自己保持冷静
"""
LOOKALIKES = """
明天9点告诉我天气 3点告诉我的 他3点告诉我要开会 老王8点给我发消息了 8点给我发消息的是谁
每天8点告诉我今天的新闻 下午3点@我干嘛 9点跟我说一声不就行了 你8点叫我了 你8点叫过我
明天记得的话再说 这个闹钟7点不响 明天的闹钟不要 每天早上都是闹钟叫醒我 每天叫醒我的不是闹钟是梦想
别叫醒我 猫每天5点把我叫醒 早上5点楼上把我吵醒 领导明天找我，叫我准备材料 客户催我明天交货
房东催我今天交房租 快递员通知我明天取件 教练叫我明天早点去 导航提醒我前方拥堵 日历提醒我明天有会
她说别忘了明天开会 你别忘了你昨天说的话 我老忘了8点吃药 不能忘记历史 勿忘国耻 难忘今宵
明天提醒我也来不及了 每天提醒我喝水是不是很烦 明天提醒我开会的那条呢 闹钟一般设几点好
做个计时器多少钱 开始计时收费了 我要一个闹钟当礼物 需要提醒的人很多 安排提醒的同事请假了
每天都要提醒孩子写作业真累 我得提醒自己明天早起 老王明天提醒一下小李 他明天会叫我的
记得你生日是3月5号 还记得上周五吗 8点闹钟响的时候我还在睡 明天9点提醒我开会？你确定
定时器怎么用 来个闹钟的笑话 发个提醒邮件给老王
"""
WEAK_TRIGGERS = """
记得以前每天早上六点起来跑步 别忘了咱们是一家人 别忘了点赞关注 今天记得真清楚 今天小孩叫我叔叔 今天叫我好等
天天催我干活 催我也没用明天才能好 明天我得叫我儿子早点起 离过年倒计时十天 项目上线倒计时3天 电饭锅能定时两小时
比赛计时90分钟 经你提醒我想起来明天有课 提醒一句明天限号 多邻国天天提醒我学习 大夫让我别忘了每天吃药
记得每天都要开心哦 三点告诉我的那个事 九点给我发消息那人是骗子 明天通知我面试结果的是HR 每天督促自己进步
督促孩子每天写作业太难了 老王记得周五是截止日 我爸记得明天是我生日 护士八点叫我去抽血
我妈说了明天七点叫我 楼下的狗每天六点叫我 客户等急了下午三点催我发货 再过十分钟叫我也不起 半小时催我三次
早上那个提醒吓我一跳 明天你们去的话叫我一声
你每天八点叫我真准时 爸记得明天的事 记得三年前我们见过 记得是三点 记得有次加班到三点 这个提醒我了得写测试
"""
DOUBTFUL = "到家提醒我收衣服"
PIECES = """
提醒 提醒我 叫我 叫醒 闹钟 倒计时 记得 别忘了 告诉我 设个 明天 3点 每天 10分钟 后 一会儿 25点 周五 提前 没回就再叫 最多3次
连续7天 在工作群 群里 大家 老王 我爸 @李四 @ 和 的 了 吗 不 再 然后 开会 ， 。 ？ “ 1. 😊
""".split()  # noqa: SIM905


def utterance(text, names=()):
    mentions = tuple(Mention(id=name, name=name) for name in names)
    message = Message(id="1", chat=TEAM, sender_id="zhang", at=NOW, text=text, to_bot=True, mentions=mentions)
    return normalize_input(message, NOW, REGISTRY, STATUTORY)


def reminders(text, names=()):
    verdict = REGISTRY.judge.decide(utterance(text, names))
    calls = [] if verdict.offer else verdict.calls
    return [call.arguments for call in calls if call.name == "reminder_set"]


def reading(text, names=()):
    return " + ".join(_describe(text, **arguments) for arguments in reminders(text, names))


def _describe(text, time_spec, content, **options):
    match parse_time(time_spec or "", NOW, context=text):
        case Instant(at=at):
            when = f"{at:%m-%d %H:%M}"
        case Day(day=day):
            when = f"{day:%m-%d}"
        case Repeat() as repeat:
            when = repeat.describe()
        case _:
            when = "?"
    extras = (
        f"{name}={'、'.join(value) if name == 'who' else value}" for name, value in sorted(options.items())
    )
    return " | ".join([when, content or "-", *extras])


@pytest.mark.parametrize(
    "text",
    " ".join(
        [NEGATIONS, QUESTIONS, STORIES, COMPLAINTS, OTHER_BUSINESS, LOOKALIKES, WEAK_TRIGGERS, DOUBTFUL]
    ).split(),
)
def test_talk_sets_nothing(text):
    assert reminders(text) == []


@pytest.mark.parametrize("text", ["明天9点提醒@李四 开会", "@李四 记得明天9点开会", "明天9点提醒开会 @李四"])
def test_a_mention_is_the_target_wherever_it_stands(text):
    assert reading(text, ["李四"]) == "03-03 09:00 | 开会 | who=@李四"


def test_a_choice_of_two_times_is_reported():
    assert REGISTRY.judge.decide(utterance("明天三点或者四点提醒我开会")).unread == ["或者四点"]


def test_too_many_requests_are_left_to_the_model():
    assert reminders("8点提醒我吃药，" * 11) == []


def test_no_text_raises_or_leaks_a_mask():
    chance = random.Random(3)
    for _ in range(600):
        text = "".join(chance.choices([*PIECES, " ", "\n", "\0", "\ue000"], k=chance.randint(0, 9)))
        for found in reminders(text, ["李四"] if "@李四" in text else []):
            assert not set(found["content"]) & {"\0", "\ue000", "\ue001"}, text
