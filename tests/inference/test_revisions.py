import re
from pathlib import Path

import reteller
from reteller.inference.pretrained import cache
from reteller.inference.pretrained.adapter import read_adapter
from reteller.inference.pretrained.revisions import REVISIONS
from reteller.rewriting.models import ENTAILMENT, MEANING
from reteller.rewriting.proposers import SIMPLIFIER, SUMMARIZER

PRESETS = Path(reteller.__file__).parent / "lab" / "presets"


def test_every_model_that_the_package_names_is_pinned():
    presets = "".join(path.read_text("utf-8") for path in PRESETS.rglob("*.toml"))
    named = re.findall(r'^(?:base|vectors|entities) = "(\S+/\S+)"', presets, re.M)
    assert {*named, ENTAILMENT, MEANING, SUMMARIZER} == set(REVISIONS)


def test_an_adapter_is_merged_into_its_pinned_base(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setenv("RETELLER_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_convert", lambda arguments, _: calls.append(arguments))
    cache.converted("generator", base := read_adapter(SIMPLIFIER).base, SIMPLIFIER)
    assert calls == [["generator", base, REVISIONS[base], str(SIMPLIFIER)]]
