import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import reteller
from reteller.lab import trainer
from reteller.lab.comparisons.pages import page
from reteller.lab.comparisons.results import Results
from reteller.lab.comparisons.suites import PACKAGED, read_suite
from reteller.lab.lines import read_lines, write_lines
from reteller.lab.presets import VARIANTS, preset_of, read_preset
from reteller.lab.scores import difference

ROOT = Path(__file__).parents[2]
SUITE = """
title = "Toy"
metrics = ["fidelity F", "style BLEU"]
plot = ["style BLEU", "fidelity F"]
claims = [
  { subject = "Filling", system = "rule-sf", over = "example", metrics = ["fidelity F"] },
  { subject = "Keeping", system = "example", over = "rule-sf", metrics = ["fidelity F", "style BLEU"] },
]
case = { x = [["Ames", "PTS", "20"]], y_aux = "", x_ref = [["Cole", "PTS", "9"]], y_ref = "<b>9</b> 9" }

[scales.cpu]
limit = 12

[scales.cpu.preset]
extends = "sentences-small"
data.min_count = 1
network = { embedding = 4, width = 8 }
decoding.max_words = 10

[systems]
rule-sf = { label = "Rule | fill", reported = { "fidelity F" = 63.13 } }
example = { label = "Example", reported = { "fidelity F" = 30 } }
full = { label = "Full", variants = [] }
ccdt = { label = "CCDT", variants = ["ccdt"] }
theirs = { label = "Theirs", file = "outputs/theirs.jsonl" }
absent = { label = "Absent", file = "outputs/absent.jsonl" }
"""  # noqa: E501
COMPARE = "compare toy.toml --data sentences --split valid -o"


@pytest.fixture(autouse=True)
def suite(sentences, tmp_path):
    (tmp_path / "toy.toml").write_text(SUITE)
    (sentences / "outputs").mkdir()
    rows = enumerate(read_lines(sentences / "valid.jsonl"))
    write_lines(
        sentences / "outputs/theirs.jsonl", ({"id": n, "text": r["y_aux"]} for n, r in rows)
    )


def test_one_command_trains_scores_and_writes_the_table(run):
    code, out, err = run(f"{COMPARE} out")
    results, written = Results.read(Path("out/toy/toy.json")), Path("out/toy/toy.md").read_text()
    full, ccdt = (results.systems[name].training for name in ("full", "ccdt"))
    assert code == 0
    assert out in written
    assert "| Rule \\| fill | " in out
    assert "*63.1* | 100.0 [100.0, 100.0] |" in out
    assert "Not run: Absent." in out
    assert "lacks outputs/absent.jsonl" in err
    assert (full.examples, full.updates) == (ccdt.examples, ccdt.updates) == (200, 8)
    assert (results.setup.texts, results.setup.scored_on.name) == (12, "sentences")
    assert results.systems["theirs"].scores == results.systems["rule-sf"].scores
    assert [finding.verdict for finding in results.findings] == ["ahead", "behind", "unclear"]
    assert "*+33.1* | ahead |" in written
    assert "\n    <b>9</b> 20\n" in written
    assert "Theirs" in ElementTree.parse("out/toy/toy.svg").getroot().itertext()


def test_an_interrupted_comparison_goes_on_to_the_same_results(run, monkeypatch):
    steps, step = [], trainer.Trainer.step

    def counted(self, *arguments):
        steps.append(self.at.step)
        if len(steps) == 12:
            raise KeyboardInterrupt
        return step(self, *arguments)

    whole = run(f"{COMPARE} whole")[1]
    monkeypatch.setattr(trainer, "SAVE_EVERY", 0)
    monkeypatch.setattr(trainer.Trainer, "step", counted)
    assert run(f"{COMPARE} parts")[0] != 0
    assert run(f"{COMPARE} parts")[1] == run(f"{COMPARE} parts")[1] == whole
    assert steps == [*range(8), *range(4), *range(3, 8)]


def test_a_system_with_two_seeds_is_scored_on_the_texts_of_both(run):
    Path("toy.toml").write_text(SUITE.replace("variants = []", "variants = [], seeds = 2"))
    assert "Full (seed 0); CCDT" in run(f"{COMPARE} out --only full-seed-1")[1]
    assert not Results.read(Path("out/toy/toy.json")).systems["full"].by_seed
    run(f"{COMPARE} out --only full")
    row = Results.read(Path("out/toy/toy.json")).systems["full"]
    low, high = sorted(row.by_seed["fidelity F"])
    assert low < row.scores["fidelity F"].value < high
    assert "## By seed" in Path("out/toy/toy.md").read_text()


def test_a_lead_is_unclear_if_the_seeds_overlap():
    results = Results.read(ROOT / "benchmarks" / "comparisons" / "documents.json")
    results.findings = [next(f for f in results.findings if f.verdict == "ahead")]
    (finding,) = results.findings
    assert "| ahead |" in page(results, "")
    theirs = results.systems[finding.over].scores[finding.metric].value
    results.systems[finding.system].by_seed = {m: [theirs - 1, 100] for m in results.metrics}
    assert "| ahead |" not in page(results, "")


def test_a_system_whose_variant_or_file_has_changed_is_run_again(run):
    Path("toy.toml").write_text(SUITE.replace('["ccdt"]', '["own.toml"]'))
    Path("own.toml").write_text("network.width = 4")
    run(f"{COMPARE} out")
    Path("own.toml").write_text("network.width = 6")
    write_lines(Path("sentences/outputs/theirs.jsonl"), ({"id": n, "text": "."} for n in range(12)))
    assert "Not run: CCDT; Theirs; Absent." in run(f"{COMPARE} out --only full")[1]
    _, out, err = run(f"{COMPARE} out")
    assert [line for line in err.splitlines() if line.endswith(":")] == ["Theirs:", "CCDT:"]
    assert "| Theirs | 0.0 " in out


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        ("training.batch_words = 5", "training: Extra inputs are not permitted"),
        ("weights = [{ style = 1 }]", "one of 1 stages"),
        ('without = ["relevance"]', "one that weighs relevance"),
        ("network.gate = 0", "doesn't fit: network.gate"),
    ],
)
def test_a_variant_that_doesnt_fit_is_refused(variant, message, preset):
    with pytest.raises(reteller.InputError, match=message):
        read_preset(f"small+{preset(variant)}")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("out --seed 1", "differs in seed"),
        ("out --only rules", "rules is not one of: rule-sf, example"),
        ("out --preset huge", "has no preset huge, only: cpu"),
        ("other --data texts", "has no fidelity F, only: SARI"),
        ("other --train-data nowhere", "can't read nowhere"),
    ],
)
def test_a_mistake_is_named_in_one_line(options, message, run, texts):
    run(f"{COMPARE} out --only example")
    code, _, err = run(f"{COMPARE} {options}")
    assert (code, err.count("\n")) == (2, 1)
    assert message in err


def test_a_run_that_failed_at_once_leaves_its_folder_free(run, texts):
    assert run(f"{COMPARE} out --only full --train-data texts")[0] == 2
    assert run(f"{COMPARE} out --only example")[0] == 0


def test_outputs_are_not_taken_for_those_of_another_split(run, sentences):
    write_lines(sentences / "test.jsonl", read_lines(sentences / "train.jsonl"))
    run(f"{COMPARE} out --only example")
    evaluate = "evaluate out/toy/outputs/example.jsonl --data sentences --limit 12"
    assert run(evaluate)[0] == 0
    assert "was written for other inputs" in run(f"{evaluate} --split test")[2]


def test_a_lead_is_paired_by_input():
    theirs = [[1, value] for value in range(0, 100, 5)]
    ours = [[1, value + 1] for _, value in theirs]
    lead = difference(ours, theirs, lambda totals: {"mean": totals[1] / totals[0]})["mean"]
    assert (lead.low, lead.value, lead.high) == pytest.approx((1, 1, 1))


def presets_by_scale(name):
    suite = read_suite(name)
    trained = [entry.variants for entry in suite.systems.values() if entry.variants is not None]
    return {
        size: [preset_of(scale.preset, *variants, name=name) for variants in trained]
        for size, scale in suite.scales.items()
    }


@pytest.mark.parametrize("name", PACKAGED)
def test_a_suites_networks_differ(name):
    presets = presets_by_scale(name)["cpu"]
    assert 1 < len({preset.model_dump_json() for preset in presets}) == len(presets)


@pytest.mark.parametrize("name", PACKAGED)
def test_a_suites_networks_share_their_schedule(name):
    for presets in presets_by_scale(name).values():
        schedules = {
            json.dumps(p.training.model_dump(exclude={"stages": {"__all__": {"weights"}}}))
            for p in presets
        }
        assert len(schedules) == 1
        assert not any(stage.patience for stage in presets[0].training.stages)


def test_every_variant_is_in_a_suite():
    entries = [entry for name in PACKAGED for entry in read_suite(name).systems.values()]
    assert {variant for entry in entries for variant in entry.variants or ()} == VARIANTS.keys()


@pytest.mark.parametrize("name", PACKAGED)
def test_the_docs_show_the_kept_results_of_todays_suite(name):
    results = Results.read(ROOT / "benchmarks" / "comparisons" / f"{name}.json")
    written = (ROOT / "docs" / "comparisons" / f"{name}.md").read_text("utf-8")
    assert written == page(results, f"{name}.svg"), "run benchmarks/comparisons.py"
    assert results.setup.settings == read_suite(name).scales[results.setup.preset].preset
    assert not results.missing
    assert len({row.training.updates for row in results.systems.values() if row.training}) <= 1
