import json
from pathlib import Path

import pytest

import reteller

LINES = (Path(__file__).parent / "cases" / "small.jsonl").read_text().splitlines()


def cases(verb):
    found = [case for case in map(json.loads, LINES) if case["verb"] == verb]
    return pytest.mark.parametrize("case", found, ids=[case["id"] for case in found])


@cases("write")
def test_write(case, write):
    text = write(case["like"], case["like_table"], case["table"]).text
    assert [words for words in case["contains"] if words not in text] == []
    assert [words for words in case["lacks"] if words in text] == []
    assert any(words in text for words in case.get("one_of", case["contains"]))


@cases("check")
def test_check(case, csv):
    findings = reteller.check(case["text"], csv(case["table"])).findings
    assert [[f.start, f.end] for f in findings if f.verdict == "false"] == case["false_at"]
    assert findings
