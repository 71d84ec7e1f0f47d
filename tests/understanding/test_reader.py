"""The weights, and what holds however the features are ordered."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from chinese import STATUTORY
from function_calls.catalog import FEATURES
from function_calls.registry import Registry
from function_calls.understanding import sentences
from function_calls.understanding.explaining import explain
from function_calls.understanding.reader import NO_INTENT, WEIGHTS
from services.ledger.parsing.reading import KINDS, ROLES
from tests.test_contract import GUIDE_EXAMPLES

NOW = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Shanghai"))
KNOWN = [sentence for path in sentences.files() for sentence in sentences.read(path)]


def test_the_weights_are_built_from_these_sentences():
    built_from = sentences.DIGEST.read_text(encoding="utf-8").strip()
    assert built_from == sentences.digest(), "run: python -m scripts.train_reader"


def test_the_weights_are_small():
    assert sum(path.stat().st_size for path in (*WEIGHTS.iterdir(), ROLES, KINDS)) < 5_000_000


def test_every_intent_that_a_feature_hears_has_sentences():
    heard = {intent for feature in FEATURES for rule in feature.rules.items for intent in rule.intents}
    assert heard <= {sentence.intent for sentence in KNOWN}


def test_a_third_of_the_sentences_ask_for_nothing():
    assert sum(sentence.intent == NO_INTENT for sentence in KNOWN) > 0.3 * len(KNOWN)


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "sentences.txt"
    path.write_bytes("\ufeff#reminder.set \r\n\r\n[w 三点]叫我[c 关火[捂脸]]\\n谢谢\r\n".encode())
    [sentence] = sentences.read(path)
    assert sentence == ("reminder.set", (("w", "三点"), ("-", "叫我"), ("c", "关火[捂脸]"), ("-", "\n谢谢")))


@pytest.mark.parametrize("text", ["#none\n[w 三点叫我", "\n没有标题"])
def test_a_broken_line_is_named(tmp_path, text):
    (path := tmp_path / "sentences.txt").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match="line 2"):
        list(sentences.read(path))


def test_the_order_of_the_features_means_nothing():
    forward, backward = Registry(FEATURES), Registry(FEATURES[::-1])
    for text in [*GUIDE_EXAMPLES, *(sentence.text for sentence in KNOWN[::200])]:
        assert explain(text, NOW, forward, STATUTORY) == explain(text, NOW, backward, STATUTORY), text
