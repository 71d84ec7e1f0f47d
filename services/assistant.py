"""The model as one chat sees it: that chat's choice of model, its persona, and its token budget."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import select

from services.clock import Clock
from services.models import Completion, ModelClient, ModelError, Trouble
from services.notices import Notices
from services.preferences import Preference, Preferences
from services.settings import ServiceSettings
from services.steps import StepRecorder
from storage.database import Database
from storage.identity import Chat
from storage.tables.chats import TokenUseRow

_FOR_MEMBERS = {
    Trouble.CREDIT: "模型账户的余额不足",
    Trouble.KEY: "模型的密钥无效",
    Trouble.MODEL: "配置的模型不存在或已下线",
    Trouble.RATE: "模型请求太频繁，被限流了",
    Trouble.FILTER: "这条内容被模型服务的内容审核拦下了",
    Trouble.TIMEOUT: "模型响应超时了",
    Trouble.UNAVAILABLE: "模型暂时连不上",
}


class NoAnswer(Exception):
    """The model gave nothing. The text is a short reason for the member."""

    def __init__(self, reason: str, trouble: Trouble | None = None) -> None:
        super().__init__(reason)
        self.trouble = trouble


class Voice(Preference):
    section = "voice"
    model: str | None = None
    persona: str | None = None


class Assistant:
    def __init__(
        self,
        settings: ServiceSettings,
        database: Database,
        clock: Clock,
        preferences: Preferences,
        notices: Notices,
    ) -> None:
        self._settings = settings
        self._database = database
        self._clock = clock
        self._preferences = preferences
        self._notices = notices
        self._client = ModelClient(settings.models, self._report)
        self.models = self._client.names
        self.before_call: Callable[[], None] = lambda: None
        """It may raise `NoAnswer`, and then nothing is asked."""

    def close(self) -> None:
        self._client.close()

    def persona(self, chat: Chat) -> str:
        return self._preferences.get(chat, Voice).persona or self._settings.chat.persona

    def set_persona(self, chat: Chat, persona: str | None) -> None:
        self._preferences.update(chat, Voice, persona=persona)

    def model(self, chat: Chat) -> str | None:
        chosen = self._preferences.get(chat, Voice).model
        return chosen if chosen in self.models else next(iter(self.models), None)

    def set_model(self, chat: Chat, name: str) -> None:
        self._preferences.update(chat, Voice, model=name)

    def ask(
        self, chat: Chat, steps: StepRecorder, messages: list[dict[str, Any]], **options: Any
    ) -> Completion:
        """One recorded and counted model call, or `NoAnswer`. `options` go to `ModelClient.complete`.

        It waits on the network, so call it before the first write of a transaction.
        """
        if not self.models:
            raise NoAnswer("没有配置模型")
        if 0 < self._settings.chat.daily_tokens <= self.tokens_today(chat):
            raise NoAnswer("这里今天的模型额度已经用完")
        self.before_call()
        with steps.step("model", input=messages[-1].get("content")) as step:
            try:
                completion = self._client.complete(messages, prefer=self.model(chat), **options)
            except ModelError as error:
                raise NoAnswer(_FOR_MEMBERS[error.trouble], error.trouble) from error
            tokens = completion.prompt_tokens + completion.completion_tokens
            step.description, step.output = f"{completion.provider}, {tokens} tokens", completion.message
        self._count(chat, tokens)
        return completion

    def tokens_today(self, chat: Chat) -> int:
        with self._database.read() as session:
            return session.scalar(select(TokenUseRow.tokens).filter_by(chat=chat, day=self._today())) or 0

    def _count(self, chat: Chat, tokens: int) -> None:
        with self._database.apart(), self._database.transaction():
            row = {"chat": chat, "day": self._today(), "tokens": self.tokens_today(chat) + tokens}
            self._database.upsert(TokenUseRow, [row])

    def _today(self) -> str:
        return self._clock().astimezone(self._settings.timezone).date().isoformat()

    def _report(self, name: str, trouble: Trouble) -> None:
        with self._database.apart():
            self._notices.tell_admins(f"模型 {name}：{_FOR_MEMBERS[trouble]}。提醒等不用模型的功能不受影响。")
