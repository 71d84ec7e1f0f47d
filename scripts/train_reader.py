"""Builds the reader's weights from the features' labelled sentences. The same data gives the same weights.

    python -m scripts.train_reader [--hold-out] [MODEL ...]

A model is `intents`, the ledger's `roles` or `kinds`, or the word before the dot of some intents, for their tagger.
`--hold-out` trains without a tenth of the sentences and prints the mistakes made on those; build the weights
again afterwards.
"""

import lzma
import re
import struct
from argparse import ArgumentParser
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zlib import crc32
from zoneinfo import ZoneInfo

from pycrfsuite import Tagger, Trainer

from chinese import find_times, fold
from function_calls.understanding import regression, sentences
from function_calls.understanding.clues import message_clues, token_clues
from function_calls.understanding.reader import INTENTS, NO_INTENT, UNTAGGED, WEIGHTS, intents_of, tag_words
from function_calls.understanding.sentences import Sentence
from function_calls.understanding.spans import MENTION_MARK, Token, tokenize
from scripts import money_examples as money
from scripts import split_examples
from services.crf import crf

NOW = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Shanghai"))
COPIES = 2
"""So many variants of each tagged sentence teach that the frame matters, and not what fills it."""
PENALTIES = {
    "intents": {"c1": 0.16, "c2": 0.35, "max_iterations": 70},
    "roles": {"c1": 0.17, "c2": 0.15, "max_iterations": 100},
    "kinds": {"c1": 0.2, "c2": 0.1, "max_iterations": 100},
    "split": {"c1": 0.1, "c2": 0.3, "max_iterations": 70},
    "tagger": {"c1": 0.3, "c2": 0.4, "max_iterations": 70},
}
_STORY = re.compile("(.*[^，。 ](?:提醒|[叫喊催])我)([^，。了过的吗呢没不也是]{2,8})(，.*|)")
"""Talk of being reminded stays talk, whatever the errand in it."""
_SWAPPED = {"ledger": "poj"}
"""The tags whose words may change places, for a tagger that differs from the rest."""
_FEATURE_TABLE, _FEATURE = 28, struct.Struct("<12sd")
"""Where a CRFsuite file gives the place of its features, and the layout of one."""
_SMALL_WINDOW = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 2**18}]
"""The daemon's allocator keeps the memory that unpacking took, and the usual window takes 8 MB."""
_PLENTY = 5000
_SHORT = 9
_OPENINGS = (
    "那个",
    "嗯",
    "哎",
    "叮咛",
    "对了，",
    "那个啥",
    "就是",
    "呃，",
    "诶 ",
    "好的，",
    "那",
    "顺便",
    "另外",
    "还有",
)
_CLOSINGS = ("。", "啊", "哈", "！", "～", "😊", "哦", "呀", "[捂脸]")


@cache
def labelled(sentence: Sentence) -> tuple[list[Token], list[str]]:
    """A capital opens a part. A span of the grammar's takes the tag of its last character."""
    folded = re.sub(r"(?<=@)[^\s,。、@]{1,4}", lambda name: MENTION_MARK * len(name[0]), fold(sentence.text))
    tokens = tokenize(folded, find_times(folded, NOW))
    owners = [index for index, (_, words) in enumerate(sentence.parts) for _ in words]
    labels, previous = [], None
    for token in tokens:
        owner = owners[token.end - 1]
        tag = sentence.parts[owner][0]
        labels.append(tag if owner == previous else tag.upper())
        previous = owner
    return tokens, labels


def varied(originals: Sequence[Sentence]) -> Iterator[Sentence]:
    """A sentence's variants hardly depend on the other sentences, so a new line disturbs little but its own kind."""
    fillings = defaultdict(list)
    for sentence in originals:
        for tag, words in sentence.parts:
            if _is_swappable(sentence.intent.partition(".")[0], tag, words):
                fillings[sentence.intent.partition(".")[0], tag, _has_a_time(words)].append(
                    (crc32((sentence.text + words).encode()), words)
                )
    for ring in fillings.values():
        ring.sort()
    for sentence in originals:
        yield sentence
        chance = Random(sentence.text)
        family = sentence.intent.partition(".")[0]
        if sentence.intent == NO_INTENT and (story := _STORY.fullmatch(sentence.text)):
            sentence = Sentence(NO_INTENT, ((UNTAGGED, story[1]), ("c", story[2]), (UNTAGGED, story[3])))
            family = "reminder"
        for _ in range(COPIES if _is_tagged(sentence) else 1):
            parts = [
                (
                    tag,
                    _drawn(fillings[family, tag, _has_a_time(words)], chance)
                    if _is_swappable(family, tag, words)
                    else words,
                )
                for tag, words in sentence.parts
            ]
            if (roll := chance.random()) < 0.4:  # Dictation has spaces for commas, or nothing.
                parts = [(tag, re.sub("[，。]", " " * (roll < 0.12), words)) for tag, words in parts]
            if chance.random() < 0.2:
                parts.insert(0, (UNTAGGED, chance.choice(_OPENINGS)))
            if chance.random() < 0.25:
                parts.append((UNTAGGED, chance.choice(_CLOSINGS)))
            yield Sentence(sentence.intent, tuple(part for part in parts if part[1]))


def _drawn(ring: list[tuple[int, str]], chance: Random) -> str:
    return ring[bisect(ring, (chance.getrandbits(32), "")) % len(ring)][1]


def _is_swappable(family: str, tag: str, words: str) -> bool:
    return tag in _SWAPPED.get(family, "cr") and len(words) <= 14


@cache
def _has_a_time(words: str) -> bool:
    return bool(find_times(words, NOW) or re.match(r"[第\d]|所有|全", words))


def _is_tagged(sentence: Sentence) -> bool:
    return any(tag != UNTAGGED for tag, _ in sentence.parts)


def _of(model: str, known: Iterable[Sentence]) -> list[Sentence]:
    if model in money.PATHS:
        return [s for s in known if money.is_about_money(s) or (model == "kinds" and money.is_mere_talk(s))]
    own = (money.without_amounts(s) for s in known if model in (INTENTS, s.intent.partition(".")[0]))
    # Most bills name nobody, and a quarter of those teaches that as well as all.
    return [s for s in own if model != "ledger" or _is_tagged(s) or crc32(s.text.encode()) % 4 == 1]


def _example(sentence: Sentence, model: str) -> tuple[list[list[str]], list[str]]:
    tokens, labels = labelled(sentence)
    if model == INTENTS:
        return [[str(regression.key_of(clue)) for clue in message_clues(tokens)]], [sentence.intent]
    return token_clues(tokens, sentence.intent), labels


def _examples(sentences: Sequence[Sentence], model: str) -> Iterable[money.Example]:
    return (
        money.examples(sentences, model) if model in money.PATHS else (_example(s, model) for s in sentences)
    )


def _path(model: str) -> Path:
    return money.PATHS.get(model, WEIGHTS / f"{model}.xz")


def train(known: Sequence[Sentence], model: str) -> None:
    own = _of(model, known)
    # A clue that only a sentence or two have would fill the weights, and say little of the next message.
    seen = Counter(clue for items, _ in _examples(own, model) for clue in set().union(*items))
    least = 2 + (len(own) > _PLENTY and model not in money.PATHS)
    trainer = Trainer(params=PENALTIES.get(model, PENALTIES["tagger"]), verbose=False)
    # A short sentence has few clues, and the penalty would otherwise outweigh it.
    short = [sentence for sentence in own if model == INTENTS and len(sentence.text) <= _SHORT]
    every = (*own, *money.variants(own)) if model in money.PATHS else varied(own)
    every = (*every, *split_examples.variants(own)) if model == "split" else every
    for items, labels in _examples([*dict.fromkeys(every), *short], model):
        trainer.append([[clue for clue in item if seen[clue] >= least] for item in items], labels)
    with TemporaryDirectory() as folder:
        trainer.train(str(path := Path(folder, model)))
        weights = _as_regression(path) if model == INTENTS else rounded(path.read_bytes())
    _path(model).write_bytes(lzma.compress(weights, filters=_SMALL_WINDOW))


def _as_regression(trained: Path) -> bytes:
    """A CRF over one item is a logistic regression."""
    with Tagger().open(str(trained)) as tagger:
        weights = {(int(key), label): weight for (key, label), weight in tagger.info().state_features.items()}
        return regression.packed(tagger.labels(), weights)


def rounded(model: bytes) -> bytes:
    """With each weight in steps of 1/32. Its other digits are noise, and half of the compressed file."""
    (table,) = struct.unpack_from("<I", model, _FEATURE_TABLE)
    (count,) = struct.unpack_from("<I", model, table + 8)
    start = table + 12
    end = start + count * _FEATURE.size
    features = (
        _FEATURE.pack(key, round(weight * 32) / 32) for key, weight in _FEATURE.iter_unpack(model[start:end])
    )
    return b"".join([model[:start], *features, model[end:]])


def show_money_mistakes(held_out: Sequence[Sentence], model: str) -> None:
    right = tried = 0
    for sentence in _of(model, held_out):
        for items, labels in money.examples([sentence], model):
            got = [next(iter(odds.items())) for odds in crf(_path(model)).odds(items)]
            is_right = [label for label, _ in got] == labels
            right, tried = right + is_right, tried + 1
            if not is_right:
                print(*labels, "as", *(f"{label} {odds:.2f}" for label, odds in got), repr(sentence.text))
    print(f"{model}: {right} of {tried} held-out sentences are right")


def show_mistakes(held_out: Sequence[Sentence], model: str) -> None:
    right = 0
    for sentence in (own := _of(model, held_out)):
        tokens, labels = labelled(sentence)
        if model == INTENTS:
            intent, confidence = next(iter(intents_of(tokens).items()))
            is_right, got = intent == sentence.intent, f"{intent} {confidence:.2f} {sentence.text!r}"
        else:
            parts = tag_words(tokens, sentence.intent).parts
            tags = [part.tag for token in tokens for part in parts if part.start <= token.start < part.end]
            is_right = all(
                t == label.lower() or token.key in "P "
                for t, label, token in zip(tags, labels, tokens, strict=True)
            )
            got = repr("".join(f"[{part.tag} {sentence.text[part.start : part.end]}]" for part in parts))
        right += is_right
        if not is_right:
            print(f"{sentence.intent}: {got}")
    print(f"{model}: {right} of {len(own)} held-out sentences are right")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*")
    parser.add_argument("--hold-out", action="store_true")
    options = parser.parse_args()
    known = list(dict.fromkeys(sentence for path in sentences.files() for sentence in sentences.read(path)))
    held_out = {s for s in known if options.hold_out and crc32(s.text.encode()) % 10 == 0}
    models = options.models or [
        INTENTS,
        *sorted({s.intent.partition(".")[0] for s in known if _is_tagged(s)}),
        *money.PATHS,
    ]
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(partial(train, [sentence for sentence in known if sentence not in held_out]), models))
    for model in models if held_out else ():
        (show_money_mistakes if model in money.PATHS else show_mistakes)(sorted(held_out), model)
    if not (held_out or options.models):
        sentences.DIGEST.write_text(sentences.digest() + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
