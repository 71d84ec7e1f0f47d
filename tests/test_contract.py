"""What holds for every registered function, and for every example in the guide."""

import re
from pathlib import Path

import pytest

from chinese import Instant, Repeat, fold, parse_time
from function_calls.catalog import FEATURES
from function_calls.journal import Entry
from function_calls.registry import Registry
from function_calls.spec import FunctionCall
from services.access import Role

FUNCTIONS = Registry(FEATURES).functions
GUIDE = (Path(__file__).parents[1] / "docs" / "guide.md").read_text(encoding="utf-8")
GUIDE_EXAMPLES = [
    example
    for cell in re.findall(r"^\| (`.+?) \|", GUIDE, re.MULTILINE)
    for example in re.findall("`(.+?)`", cell)
]
JUNK = [None, "", "\0", "很" * 5000, -1, 10**30, 1.5, True, [], [[]], {"a": 1}]

every_function = pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)


def caller(bot, function, member_id="boss"):
    bot.member("li", "李四", group="team")
    bot.member("wang", "王建国", group="team")
    return bot.member(member_id, "某人", group=None if function and function.scope == "private" else "team")


def direct_calls(person, text):
    router = person.bot.conversation.bot.router
    return [call.name for call in router.decide(router.normalize(person.message(text.replace("<br>", "\n"))))]


def call_as(person, name, arguments):
    conversation = person.bot.conversation
    request = conversation.bot.store(
        person.message("……"), [Entry(call=FunctionCall(name=name, arguments=arguments))]
    )
    conversation.bot.router.prepare(request).run()
    return person.bot.collect(conversation.settle())


def test_no_two_functions_share_a_name():
    assert len(FUNCTIONS) == sum(len(feature.functions.items) for feature in FEATURES)


@every_function
def test_its_examples_reach_it_without_a_model(bot, function):
    person = caller(bot, function)
    assert function.description
    for example in function.examples:
        assert function.name in direct_calls(person, example), example
        assert not function.writes or function.is_asked_for(fold(example)), example


@every_function
def test_no_arguments_can_break_it(bot, function):
    person = caller(bot, function)
    bot.services.switches.set(person.chat, {function.feature.name: True})
    fields = function.args.model_fields
    for arguments in [{}, *(dict.fromkeys(fields, junk) for junk in JUNK if fields)]:
        replies = call_as(person, function.name, arguments)
        assert replies, arguments
        assert not re.search(r"出错了|Traceback|Error|\{'", replies[0].text), (arguments, replies[0].text)


@pytest.mark.parametrize(
    "name", [name for name, f in FUNCTIONS.items() if f.role > Role.MEMBER and f.scope != "private"]
)
def test_a_member_cannot_call_an_admins_function(bot, name):
    [reply] = call_as(caller(bot, None, "zhang"), name, {})
    assert reply.calls == [(name, False)]
    assert "管理员" in reply.text


@pytest.mark.parametrize("name", [name for name, f in FUNCTIONS.items() if f.scope != "any"])
def test_a_function_keeps_to_its_kind_of_chat(bot, name):
    person = bot.member("boss", "王总", group="team" if FUNCTIONS[name].scope == "private" else None)
    [reply] = call_as(person, name, {})
    assert reply.calls == [(name, False)]


def meaning(person, text):
    """Each call with the arguments that matter, its times resolved and its defaults left out."""
    router = person.bot.conversation.bot.router
    utterance = router.normalize(person.message(text.replace("<br>", "\n")))
    return " + ".join(
        " ".join(
            [
                call.name,
                *(
                    f"{k}={_resolved(k, v, utterance)}"
                    for k, v in sorted(call.arguments.items())
                    if v and k != "text"
                ),
            ]
        )
        for call in router.decide(utterance)
    )


def _resolved(name, value, u):
    match parse_time(value, u.now, context=u.text) if name == "time_spec" else None:
        case Instant(at=at):
            return f"{at:%m-%d %H:%M}"
        case Repeat() as repeat:
            return repeat.describe()
    return ("、".join(map(str, value)) if isinstance(value, list) else str(value)).replace("\n", "<br>")


def test_every_example_in_the_guide_means_what_it_should_without_a_model(bot):
    person = caller(bot, None)
    rows = Path(__file__).with_name("guide_calls.txt").read_text(encoding="utf-8").splitlines()
    expected = dict(row.split(" → ") for row in rows)
    assert set(GUIDE_EXAMPLES) <= set(expected)
    assert {text: meaning(person, text) for text in expected} == expected


def test_help_shows_only_what_the_member_may_use(zhang, boss):
    assert "启用本群" in boss.says("帮助 管理").text
    assert "启用本群" not in zhang.says("帮助 管理").text
    assert "取消提醒 3" in zhang.says("帮助 提醒").text


def test_without_a_model_other_talk_gets_the_help(zhang):
    reply = zhang.says("讲个笑话")
    assert reply.calls == []
    assert "明天下午3点提醒我开会" in reply.text
