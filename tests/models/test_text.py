import pytest

from services.models import estimate_tokens, strip_markdown


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        ("## 标题\n\n---\n\n> 引用", "标题\n\n引用"),
        ("**注意：**请带*雨伞*和 _水_ ~~帽子~~ ***快***", "注意：请带雨伞和 水 帽子 快"),
        ("共**38**元，**3*4**，第1**名**", "共38元，3*4，第1名"),
        ("```python\n# x\na = b**2 * *c*\n```\n用 `*p*`", "# x\na = b**2 * *c*\n用 *p*"),
        ("| 项 | 价 |\n|:--|--:|\n| **茶** | 3 |", "项 | 价\n茶 | 3"),
        ("[百科](https://a.cn/x_(y)) ![](https://a.cn/p)", "百科（https://a.cn/x_(y)） https://a.cn/p"),
        ("**https://a.cn/_x_** <https://b.cn>", "https://a.cn/_x_ https://b.cn"),
        ("- 一\r\n  * 二\r\n3. 三", "• 一\n  • 二\n3. 三"),
    ],
)
def test_markdown_becomes_plain(markdown, plain):
    assert strip_markdown(markdown) == plain


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3*4*5 和 3 * 4 * 5，2**3 + 4**2",
        "苹果*3，香蕉*2",
        "a_b_c __init__ 文件_副本_2",
        "#1 和 #话题#",
        "https://a.cn/_x_/*y*/z?a=1&copy=2",
        "138****5678 和 139****1234",
        r"C:\data\*.txt 和 *.csv",
        "-5℃，3~5 天 (*^_^*) >_<",
        "a | b，[微笑](真的)",
    ],
)
def test_plain_text_is_left_alone(text):
    assert strip_markdown(text) == text


@pytest.mark.parametrize(("text", "tokens"), [("", 0), ("abcd", 2), ("你好", 2), ("😀", 2), ("\ud83d", 1)])
def test_token_estimate(text, tokens):
    assert estimate_tokens(text) == tokens
