import io
import json
import tarfile
from collections import Counter

import pytest
from sacrebleu import corpus_bleu

from reteller.lab.lines import read_lines
from reteller.lab.recaps import metrics
from reteller.lab.recaps.baselines import rule_sf
from reteller.lab.recaps.corpus import game_of
from reteller.lab.recaps.extraction import extract
from reteller.lab.recaps.retrieval import nearest
from reteller.lab.recaps.supervision import label_recaps
from reteller.lab.scores import bootstrap


def test_metrics_agree_with_a_case_worked_by_hand(game):
    texts = [
        "Nadia Orlov scored 31 points and added nine assists and five rebounds.",
        "Nadia Orlov had 31 points. Cora Lindqvist had 26 points.",
        "Zoe Abara scored 19 points and added 10 assists in the loss.",
    ]
    output, journalist, example = (extract(text, game_of(game)) for text in texts)
    scores = metrics.reduce(metrics.count(output, journalist, example))
    assert output.masked == "@ scored @ points and added @ assists and @ rebounds ."
    assert scores == pytest.approx(
        {
            "fidelity": 200 / 3,
            "true facts": 2,
            "selection P": 100 / 3,
            "selection R": 50,
            "selection F": 40,
            "style BLEU": corpus_bleu([output.masked], [[example.masked]], tokenize="none").score,
        }
    )


def test_an_interval_is_as_wide_as_the_reports_differ():
    right, wrong = [1, 4, 4, 4, 4, *[9] * 10], [1, 4, 0, 4, 0, *[9] * 10]
    same = bootstrap([right] * 20, metrics.reduce, []).scores["fidelity"]
    mixed = bootstrap([right, wrong] * 10, metrics.reduce, []).scores["fidelity"]
    assert (same.low, same.value, same.high) == (100, 100, 100)
    assert 20 < mixed.low < mixed.value == 50 < mixed.high < 80


def test_retrieval_goes_by_types_and_never_gives_a_game_its_own_recap():
    bags = [Counter(PTS=3, REB=1), Counter(AST=2), Counter(PTS=2, REB=1)]
    assert nearest(bags, bags, are_the_same=True)[::2] == [2, 0]
    assert nearest([Counter(AST=1)], bags, are_the_same=False) == [1]


def test_rule_sf_fills_the_slots_and_keeps_the_old_games_injury(game, recap):
    text = rule_sf(recap, game_of(game))
    assert "Nadia Orlov led the Gulls with 31 points" in text
    assert "sprained ankle" in text


def test_distant_supervision_labels_a_pair_and_points_to_its_owner(game):
    (labelled,) = label_recaps(
        [(game_of(game), "Orlov went 11-of-19 and the Foxes led 53-46 at halftime.")]
    )
    found = zip(labelled.labels["statistic"], labelled.pointers, strict=True)
    assert [(label, pointer) for label, pointer in found if label] == [
        ("FGM", 0),
        ("FGA", 0),
        ("TEAM-HALF1", 9),
        ("TEAM-HALF1", None),
    ]


def test_data_reads_the_archive_and_evaluate_scores_its_pairs(record, tmp_path, run):
    content = json.dumps([record] * 2).encode()
    with tarfile.open(tmp_path / "rotowire.tar.bz2", "w:bz2") as archive:
        for split in ("train", "valid", "test"):
            member = tarfile.TarInfo(f"rotowire/{split}.json")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    run("data rotowire.tar.bz2 -o corpus")
    result = json.loads(run("evaluate edit --data corpus --format json")[1])
    assert [pair["example"] for pair in read_lines(tmp_path / "corpus" / "pairs.train.jsonl")] == [
        1,
        0,
    ]
    assert result["scores"]["fidelity"]["value"] == 100
    assert result["signature"].startswith("texts:2|")
