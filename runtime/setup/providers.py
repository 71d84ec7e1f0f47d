"""The models that the page offers by name. They are those of the settings template."""

from typing import Any, NamedTuple

_NO_THINKING = {"thinking": {"type": "disabled"}}


class Provider(NamedTuple):
    title: str
    entry: dict[str, Any]


def _provider(title: str, base_url: str, model: str, extra_body: dict[str, Any], **more: int) -> Provider:
    return Provider(title, {"base_url": base_url, "model": model, "extra_body": extra_body, **more})


PROVIDERS = {
    "deepseek": _provider("DeepSeek", "https://api.deepseek.com", "deepseek-flash", _NO_THINKING),
    "qwen": _provider(
        "通义千问（阿里云百炼）",
        "https://dashscope.aliyuncs.com/compatible-mode/v1",
        "qwen3.8-flash",
        {"enable_thinking": False},
    ),
    "glm": _provider("智谱 GLM", "https://open.bigmodel.cn/api/paas/v4", "glm-4.7-flash", _NO_THINKING),
    "kimi": _provider("Kimi", "https://api.moonshot.cn/v1", "kimi-k2.6", _NO_THINKING),
    "ollama": _provider(
        "这台电脑上的 Ollama（不用密钥）",
        "http://127.0.0.1:11434/v1",
        "qwen3:8b",
        {"reasoning_effort": "none"},
        deadline_s=120,
    ),
    "other": Provider("其他（兼容 OpenAI 接口）", {}),
}
