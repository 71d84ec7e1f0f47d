"""Plays one message through a twin of the bot, which has a scratch copy of the database and no way out.

The twin has its own services, so every cache, timer and counter that the message touches goes with it.
"""

import copy
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NoReturn, cast

from loguru import logger
from opentelemetry import trace
from sqlalchemy import func, select, update

from dashboard.rehearsal import MODEL, Rehearsal
from function_calls.mcp.names import title as tools_title
from function_calls.registry import Registry, WithTools
from function_calls.spec import Refusal
from platforms.base import Platform
from platforms.messages import Message, Outgoing
from runtime.bot import Bot
from runtime.composing import compose
from runtime.intake import Intake
from services.assistant import NoAnswer
from services.hub import Services
from services.mcp.model import ServerDown
from services.web import Unavailable
from storage.copying import scratch_copy
from storage.database import Database
from storage.files import File
from storage.identity import EVERYONE
from storage.tables.queues import Delivery, OutboxRow, RequestRow

_ONE_COPY_AT_A_TIME = threading.Lock()
_UNSAMPLED = trace.NonRecordingSpan(trace.SpanContext(trace_id=1, span_id=1, is_remote=False))


def rehearse(bot: Bot, message: Message) -> Rehearsal:
    rehearsal = Rehearsal()
    with (
        _ONE_COPY_AT_A_TIME,
        scratch_copy(bot.services.database) as database,
        logger.contextualize(request="trial"),
        trace.use_span(_UNSAMPLED),
    ):
        twin = _twin(bot, database, rehearsal)
        with closing(twin.services) as services:
            [(last_sent,)] = database.rows(select(func.coalesce(func.max(OutboxRow.id), 0)))
            intake = Intake(twin, commands_per_minute=0)
            if request := intake.admit(intake.address(message)):
                twin.router.prepare(request).run()
            with database.read() as session:
                stored = select(RequestRow).filter_by(chat=message.chat, message_id=message.id)
                rehearsal.request = session.scalar(stored)
            rehearsal.messages += _messages(services, message.chat.account, last_sent)
    return rehearsal


def _twin(bot: Bot, database: Database, rehearsal: Rehearsal) -> Bot:
    def bar(error: type[Exception], service: str) -> NoReturn:
        if service not in rehearsal.would_ask:
            rehearsal.would_ask.append(service)
        raise error("模型暂时连不上" if service == MODEL else f"{service}连不上，请稍后再试。")

    accounts = {}
    for name, account in bot.accounts.items():
        mute = _Mute(account.platform)
        mute.fetch = lambda *_: bar(OSError, "聊天平台（取文件）")
        accounts[name] = replace(account, platform=cast(Platform, mute))
    twin = Bot(
        bot.settings,
        database,
        bot.services.clock,
        accounts,
        bot.extra_admins,
        groups_start_full=bot.groups_start_full,
        registry=_without_plugins(bot.router.registry, rehearsal),
    )
    twin.services.web.before_call = partial(bar, Unavailable)
    twin.services.assistant.before_call = partial(bar, NoAnswer, MODEL)
    twin.services.mcp.barred = lambda server: bar(ServerDown, tools_title(server))
    twin.services.monitor.status = bot.services.monitor.status
    twin.services.feeds.address = bot.services.feeds.address
    return twin


class _Mute:
    """Of a platform, it has only what can be looked up."""

    fetch: object

    def __init__(self, platform: Platform) -> None:
        self.capabilities = platform.capabilities
        self.roster = platform.roster


def _without_plugins(registry: Registry, rehearsal: Rehearsal) -> Registry:
    def held_back(title: str, *_: object) -> NoReturn:
        rehearsal.would_run.append(title)
        raise Refusal("（这里是插件的回复）")

    safe = copy.copy(registry)
    declared = {
        name: each
        if each.is_built_in or each.is_remote
        else replace(each, handler=partial(held_back, each.title))
        for name, each in registry.functions.items()
    }
    safe.functions = WithTools(declared, registry.tools) if registry.tools else declared
    return safe


def _messages(services: Services, account: str, last_sent: int) -> Iterator[Outgoing]:
    """What was queued since that row, merged and worded as the sender does it."""
    older = (OutboxRow.id <= last_sent) & (OutboxRow.state == Delivery.QUEUED)
    services.database.execute(update(OutboxRow).where(older).values(state=Delivery.WITHDRAWN))
    while batch := services.outbox.next_batch(account):
        key, chat, now = services.outbox.claim(batch) or "", batch[0].chat, services.clock()
        if batch[0].file_name:
            yield Outgoing(key, chat, "", file=File(batch[0].file_name, b""))
        else:
            everyone = list(services.directory.small_group_members(chat) or [EVERYONE])
            yield Outgoing(key, chat, *compose(batch, now, now, everyone.copy))
