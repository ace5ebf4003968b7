from pathlib import Path

import reteller

README = (Path(__file__).parents[2] / "README.md").read_text("utf-8")


def test_the_first_example_is_what_reteller_writes(examples):
    like, old, new = (examples / "shops" / name for name in ("may.md", "may.csv", "june.csv"))
    report = reteller.write(new, like, old)
    assert "We missed our target of $60,000." in report.text
    assert [
        text for text in (like.read_text(), new.read_text(), report.text) if text not in README
    ] == []
