"""What became of a message or a request, in the operator's words."""

import re
from dataclasses import dataclass

from dashboard.names import chat_name, member_name
from dashboard.site import site
from storage.identity import OPERATOR, OPERATOR_NAME, Chat
from storage.outbox import MAX_UNKNOWNS
from storage.tables.base import Json
from storage.tables.queues import Delivery, OutboxRow, Priority, RequestRow, Route

STATES: dict[str, str] = {
    Delivery.QUEUED: "排队中",
    Delivery.SENDING: "发送中",
    Delivery.SENT: "已送达",
    Delivery.HELD: "等对方来消息",
    Delivery.UNKNOWN: "结果不明",
    Delivery.FAILED: "失败",
    Delivery.REFUSED: "被拒绝",
    Delivery.WITHDRAWN: "不再发送",
    Delivery.KEPT: "待取",
}
_CAUSES: dict[str, str] = {
    Delivery.HELD: "平台暂时不让发，有人在这个聊天里说话后会自动补发。",
    Delivery.FAILED: "试了多次都没发出去，已经停下。",
    Delivery.REFUSED: "平台拒收了。请看看机器人是否还在群里、是否还是对方的好友。",
    Delivery.UNKNOWN: "发出后平台没有回音，对方可能已经收到。",
    Delivery.KEPT: "文件发不过去，可以下载后转给对方。",
}
_KNOWN_DETAILS = {
    r"\bmuted\b": "机器人被禁言了，解除后才能发。",
    r"(larger|longer) than": "内容太大，平台不收。",
    r"in mid-send": "发到一半程序停了，对方可能已经收到。",
    r"cannot write the file": "文件写不进磁盘，请看看磁盘是不是满了。",
}
_STEPS = {
    "normalize": "读这句话",
    "decide": "判断要办什么",
    "tools": "看有哪些外部工具",
    "model": "问模型",
    "send": "写好回复，排队发送",
    "look": "识别图片里的字",
    "listen": "把语音转成文字",
}
_DECISIONS = {
    "act": "听懂了，直接办",
    "flag": "照办，并说明哪些话没用上",
    "ask": "拿不准，要先问一句",
    "none": "自己没听懂",
}


@dataclass(frozen=True)
class Label:
    text: str
    tone: str = ""


def recipient(chat: Chat, at_list: str, stored: str = "") -> str:
    ids = [key for key in at_list.split(",") if key] if chat.is_group else []
    names = "、".join(member_name(key, chat, stored if len(ids) == 1 else "") for key in ids)
    return f"{names} · {chat_name(chat)}" if names else chat_name(chat)


def asker(row: RequestRow) -> str:
    """What the operator did in a member's name is not that member's word."""
    who = recipient(row.chat, row.sender.id, row.message.get("sender_name", ""))
    by_proxy = row.message.get("by_operator") and row.sender.id != OPERATOR
    return f"{OPERATOR_NAME}替{who}" if by_proxy else who


def cause(row: OutboxRow) -> str:
    if row.state in (Delivery.SENT, Delivery.SENDING, Delivery.WITHDRAWN):
        return ""
    known = next((words for sign, words in _KNOWN_DETAILS.items() if re.search(sign, row.detail)), "")
    if row.state == Delivery.QUEUED:
        accounts = site().services.monitor.status().accounts
        if any(account.id == row.account and not (account.up or account.standby) for account in accounts):
            return "账号掉线了，连上后会自动发出。"
        return known or (f"已经失败 {row.failures} 次，还在自动重试。" if row.failures else "轮到它就发。")
    goes_again = (
        row.state == Delivery.UNKNOWN and row.priority == Priority.PUSH and row.unknowns < MAX_UNKNOWNS
    )
    return (known or _CAUSES[row.state]) + "连接恢复后会自动再发一次。" * goes_again


def verdict(row: RequestRow) -> Label:
    done = [bool(entry.get("ok")) for entry in row.calls]
    if row.finished_at is None:
        return Label("处理中")
    if any(entry.get("in_doubt") for entry in row.calls):
        return Label("结果不明", "warn")
    if all(done) and row.route != Route.UNANSWERED:
        return Label("办好了" if done else "已回答", "good")
    if any(done):
        return Label("只办成一部分", "warn")
    asks = row.route != Route.UNANSWERED and "？" in (row.reply or "")
    return Label("没办，问了一句", "away") if asks else Label("没办成", "warn")


def function_title(name: str) -> str:
    function = site().registry.functions.get(name)
    return function.title if function else "已停用的功能"


def outline(steps: list[Json]) -> list[list[Json]]:
    """Each step that is worth a line, followed by those of its agents and tools that went well."""
    lines: list[list[Json]] = []
    for step in steps:
        if lines and "." in step["name"] and step["status"] == "ok":
            lines[-1].append(step)
        else:
            lines.append([step])
    return lines


def step_title(step: Json) -> str:
    if step["name"] == "function":
        return f"办理：{function_title(step['description'])}"
    return _STEPS.get(step["name"], "查资料" if step["name"].startswith("tool.") else "整理内容")


def step_result(step: Json) -> str:
    if step["status"] == "error":
        from_outside = re.match(
            r"(?:Unavailable|NoAnswer|Imperceptible|FileUnavailable): (.+)", step["output"]
        )
        return from_outside[1] if from_outside else "程序出错了，这一步没有完成。"
    if step["status"] == "refused":
        return f"没有办：{step['output']}"
    decided = re.match(r'\{"decision": "(\w+)"', step["output"]) if step["name"] == "decide" else None
    return _DECISIONS.get(decided[1], "") if decided else ""
