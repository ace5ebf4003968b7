"""Each of Ma and Sun's systems learns a toy task, and uses the part that sets it apart."""

import random

import pytest
import torch

from reteller.inference.srb import SRBModel
from reteller.lab.lines import write_lines
from reteller.lab.presets import read_preset
from reteller.lab.texts.corpus import read_texts
from reteller.lab.texts.vectors import start_from_vectors
from reteller.lab.training import job_of, train

TOY = """
extends = "wiki-small"
data.deduplicate = false
network = { embedding = 32, width = 32, dropout = 0.0, gate = 8, tied = true, copying = false }
[training]
batch_words = 200
learning_rate = 0.008
warm_up = 5
bf16 = false
stages = [{ epochs = 16, weights = { likelihood = 1.0, relevance = 0.01 } }]
"""
CITIES, ANIMALS = ("北京", "上海", "广州", "成都"), ("熊猫", "老虎", "大象", "狮子")


@pytest.fixture
def toy(preset):
    def read(variant, unit="character"):
        path = preset(f'data.unit = "{unit}"\n{TOY}')
        return read_preset("+".join(filter(None, [path, variant])))

    return read


@pytest.fixture
def news(tmp_path):
    (folder := tmp_path / "news").mkdir()
    for split, count in (("train", 200), ("valid", 10)):
        draw = random.Random(split)
        picks = [(draw.choice(CITIES), draw.choice(ANIMALS)) for _ in range(count)]
        rows = [{"source": f"今天{c}迎来{a}", "targets": [f"{a}到{c}"]} for c, a in picks]
        write_lines(folder / f"{split}.jsonl", rows)
    return folder


@pytest.mark.parametrize(
    "variant",
    [
        *("", "seq2seq", "seq2seq-attention", "no-gate", "no-cosine", "copying"),
        *("seq2seq+by-word", "seq2seq-attention+by-word", "seq2seq-attention+vectors"),
    ],
)
def test_a_system_learns_to_write_headlines(variant, toy, news, tmp_path):
    train(toy(variant), news, tmp_path / "run")
    model, pairs = SRBModel(tmp_path / "run"), read_texts(news, "valid")
    assert model.write([pair.source for pair in pairs]) == [pair.targets[0] for pair in pairs]
    assert len(model.units("今天北京迎来熊猫")) == (4 if "by-word" in variant else 8)


@pytest.mark.parametrize(
    ("variant", "parts"),
    [
        ("", {"attention", "gate", "relevance"}),
        ("seq2seq", set()),
        ("seq2seq-attention", {"attention"}),
        ("no-gate", {"attention", "relevance"}),
        ("no-cosine", {"attention", "gate"}),
        ("copying", {"attention", "gate", "relevance", "switch"}),
    ],
)
def test_just_a_systems_own_parts_learn(variant, parts, toy, news, tmp_path):
    job, found = job_of(toy(variant), news, tmp_path), set()
    for name, loss in job.model(job.train.batch([0, 1]), toy(variant).training.losses).items():
        job.model.zero_grad()
        loss.backward(retain_graph=True)
        moved = [n for n, w in job.model.named_parameters() if w.grad is not None and w.grad.any()]
        found |= {part for parameter in moved for part in (name, *parameter.split("."))}
    assert found & {"attention", "gate", "relevance", "switch"} == parts


def test_pretrained_vectors_put_like_words_together(toy, texts, tmp_path):
    embeddings = torch.randn(6, 4)
    words = ["purchased", "fox", "bought", "wolf", "subsequently", "later"]
    start_from_vectors(embeddings, words, toy("vectors").vectors)
    distances = torch.cdist(embeddings, embeddings).fill_diagonal_(torch.inf)
    assert distances.argmin(dim=1).tolist() == [2, 3, 0, 1, 5, 4]
    plain, started = (job_of(toy(v, "word"), texts, tmp_path).model for v in ("", "vectors"))
    assert not torch.equal(plain.embedding.weight, started.embedding.weight)
    assert torch.equal(plain.joint.weight, started.joint.weight)


def test_a_lower_case_network_reads_capitals_alike(preset, texts, tmp_path):
    train(read_preset(preset(f"data.lower_case = true\n{TOY}")), texts, tmp_path / "run", 0)
    assert SRBModel(tmp_path / "run").units("The FOX met PER@1") == ["the", "fox", "met", "PER@1"]
