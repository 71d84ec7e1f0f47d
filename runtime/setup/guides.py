"""What the pages say about each platform. Its keys, their types and their defaults come from its settings model."""

from dataclasses import dataclass
from typing import get_args

from platforms.base import AccountSettings
from platforms.catalog import AnyAccount

_MODELS: dict[str, type[AccountSettings]] = {
    get_args(model.model_fields["platform"].annotation)[0]: model for model in get_args(AnyAccount)
}
_BAN = "不是官方接口，有封号的风险，请用丢得起的小号"
_ONLY_MENTIONS = "群里只听得到 @ 它的话；叮咛没开着时收到的消息会丢"


@dataclass(frozen=True, slots=True)
class Guide:
    platform: str
    title: str
    purpose: str
    catches: tuple[str, ...]
    steps: tuple[str, ...]
    asks: dict[str, str]
    """The labels of the keys that most people fill in."""
    advanced: dict[str, str]
    cure: str
    """For an account that cannot be reached."""
    checked: str = "网络是通的。填的内容对不对，启动后才知道。"
    """What a passed `check` shows, and no more."""
    obstacle: str = ""
    """What a `PlatformError` from `check` means."""
    once_running: str = ""
    is_official: bool = True
    has_groups: bool = True
    scans: bool = False
    """It logs in by a code that appears after the start, so `check` may find it logged out."""

    @property
    def model(self) -> type[AccountSettings]:
        return _MODELS[self.platform]

    @property
    def labels(self) -> dict[str, str]:
        return self.asks | self.advanced


_GUIDES = (
    Guide(
        "ilink",
        "微信官方机器人",
        "自己一个人用，扫码就行，最省事。",
        catches=("不能进群", "你每发一句话，它最多再发 10 条；半天不理它，提醒可能要等你开口才补发"),
        steps=("不用填任何东西。启动后这里会出现二维码，用你自己的微信扫一下。",),
        asks={},
        advanced={"base_url": "接口地址", "cdn_url": "文件地址"},
        cure="请检查这台电脑能不能上网。",
        checked="网络是通的。启动后扫码登录。",
        has_groups=False,
        scans=True,
    ),
    Guide(
        "wechat",
        "微信群（旧版电脑微信）",
        "普通微信群，要有 Windows 电脑。",
        catches=(
            _BAN,
            "只能用微信 3.9.12.51，这个旧版可能登录不上",
            "所用的 WeChatFerry 声明仅供学习、不得商用",
        ),
        steps=(
            "在 Windows 上装好 64 位的微信 3.9.12.51，关掉自动更新，登录给叮咛用的小号。登录不上就只能换一种平台。",
            "在 Windows 防火墙里禁止别的电脑访问 10086 和 10087 端口：这两个端口没有密码，连上就能读聊天记录。",
            "微信和叮咛在同一台电脑上，下面就什么都不用填。第一次启动时会弹出「免责声明」，同意的话请点「确定」。",
        ),
        asks={"host": "微信所在电脑的地址（同一台就留空）", "port": "端口"},
        advanced={"timeout_s": "等待回应的秒数", "same_machine": "叮咛和微信共用一块硬盘"},
        cure="请确认微信开着并已登录，弹出的「免责声明」点了确定。微信在另一台电脑上的话，再检查地址、端口和那边的 WeChatFerry。",
        checked="没有发现问题。微信登录了没有，启动后才知道。",
        obstacle="这台电脑不是 Windows，请填上运行微信和 WeChatFerry 的那台电脑的地址。",
        is_official=False,
    ),
    Guide(
        "agent-wechat",
        "微信群（agent-wechat）",
        "普通微信群，旧版微信登录不上时用。",
        catches=(_BAN, "还在试验阶段", "要自己用命令行安装和运行 agent-wechat"),
        steps=(
            "按 agent-wechat 自己的说明装好，运行 wx serve，再用 wx auth login 登录小号。",
            "用 wx accounts list 查到账号编号。",
            "用 wx tokens create dingning --accounts 账号编号 --scopes read --scopes send --scopes media 生成令牌。",
        ),
        asks={"account": "账号编号", "token": "令牌"},
        advanced={"url": "agent-wechat 的地址", "timeout_s": "等待回应的秒数"},
        cure="请确认 agent-wechat 在运行、微信已登录，账号编号和令牌没填错。",
        checked="令牌可用，微信已登录。",
        is_official=False,
    ),
    Guide(
        "wecom",
        "企业微信",
        "公司或门店的内部群。",
        catches=("不能进有普通微信用户的群", _ONLY_MENTIONS, "提醒里的 @ 只是文字，不会特别通知"),
        steps=(
            "在企业微信里创建「智能机器人」，选 API 模式和长连接，名字里不要有空格。",
            "把它的 Bot ID 和 Secret 复制到下面。",
        ),
        asks={"bot_id": "Bot ID", "secret": "Secret"},
        advanced={"url": "接口地址"},
        cure="请检查网络、Bot ID 和 Secret，并确认没有别的程序在用这个机器人。",
    ),
    Guide(
        "feishu",
        "飞书",
        "用飞书或 Lark 的团队。",
        catches=("要多装一个较大的组件", "免费版每月的调用次数有上限，用完后提醒发不出去"),
        steps=(
            "在 open.feishu.cn/app 创建「企业自建应用」，添加「机器人」能力。",
            "开通权限：im:message、im:message:send_as_bot、im:message.p2p_msg:readonly、"
            "im:message.group_at_msg:readonly、im:chat:readonly、im:resource。",
            "把 App ID 和 App Secret 复制到下面。",
        ),
        asks={"app_id": "App ID", "app_secret": "App Secret"},
        advanced={"domain": "接口地址（Lark 填 https://open.larksuite.com）"},
        cure="请检查网络、App ID 和 App Secret。还不行就先给应用发布一个版本。",
        obstacle='还没装飞书组件。请关掉叮咛，在它的文件夹里运行 .venv\\Scripts\\pip install ".[feishu]"'
        "（Mac 和 Linux 是 .venv/bin/pip），再重新设置。",
        once_running="回到飞书后台，在「事件」里选长连接，订阅这四个事件：im.message.receive_v1（收消息）、"
        "im.message.recalled_v1（消息撤回）、im.chat.member.user.added_v1（有人进群）、"
        "im.chat.member.user.deleted_v1（有人退群），再发布一个版本。否则叮咛收不到消息。",
    ),
    Guide(
        "dingtalk",
        "钉钉",
        "公司的内部群。",
        catches=(_ONLY_MENTIONS, "群里的提醒常常 @ 不到人，改为另发一条私聊", "免费版每月的调用次数有上限"),
        steps=(
            "在 open-dev.dingtalk.com 创建「企业内部应用」，添加机器人，选 Stream 模式。",
            "开通权限 qyapi_robot_sendmsg 和 qyapi_get_member，然后发布应用。",
            "把 Client ID 和 Client Secret 复制到下面。",
        ),
        asks={"client_id": "Client ID", "client_secret": "Client Secret"},
        advanced={
            "robot_code": "RobotCode（和 Client ID 不同才填）",
            "cool_app_code": "酷应用编码",
            "api_url": "接口地址",
            "oapi_url": "旧版接口地址",
        },
        cure="请检查网络、Client ID 和 Client Secret，并确认机器人已按 Stream 模式发布。",
    ),
    Guide(
        "onebot",
        "QQ",
        "QQ 群，通过 NapCat 等 OneBot 程序。",
        catches=("不是官方接口，可能被强制下线，请用小号", "要自己安装和运行 NapCat"),
        steps=(
            "装好 NapCat，登录给叮咛用的 QQ 小号。",
            "在它的「网络配置」里新建「WebSocket 客户端」，地址填 ws://127.0.0.1:6700/onebot/v11/ws，再设一个长一些的 Token。",
            "把同一个 Token 填到下面。",
        ),
        asks={"token": "Token"},
        advanced={"listen": "叮咛等候连接的地址", "timeout_s": "等待回应的秒数"},
        cure="请确认 NapCat 开着、QQ 已登录，两边的地址和 Token 一样，端口没有被别的程序占用。",
        checked="端口可以用。Token 对不对，启动后 NapCat 连上来才知道。",
        is_official=False,
    ),
)
GUIDES = {guide.platform: guide for guide in _GUIDES}
