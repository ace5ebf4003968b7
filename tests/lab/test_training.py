import os
import random
import socket
import subprocess
import sys

import numpy as np
import pytest
import safetensors.torch
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import reteller
from reteller.inference.beam import Search
from reteller.inference.biaspect import BiAspectModel
from reteller.lab import checkpoints, trainer
from reteller.lab.evaluation import task_in
from reteller.lab.presets import PACKAGED, read_preset
from reteller.lab.schedule import bucketed
from reteller.lab.sentences.corpus import SentenceReader, read_sentences
from reteller.lab.training import job_of, train

TOY = """
extends = "sentences-small"
data.min_count = 1
network = {{ embedding = 16, width = 32, dropout = 0.1 }}
[training]
batch_words = 400
learning_rate = 0.02
warm_up = 5
bf16 = false
stages = [
  {{ epochs = {0}, weights = {{ style = 1.0 }} }},
  {{ epochs = 1, weights = {{ content = 0.4, style = 0.5, back_translation = 0.1 }} }},
]
"""


def stored(folder):
    return safetensors.torch.load_file(folder / checkpoints.FILE)


def test_a_tiny_network_learns_to_tell_new_records_in_the_examples_style(
    preset, sentences, tmp_path
):
    outcome = train(read_preset(preset(TOY.format(12))), sentences, tmp_path / "run")
    task = task_in(sentences, "valid", tmp_path / "run", None)
    texts = task.outputs("network")
    assert outcome.is_finished
    assert outcome.figures["reconstruction BLEU after stage 1"] == pytest.approx(100)
    assert texts == task.outputs("journalist")
    assert task.score(texts).scores["style BLEU"].value == pytest.approx(100)
    assert task.score(task.outputs("example")).scores["fidelity F"].value < 20
    assert list((tmp_path / "run" / "curves").rglob("events.*"))


def test_reconstruction_is_low_before_the_style_stage_has_taught_anything(
    preset, sentences, tmp_path
):
    settings = read_preset(preset(TOY.format(1)))
    figures = job_of(settings, sentences, tmp_path).measure(settings.training.stages[0])
    assert figures["reconstruction BLEU"] < 10


def test_the_exported_network_agrees_with_pytorch(preset, sentences, tmp_path):
    job = job_of(read_preset(preset(TOY.format(1))), sentences, tmp_path)
    job.export(tmp_path)
    model, pair = BiAspectModel(tmp_path), read_sentences(sentences, "valid")[0]
    # Of another size than the export's sample.
    source = SentenceReader(set(), placeholders=True).source(
        [*pair.facts, *pair.example_facts[:2]], pair.example + " went ."
    )
    fields, _, example = (torch.from_numpy(a)[None] for a in model.vocabulary.encode(source))
    expected = job.model.network.eval().encode(fields, example).pointers[0].exp().detach()
    np.testing.assert_allclose(model.affinity(source).pointers, expected, atol=1e-3)


def test_an_exported_decoder_that_keeps_its_place_agrees_with_pytorch(preset, sentences, tmp_path):
    following = TOY.format(1).replace("dropout", "tied = true, keeps_place = true, dropout")
    job = job_of(read_preset(preset(following)), sentences, tmp_path)
    network = job.model.network.eval()
    torch.nn.init.normal_(network.decoder.location.moves, std=0.3)
    job.export(tmp_path)
    model, pair = BiAspectModel(tmp_path), read_sentences(sentences, "valid")[0]
    source = SentenceReader(set(), placeholders=True).source(pair.facts, pair.example + " went .")
    wording = model.write([source], Search(beam=3, min_words=6, max_words=6))[0]
    fields, words, example = (torch.from_numpy(a)[None] for a in model.vocabulary.encode(source))
    text = torch.from_numpy(model.vocabulary.number(wording)[:-1])[None]
    predicted = network.decode(text, words, network.encode(fields, example)).detach().exp()
    expected = predicted.gather(2, text[..., None]).flatten()
    np.testing.assert_allclose(model.chances(source, wording), expected, atol=1e-2)


def test_a_killed_run_resumes_to_the_same_result(preset, sentences, tmp_path, monkeypatch):
    settings, step = read_preset(preset(TOY.format(1))), trainer.Trainer.step
    train(settings, sentences, tmp_path / "whole")

    def step_until_killed(self, *arguments):
        if self.at.step == 13:
            raise KeyboardInterrupt
        return step(self, *arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer, "SAVE_EVERY", 0)
        patch.setattr(trainer.Trainer, "step", step_until_killed)
        train(settings, sentences, tmp_path / "killed")
    out_of_time = train(settings, sentences, tmp_path / "killed", minutes=0)
    assert (out_of_time.is_finished, out_of_time.steps) == (False, 14)
    train(settings, sentences, tmp_path / "killed")
    torch.testing.assert_close(
        stored(tmp_path / "killed"), stored(tmp_path / "whole"), rtol=0, atol=0
    )


def test_a_finished_run_gives_its_held_out_losses_again(preset, sentences, tmp_path):
    first, again = (train(read_preset(preset(TOY.format(1))), sentences, tmp_path) for _ in "12")
    assert again == first
    curves = EventAccumulator(str(tmp_path / "curves" / "process-0")).Reload()
    assert curves.Scalars("content/valid")[-1].value == pytest.approx(again.figures["content loss"])


def test_a_checkpoint_of_another_run_or_version_is_refused(preset, sentences, tmp_path):
    path, folder = preset(TOY.format(1)), tmp_path / "run"
    train(read_preset(path), sentences, folder, minutes=0)
    with pytest.raises(reteller.InputError, match="other settings or data"):
        train(read_preset(path, seed=1), sentences, folder)
    safetensors.torch.save_file({}, folder / checkpoints.FILE, {"version": "99"})
    with pytest.raises(reteller.InputError, match="format version 99"):
        train(read_preset(path), sentences, folder)


def test_two_processes_share_the_batches(preset, sentences, tmp_path):
    path = preset(TOY.format(1))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = "-m accelerate.commands.launch --cpu --num_machines 2 --num_processes 2"
    command = f"-m reteller train {path} --data {sentences} -o {tmp_path / 'two'}"
    processes = [
        subprocess.Popen(
            [sys.executable, *f"{launch} --machine_rank {rank} {meeting} {command}".split()],
            env=os.environ | {"RANK": str(rank), "WORLD_SIZE": "2", "OMP_NUM_THREADS": "1"},
            stdout=subprocess.PIPE,
            text=True,
        )
        for meeting in [f"--main_process_ip 127.0.0.1 --main_process_port {port}"]
        for rank in (0, 1)
    ]
    first, second = (process.communicate(timeout=240)[0] for process in processes)
    alone = train(read_preset(path), sentences, tmp_path / "one")
    assert f"{alone.steps // 2} steps in" in first
    assert "steps in" not in second
    assert BiAspectModel(tmp_path / "two").task == "sentences"


@pytest.mark.parametrize("base", ["small", "paper"])
def test_a_users_own_games_give_a_model_that_both_engines_take(base, preset, games, game, recap):
    path = preset(
        f"""
        extends = "{base}"
        data.min_count = 1
        network = {{ embedding = 4, width = 8 }}
        decoding = {{ min_words = 5, max_words = 20 }}
        training.stages = [{{ epochs = 1, weights = {{ content = 0.5, back_translation = 0.5 }} }}]
        """
    )
    train(read_preset(path), games, games / "model")
    for engine in ("edit", "network"):
        report = reteller.write(game, recap, engine=engine, model=games / "model")
        assert "Orlov" in report.text
        assert {finding.verdict for finding in report.findings} == {"true"}


def test_a_small_reader_learns_its_data(preset, games):
    path = preset(
        """
        extends = "reader"
        tagger = { embedding = 16, hidden = 24 }
        [training]
        batch_words = 300
        learning_rate = 0.02
        warm_up = 5
        stages = [{ epochs = 20, weights = { labels = 1.0 } }]
        """
    )
    assert train(read_preset(path), games, games / "model").figures["name %"] > 60


def test_batches_hold_each_example_once_among_those_of_its_length():
    lengths = [random.Random(number).randrange(5, 200) for number in range(500)]
    batches = bucketed(lengths, 1000, "seed")
    padded = sum(len(batch) * max(lengths[i] for i in batch) for batch in batches)
    assert sorted(i for batch in batches for i in batch) == list(range(500))
    assert padded < 1.1 * sum(lengths)


@pytest.mark.parametrize("name", PACKAGED)
def test_each_packaged_preset_is_valid(name):
    assert read_preset(name).training.stages


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "small"\nnetwork.widht = 3', "network.widht"),
        ('extends = "small"\nnetwork.width = 3', "the width even"),
        ('extends = "small"\ntraining.learning_rate = "high"', "training.learning_rate"),
        ('extends = "small"\ntraining.stages = [{epochs = 1, weights = {wit = 1}}]', "weighs wit"),
        ('extends = "huge"', "extends 'huge'"),
        ("extends =", "not TOML"),
    ],
)
def test_a_bad_preset_is_named_in_one_line(text, message, preset):
    with pytest.raises(reteller.InputError, match=message) as raised:
        read_preset(preset(text))
    assert "\n" not in str(raised.value)
