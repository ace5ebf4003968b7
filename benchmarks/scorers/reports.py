"""Score rewritten reports against what their authors really published next.

Figures (years too) are aligned in order and match when they agree at the coarser
precision. Causes ("due to ...") are cut from both texts first: a table cannot give them.
A case is `right` when its figures, direction words and names are the published ones and
it keeps 80% of the published words. `strict` cases are those whose author changed only facts.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

Case = dict[str, Any]
Figure = tuple[float, float]  # value, half of its last printed place

SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
SPELLED = "two three four five six seven eight nine ten eleven twelve"
WORDS = {word: number for number, word in enumerate(SPELLED.split(), 2)}
FIGURE = re.compile(
    rf"(\d+(?:,\d{{3}})*(?:\.\d+)?|\b(?:{'|'.join(WORDS)})\b)\s*({'|'.join(SCALES)})?"
)
BECAUSE = (
    r"(?:(?:primarily|mainly|largely|principally) )?"
    r"(?:due (?:primarily )?to|driven (?:primarily |largely )?by|as a result of"
    r"|reflecting|resulting from)"
)
WHOLE_CAUSE = rf"\b(?:(?:was|were|is) {BECAUSE}|reflects)"
VENUE = r" at (?:the )?(?:[A-Z&][\w.]* )+(?:in (?:[A-Z]\w+ )+)?"
UP = r"increas(?:e|ed|es|ing)|rose|risen|grew|grown|growth|up(?= (?:from|by|\$?\d))"
DOWN = r"decreas(?:e|ed|es|ing)|fell|fallen|declin(?:e|ed|es)|dropped|down(?= (?:from|by|\$?\d))"


def without_causes(text: str) -> str:
    """Cut each cause to its sentence's end; "X was due to Y" goes whole."""
    parts = re.split(r"(?<=\.)\s+(?=[A-Z])", text)
    kept = [part for part in parts if not re.search(WHOLE_CAUSE, part)]
    return " ".join(re.split(rf"\b{BECAUSE}", part)[0] for part in kept)


def figures(text: str) -> list[Figure]:
    found = []
    for digits, word in FIGURE.findall(text.lower()):
        scale = SCALES.get(word, 1.0)
        value = WORDS.get(digits) or float(digits.replace(",", ""))
        found.append((value * scale, 0.5 * scale / 10 ** len(digits.partition(".")[2])))
    return found


def agree(a: Figure, b: Figure) -> bool:
    return abs(a[0] - b[0]) <= max(a[1], b[1]) * 1.0001 and (a[1] != b[1] or a[0] == b[0])


def aligned(left: list[Figure], right: list[Figure]) -> int:
    """Length of the longest common subsequence."""
    row = [0] * (len(right) + 1)
    for a in left:
        above, row = row, [0]
        for j, b in enumerate(right):
            row.append(above[j] + 1 if agree(a, b) else max(above[j + 1], row[j]))
    return row[-1]


def directions(text: str) -> list[bool]:
    return [bool(up) for up, _ in re.findall(rf"\b(?:({UP})|({DOWN}))\b", text.lower())]


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[a-z]+", text.lower()))


def names_are_right(text: str, gold: str, case: Case) -> bool:
    """The names that the author swapped, and that the inputs hold, are swapped here too."""
    old = set(words(case["example_table"] + " " + (case.get("example_title") or "")))
    new = set(words(case["table"] + " " + (case.get("title") or "")))

    def only_in(a: str, b: str) -> set[str]:
        return {name.lower() for name in re.findall(r"\b[A-Z][a-z]{2,}", a)} - set(words(b))

    needed = only_in(gold, case["example_text"]) & new
    stale = only_in(case["example_text"], case["gold_text"]) & old
    return needed <= set(words(text)) and not stale & set(words(text))


def judge(text: str, case: Case) -> Counter[str]:
    text, gold = without_causes(text), without_causes(case["gold_text"])
    if case["source"] == "rotowire":
        gold = re.sub(VENUE, " ", gold)
    said, wanted = figures(text), figures(gold)
    ours, theirs = words(text), words(gold)
    kept = (ours & theirs).total() / theirs.total() if theirs else 1.0
    hits, same_way = aligned(said, wanted), directions(text) == directions(gold)
    flips = directions(without_causes(case["example_text"])) != directions(gold)
    return Counter(
        cases=1, said=len(said), wanted=len(wanted), hits=hits, flips=flips,
        flips_right=flips and same_way,
        right=hits == len(said) == len(wanted) and same_way and kept >= 0.8
        and names_are_right(text, gold, case),
    )  # fmt: skip


def score(rows: Iterable[tuple[str, Case]]) -> dict[str, dict[str, float]]:
    totals: dict[str, Counter[str]] = {}
    for text, case in rows:
        strict = ["strict", f"strict {case['source']}"] if case["masked_similarity"] == 1 else []
        if figures(without_causes(case["gold_text"])):
            for group in ["all", *strict]:
                totals.setdefault(group, Counter()).update(judge(text, case))
    return {
        group: {
            "cases": t["cases"],
            "right_%": round(100 * t["right"] / t["cases"], 1),
            "figure_P": round(100 * t["hits"] / max(t["said"], 1), 1),
            "figure_R": round(100 * t["hits"] / max(t["wanted"], 1), 1),
            "flips": t["flips"],
            "flips_right": t["flips_right"],
        }
        for group, t in sorted(totals.items())
    }
