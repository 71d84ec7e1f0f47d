"""Write chinese/simplified.txt from OpenCC's TSCharacters (https://github.com/BYVoid/OpenCC, Apache-2.0).

pip install opencc-python-reimplemented
python scripts/simplified_characters.py
"""

from importlib.resources import files
from pathlib import Path

TABLE = Path(__file__).parent.parent / "chinese" / "simplified.txt"
HEADER = (
    "# Adapted from TSCharacters of OpenCC (https://github.com/BYVoid/OpenCC), under the Apache License 2.0\n"
    "# (https://www.apache.org/licenses/LICENSE-2.0). Each traditional character precedes its simplified form.\n"
)
# Simplified text uses these too, in words and names such as 乾隆, 瞭望 and 哪吒.
KEPT = "乾剋吒夥彷徵捱甯瞭祇薹藉覆阪"
VARIANTS = {"擡": "抬", "妳": "你", "於": "于"}
PAIRS_IN_A_LINE = 40


def main() -> None:
    source = (files("opencc") / "dictionary" / "TSCharacters.txt").read_text(encoding="utf-8")
    table = {old: new for old, new, *_ in map(str.split, source.splitlines()) if old not in KEPT} | VARIANTS
    # A second lookup follows a chain to its end, so that folding twice changes nothing.
    pairs = [old + table.get(new, new) for old, new in sorted(table.items()) if old != new]
    lines = (" ".join(pairs[at : at + PAIRS_IN_A_LINE]) for at in range(0, len(pairs), PAIRS_IN_A_LINE))
    TABLE.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
