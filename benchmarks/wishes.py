"""How often a model that only says "done" is followed by the line that nothing was stored.

    python -m benchmarks.wishes FILE... [--show]

Each line of a file is one message. The share should be high for wishes, and low for talk.
"""

from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path

from loguru import logger

from function_calls.llm.prose import MARK, NOTHING_STORED
from platforms.messages import Message
from runtime.conversation import Conversation, temporary_conversation
from runtime.settings import Settings
from storage.identity import Chat
from tests.standins.model import ModelServer, says

NOW = datetime(2026, 3, 2, 9)


def answer(conversation: Conversation, member: str, text: str) -> str:
    chat, now = Chat(conversation.account, member, is_group=True), conversation.clock()
    message = Message(
        id=member, chat=chat, sender_id=member, sender_name="张三", at=now, text=text, to_bot=True
    )
    return "\n".join(said.message.text for said in conversation.hear(message))


def report(path: Path, settings: Settings, *, show: bool) -> None:
    texts = [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    with temporary_conversation(settings, NOW.replace(tzinfo=settings.timezone)) as conversation:
        replies = [(text, answer(conversation, f"m{number}", text)) for number, text in enumerate(texts)]
    warned = [(text, NOTHING_STORED in reply) for text, reply in replies if MARK in reply]
    count = sum(has_line for _, has_line in warned)
    print(f"{path.name}: {len(warned)} of {len(texts)} reach the model, and {count} of those get the line")
    for text, has_line in warned if show else ():
        print("  line" if has_line else "  none", text)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="list each message that reaches the model")
    options = parser.parse_args()
    logger.remove()
    with ModelServer() as server:
        server.always(says("好，办妥了"))
        # Weather and news get an error from the stand-in, and no outside host is asked.
        local = {"weather": {"base_url": server.base_url}, "news": {"feeds": [server.base_url]}}
        settings = Settings.model_validate({"models": [{"base_url": server.base_url, "model": "m"}], **local})
        for path in options.files:
            report(path, settings, show=options.show)


if __name__ == "__main__":
    main()
