"""The settings of every platform that an account can name."""

from platforms.agent_wechat.settings import AgentWeChatSettings
from platforms.dingtalk.settings import DingTalkSettings
from platforms.feishu.settings import FeishuSettings
from platforms.ilink.settings import ILinkSettings
from platforms.onebot.settings import OneBotSettings
from platforms.wechat.settings import WeChatSettings
from platforms.wecom.settings import WeComSettings

AnyAccount = (
    WeChatSettings
    | AgentWeChatSettings
    | OneBotSettings
    | FeishuSettings
    | WeComSettings
    | ILinkSettings
    | DingTalkSettings
)
