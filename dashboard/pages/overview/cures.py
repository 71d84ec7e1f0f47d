"""What is wrong and what to do about it, in Chinese. The platforms and the database give their reasons in English."""

import re
from datetime import datetime
from typing import NamedTuple

from services.monitor import AccountStatus, Ailment, Status, Work

PLATFORMS = {
    "wechat": "微信（电脑版）",
    "agent-wechat": "微信（agent-wechat）",
    "ilink": "微信（iLink）",
    "onebot": "QQ（OneBot）",
    "feishu": "飞书",
    "wecom": "企业微信",
    "dingtalk": "钉钉",
    "terminal": "本机终端",
}


class Trouble(NamedTuple):
    what: str
    cause: str
    cure: str
    since: datetime | None
    detail: str


_WAIT = "一般过一会儿会自己连上。"
_NETWORK = f"看看这台电脑能不能上网。{_WAIT}"
_EDIT = "，然后关掉机器人，再运行一次 setup 填进去（也可以直接改 config.yaml）。"
_DISK = "删掉一些用不着的文件，腾出磁盘空间，之后会自己恢复。"
_SERVER = "看看数据库服务器是不是开着、网络通不通，之后会自己恢复。"

# The first pattern that is found in the reason gives the cause and the cure.
_LINKS = {
    "^connecting$": ("正在连接。", "稍等片刻，再刷新这一页。"),
    "^stopped$|has stopped": ("这个账号已经停止。", "重新启动机器人。"),
    "account's lock": ("还没能从数据库接手这个账号。", _SERVER),
    "cannot reach the WeChatFerry": (
        "连不上电脑版微信，或者它正被别的程序占用。",
        "看看装微信的电脑是不是开着、微信是不是登录着。微信重启过的话，WeChatFerry 也要重新启动。别的机器人程序要关掉。",
    ),
    "could not start the server": (
        "没能接入电脑版微信。",
        "要用 64 位的微信 3.9.12.51，并同意桌面上弹出的免责声明。",
    ),
    "starting the server": ("正在接入电脑版微信。", "桌面上如果弹出免责声明，请点同意。"),
    "wx auth login": ("微信没有登录。", "在装 agent-wechat 的电脑上运行 wx auth login，用手机扫码。"),
    "WeChat (is not logged|has not finished logging) in": (
        "微信没有登录。",
        "到装微信的电脑上登录，之后会自己恢复。",
    ),
    "message port": (
        "还收不到微信的消息。",
        f"{_WAIT}一直这样的话，在防火墙里也放行收消息的端口（默认 10087）。",
    ),
    "no answer from tcp|would not .* receiving": (
        "电脑版微信没有反应。",
        "一直这样的话，重启微信和 WeChatFerry。",
    ),
    "does not speak version": ("agent-wechat 的版本对不上。", "把 agent-wechat 和机器人都升级到最新版。"),
    "agent-wechat has no account": ("agent-wechat 里没有这个账号。", f"用 wx accounts list 查出账号{_EDIT}"),
    "agent-wechat is not connected": ("agent-wechat 和微信断开了。", f"看看那台电脑能不能上网。{_WAIT}"),
    "agent-wechat refused": (
        "agent-wechat 不认这个令牌。",
        f"新建一个有 read、send 和 media 权限的令牌{_EDIT}",
    ),
    "(reach|to) agent-wechat": ("连不上 agent-wechat。", "看看 agent-wechat 是不是在运行，地址有没有填对。"),
    "scan the QR|iLink refused the (token|login)": (
        "微信还没有登录，或者登录过期了。",
        "用微信扫一下机器人窗口里的二维码。",
    ),
    "waiting for a connection": (
        "QQ 那边的程序（比如 NapCat）没有连过来。",
        "看看它是不是开着，它的「反向 WebSocket」地址是不是和技术细节里的一样。",
    ),
    "account is offline": ("QQ 掉线了。", "到 NapCat 等程序里重新登录 QQ，之后会自己恢复。"),
    "connection was refused": (
        "QQ 那边的程序连过来了，但地址或令牌不对。",
        "把它的地址和令牌改成和 config.yaml 里的一样。",
    ),
    "app_id and app_secret": ("飞书不认这个应用的凭证。", f"到飞书开放平台复制 App ID 和 App Secret{_EDIT}"),
    "app has no bot": (
        "这个飞书应用还没有机器人。",
        "到飞书开放平台给它添加「机器人」能力，再发布一个版本。",
    ),
    "refused the long connection": (
        "飞书拒绝了连接。",
        "到飞书开放平台核对凭证，并把事件的订阅方式设为「长连接」。",
    ),
    "cannot load lark": ("连接飞书的组件坏了。", "重新安装机器人，数据不受影响。"),
    "client_id and client_secret": (
        "钉钉不认这个应用的凭证。",
        f"到钉钉开发者后台复制 Client ID 和 Client Secret{_EDIT}",
    ),
    "bot_id and secret": (
        "企业微信不认这个机器人的凭证。",
        f"到企业微信管理后台复制 Bot ID 和 Secret{_EDIT}",
    ),
    "evicted": ("有别的程序在用同一个企业微信机器人，把这边挤掉了。", "关掉另一个程序，之后会自己连上。"),
    "refused the token|no access token": ("平台不认这个账号的凭证。", f"到平台上核对凭证{_EDIT}"),
    "cannot reach|link to .* failed|did not answer|does not answer": ("连不上平台的服务器。", _NETWORK),
    "closed the conn|broke|heartbeat|dropped the subscr": ("和平台的连接断了。", _NETWORK),
}
_ANY_LINK = ("平台那边出了错。", f"{_WAIT}一直这样的话，重新启动机器人，或者把技术细节发给帮你安装的人。")
_STORING = {
    "lock": (
        "有别的程序占着数据库。",
        "关掉打开了数据库文件的程序，比如数据库工具或网盘同步，之后会自己恢复。",
    ),
    "read-?only": ("数据所在的文件夹不让写。", "给数据文件夹加上写入权限，再重新启动机器人。"),
    "disk is full|no space": ("磁盘满了。", _DISK),
    "i/o error": ("磁盘满了，或者出了故障。", _DISK),
    "malformed": ("数据库文件损坏了。", "停止机器人再启动，它会告诉你怎样从最近的备份恢复。"),
    "connection": ("连不上数据库。", _SERVER),
}
_WORK = {
    Work.STORING: (
        "数据库没有反应，多半是磁盘满了或连不上。",
        "看看磁盘还有没有空间，再重新启动机器人。已经确认的提醒不会丢。",
    ),
    Work.ANSWERING: ("处理消息时卡住了，或者一直出错。", "重新启动机器人，没办完的会接着办。"),
    Work.SENDING: (
        "平台不收机器人发的消息。",
        "看看这个账号是不是被禁言、被限制或被移出了群。没发出去的在「投递」里。",
    ),
    Work.KEEPING_UP: (
        "要发的消息比发得出去的多，回复和提醒都会晚到。",
        "到「提醒」里暂停太频繁的，或者把同一时刻的错开。",
    ),
}


def troubles(status: Status) -> list[Trouble]:
    """The gravest first."""
    found = [_of_ailment(ailment) for ailment in sorted(status.ailments, key=lambda one: one.work)]
    if not status.scheduler_alive and not any(one.work is Work.STORING for one in status.ailments):
        found.insert(0, Trouble("定时器停了，提醒发不出去", *_WORK[Work.STORING], None, ""))
    return found + [_of_link(account) for account in status.accounts if not (account.up or account.standby)]


def _of_link(account: AccountStatus) -> Trouble:
    what = f"{PLATFORMS.get(account.platform, account.platform)}的账号 {account.id} 掉线了"
    cause, cure = _first(_LINKS, account.detail) or _ANY_LINK
    return Trouble(what, cause, f"{cure}提醒不会丢，连上后补发。", account.since, account.detail)


def _of_ailment(ailment: Ailment) -> Trouble:
    known = _first(_STORING, ailment.detail) if ailment.work is Work.STORING else None
    return Trouble(ailment.summary, *(known or _WORK[ailment.work]), ailment.since, ailment.detail)


def _first(known: dict[str, tuple[str, str]], reason: str) -> tuple[str, str] | None:
    return next((words for pattern, words in known.items() if re.search(pattern, reason, re.I)), None)
