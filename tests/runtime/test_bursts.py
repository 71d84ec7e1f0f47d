from runtime.turns import PUSHES_BEFORE_A_REPLY
from storage.identity import Chat
from storage.outbox import Letter
from storage.tables.queues import Priority


def test_a_burst_of_pushes_does_not_starve_a_reply(bot, zhang):
    chats = [Chat(zhang.chat.account, f"group{number}", is_group=True) for number in range(50)]
    bot.services.outbox.put(*(Letter(chat, "push", priority=Priority.PUSH) for chat in chats))
    sent = [message.text for message in zhang.sends("我的提醒")]
    assert sent.count("push") == 50
    assert "没有提醒" in sent[PUSHES_BEFORE_A_REPLY]
