"""Gets the words of a voice message: from the platform, or else from the transcription endpoint."""

from loguru import logger

from function_calls.addressing import after_name
from function_calls.context import Context
from platforms.messages import Attachment, Message, storable
from services.models import ModelError
from services.senses import Imperceptible, speech

MAX_HEARD = 4000
_TYPE_IT = "可以用语音转文字或打字发给我，比如：明天下午3点提醒我开会"
_FAILED = f"这条语音没能转成文字，什么都没有做。{_TYPE_IT}"


def is_unheard(message: Message) -> bool:
    return message.kind == "voice" and not message.text and message.attachment is not None


def heard(ctx: Context) -> Message:
    """The message with its words. They are stored, so that a restart goes on with the same ones."""
    assert ctx.message.attachment is not None
    text = listen(ctx, ctx.message.attachment)
    text = after_name(text, ctx.services.settings.name) or text
    message = ctx.message.model_copy(update={"text": text, "attachment": None})
    ctx.services.inbox.save_message(ctx.request_id, message.model_dump(mode="json", exclude_defaults=True))
    return message


def listen(ctx: Context, voice: Attachment) -> str:
    """It waits on the network, and raises `Imperceptible` or `FileUnavailable`."""
    with ctx.steps.step("listen"):
        text = _by_the_platform(ctx, voice)
        if not text and ctx.services.settings.transcription:
            text = _by_the_endpoint(ctx, voice, ctx.services.settings.transcription)
    if text is None:
        raise Imperceptible(f"我听不了语音，只能读文字。{_TYPE_IT}")
    if not any(map(str.isalnum, text)):
        raise Imperceptible(_FAILED)
    if len(text) > MAX_HEARD:
        raise Imperceptible(f"这条语音太长了，我没有处理。一次最多 {MAX_HEARD} 个字。")
    return storable(text).strip()


def _by_the_platform(ctx: Context, voice: Attachment) -> str | None:
    """None if it has no such service, and empty if that failed."""
    try:
        return ctx.services.platform_transcript(ctx.chat, voice)
    except OSError as error:
        logger.warning("The platform could not transcribe a voice message: {}", error)
        return ""


def _by_the_endpoint(ctx: Context, voice: Attachment, settings: speech.TranscriptionSettings) -> str:
    recording = ctx.services.fetch_file(ctx.chat, voice, speech.MAX_BYTES)
    extension = speech.format_of(recording) or voice.name.rpartition(".")[2].lower()
    if extension == "silk":  # Tencent's own codec.
        raise Imperceptible(f"这种格式的语音我听不了。{_TYPE_IT}")
    try:
        return speech.transcribe(settings, recording, extension if extension.isalnum() else "mp3")
    except ModelError as error:
        logger.warning("The transcription endpoint failed: {}", error)
        return ""
