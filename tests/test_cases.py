import json
from pathlib import Path

import pytest

import reteller
from reteller.language.spans import Span

FILES = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


def cases(verb):
    found = [case for case in CASES if case["verb"] == verb]
    return pytest.mark.parametrize("case", found, ids=[case["id"] for case in found])


def assert_wording(text, case):
    assert [words for words in case["contains"] if words not in text] == []
    assert [words for words in case["lacks"] if words in text] == []
    assert "one_of" not in case or any(words in text for words in case["one_of"])


@cases("write")
def test_write(case, write):
    assert_wording(write(case["like"], case.get("like_table"), case["table"]).text, case)


@cases("summarize")
def test_summarize(case):
    text = reteller.summarize(case["text"], words=case.get("words")).text
    assert_wording(text, case)
    assert case.get("min_words", 1) <= len(text.split()) <= case["max_words"]


@cases("simplify")
def test_simplify(case):
    assert_wording(reteller.simplify(case["text"]).text, case)


@cases("check")
def test_check(case, csv):
    findings = reteller.check(case["text"], csv(case["table"])).findings
    false = [Span(f.start, f.end) for f in findings if f.verdict == "false"]
    wanted = [Span(*span) for span in case["false_at"]]
    assert [span for span in wanted if not any(map(span.overlaps, false))] == []
    assert [span for span in false if not any(map(span.overlaps, wanted))] == []
    assert findings
    assert not case.get("all_true") or {f.verdict for f in findings} == {"true"}
