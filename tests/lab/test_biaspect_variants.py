"""Each of Feng et al.'s systems learns a toy task, and uses the part that sets it apart."""

import pytest
import torch

import reteller
from reteller.inference.biaspect import BiAspectModel
from reteller.inference.sources import UNKNOWN
from reteller.lab.evaluation import task_in
from reteller.lab.presets import read_preset
from reteller.lab.recaps.baselines import copy_sf
from reteller.lab.recaps.corpus import game_of, recap_of
from reteller.lab.training import job_of, train

TOY = """
extends = "sentences-small"
data.min_count = 1
network = { embedding = 16, width = 32, dropout = 0.0 }
[training]
batch_words = 400
learning_rate = 0.02
warm_up = 5
bf16 = false
stages = [
  { epochs = 8, weights = { style = 1.0 } },
  { epochs = 1, weights = { content = 0.5, style = 0.5 } },
  { epochs = 1, weights = { content = 0.4, style = 0.5, back_translation = 0.1 } },
]
"""
WITH_EXAMPLE = ["tmte", "coatt", "no-interaction", "no-back-translation", "mast", "advst", "s-sota"]
WITHOUT_EXAMPLE = ["ccdt", "hedt", "attncopy"]


@pytest.fixture
def toy(preset):
    return lambda variant: read_preset("+".join(filter(None, [preset(TOY), variant])))


@pytest.fixture
def untrained(toy, sentences, tmp_path):
    def build(variant):
        job = job_of(toy(variant), sentences, tmp_path)
        return job.model.eval(), job.train.batch([0, 1]), toy(variant).training.stages[-1].weights

    return build


@pytest.mark.parametrize("variant", WITH_EXAMPLE + WITHOUT_EXAMPLE)
def test_a_system_learns_to_tell_new_records(variant, toy, sentences, tmp_path):
    train(toy(variant), sentences, tmp_path / "run")
    task = task_in(sentences, "valid", tmp_path / "run", None)
    texts, wanted = task.outputs("network"), task.outputs("journalist")
    if variant in WITH_EXAMPLE:
        assert texts == wanted
    else:  # it can't know which of the two styles is wanted
        assert texts != wanted
        for text, pair in zip(texts.values(), task.items.values(), strict=True):
            name, points, rebounds = (fact.value for fact in pair.facts)
            assert text in (
                f"{name} scored {points} points and took {rebounds} rebounds .",
                f"{rebounds} boards and {points} points went to {name} .",
            )


def changed(tensor, *place):
    other = tensor.clone()
    other[place] = UNKNOWN
    return other


@pytest.mark.parametrize(
    ("variant", "reach"),
    [
        ("ccdt", [0, 1, 0, 0, 0, 0]),
        ("hedt", [1, 1, 1, 0, 0, 0]),
        ("tmte", [1, 1, 1, 0, 0, 0]),
        ("attncopy", [1] * 6),
        ("s-sota", [1] * 6),
    ],
)
def test_a_record_is_read_alone_or_with_its_row_or_with_all(variant, reach, untrained):
    model, batch, _ = untrained(variant)
    fields, example = batch.table.fields.transpose(0, 1), batch.example[:1]  # two rows of three
    before, after = (
        model.network.encode(table, example).memory.fusion[0]
        for table in (fields, changed(fields, 0, 0, 1))
    )
    assert (before != after).any(dim=1).tolist() == reach


@pytest.mark.parametrize(
    ("variant", "is_fused", "is_read"),
    [
        *((variant, True, True) for variant in ("", "coatt", "no-back-translation")),
        *((variant, False, True) for variant in ("no-interaction", "tmte", "s-sota", "mast")),
        *((variant, False, False) for variant in WITHOUT_EXAMPLE),
        ("no-example-attention", True, True),
        ("no-interaction+no-example-attention", False, False),
    ],
)
def test_how_far_the_example_reaches(variant, is_fused, is_read, untrained):
    model, batch, _ = untrained(variant)
    examples = batch.example, changed(batch.example, 0, 1)
    encodings = [model.network.encode(batch.table.fields, example) for example in examples]
    predicted = [model.network.decode(batch.text, batch.table.words, e) for e in encodings]
    assert torch.equal(*(e.memory.fusion for e in encodings)) != is_fused
    assert torch.equal(*predicted) != is_read


@pytest.mark.parametrize(("variant", "banks"), [("", 3), ("coatt", 2)])
def test_only_interactive_attention_fuses_the_attended_records_too(variant, banks, untrained):
    model, batch, _ = untrained(variant)
    read = []
    model.network.fusion.register_forward_pre_hook(lambda _, inputs: read.append(inputs[0]))
    model.network.encode(batch.table.fields, batch.example)
    assert read[0].shape[2] == banks * 32


def taught(model, loss):
    model.zero_grad()
    loss.backward(retain_graph=True)
    moved = (name for name, w in model.named_parameters() if w.grad is not None and w.grad.any())
    return {name.partition(".")[0] for name in moved}


@pytest.mark.parametrize(
    ("variant", "losses"),
    [
        ("", {"content", "style", "back_translation"}),
        ("no-back-translation", {"content", "style"}),
        ("tmte", {"content", "style", "coverage"}),
        ("s-sota", {"content", "style", "coverage"}),
        ("mast", {"denoising", "back_translation"}),
    ],
)
def test_each_of_a_systems_losses_teaches_the_network(variant, losses, untrained):
    model, batch, weights = untrained(variant)
    found = {name: taught(model, loss) for name, loss in model(batch, weights).items()}
    assert found == {name: {"network"} for name in losses}


def test_the_two_sides_of_advst_each_learn_from_their_own_loss(untrained):
    model, batch, weights = untrained("advst")
    losses = model(batch, weights)
    assert taught(model, losses["adversarial"]) == {"network"}
    assert taught(model, losses["discriminator"]) == {"discriminator"}


def test_the_discriminator_learns_what_the_writer_then_pays_for(untrained):
    model, batch, weights = untrained("advst")
    first, optimiser = model(batch, weights), torch.optim.Adam(model.parameters(), 0.02)
    for _ in range(40):
        optimiser.zero_grad()
        model(batch, {"discriminator": 1})["discriminator"].backward()
        optimiser.step()
    last = model(batch, weights)
    assert last["discriminator"] < first["discriminator"]
    assert last["adversarial"] > first["adversarial"]


@pytest.mark.parametrize("variant", ["mast", "advst"])
def test_style_transfer_never_sees_the_tables_own_text(variant, untrained):
    model, batch, weights = untrained(variant)

    def losses(text, seed=0):
        torch.manual_seed(seed)
        return model(batch._replace(text=text), weights)

    assert losses(batch.text) == losses(torch.full_like(batch.text, UNKNOWN))
    assert losses(batch.text)["denoising"] != losses(batch.text, seed=1)["denoising"]


def test_copy_sf_learns_its_pointers_and_keeps_every_other_word(preset, games, record):
    toy = TOY.replace("sentences-small", "small").replace("epochs = 8", "epochs = 30")
    settings, example = read_preset(f"{preset(toy)}+copy-sf"), recap_of(record)

    def written(minutes):
        train(settings, games, games / "run", minutes)
        text = copy_sf(example, game_of(record), BiAspectModel(games / "run"))
        return text, {finding.verdict for finding in reteller.check(text, record).findings}

    assert "false" in written(0)[1]
    text, verdicts = written(None)
    assert verdicts == {"true"}
    assert text.split() == example.split()


def test_the_rule_fills_by_type_and_leaves_a_slot_that_it_has_no_record_for(sentences):
    task = task_in(sentences, "valid", None, None)
    assert task.outputs("rule-sf") == task.outputs("journalist")
    case = {
        "x": [["Ames", "NAME", "Ames"], ["Ames", "PTS", "20"], ["Bell", "PTS", "7"]],
        "x_ref": [["Cole", "PTS", "9"], ["Dunn", "PTS", "9"], ["Cole", "REB", "9"]],
        "y_ref": "9 points against 9 , and 9 rebounds",
        "y_aux": "",
    }
    filled = task.systems["rule-sf"]([task.invent(case)])
    assert list(filled) == ["20 points against 7 , and 9 rebounds"]
