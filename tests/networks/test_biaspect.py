"""The paper's equations, against the same sums done one number at a time."""

import math
from itertools import pairwise

import pytest
import torch

from reteller.inference.sources import END, PAD, START
from reteller.networks.attention import Attention
from reteller.networks.biaspect import BiAspectNetwork, BiAspectSettings, Table
from reteller.networks.interaction import Interaction
from reteller.networks.likelihood import IGNORED
from reteller.networks.location import REACH, SCALE, Location
from reteller.networks.noise import corrupted
from reteller.networks.objectives import Batch, BiAspectObjectives
from reteller.networks.recurrent import BiLSTM

ENTRIES, WRITTEN = 30, 12
KINDS = {
    "paper": {},
    "shortcuts": {"shortcuts": True},
    "following": {"shortcuts": True, "tied": True, "keeps_place": True},
    "flat": {"records": "flat", "example": "coattention"},
    "mlp": {"records": "mlp", "example": "apart"},
}


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture(params=KINDS)
def network(request):
    settings = BiAspectSettings(embedding=4, width=6, layers=2, dropout=0, **KINDS[request.param])
    network = BiAspectNetwork(settings, entries=ENTRIES, written=WRITTEN).eval()
    if network.decoder.location:  # it starts at 0, where it would change nothing
        torch.nn.init.normal_(network.decoder.location.moves, std=0.3)
    return network


def entries(*shape):
    return torch.randint(END + 1, ENTRIES, shape)


def table(rows=2, columns=3):
    return Table(entries(1, rows, columns, 4), entries(1, rows * columns, 1))


def everything(length):
    return torch.ones(1, length, dtype=torch.bool)


def test_interactive_attention_on_two_records_and_two_words():
    # With R = [1, 0] and W = [ln 3, ln 2], L = [[ln 3, ln 2], [0, 0]].
    ln2, ln3 = math.log(2), math.log(3)
    records, words = torch.tensor([[[1.0], [0.0]]]), torch.tensor([[[ln3], [ln2]]])
    interaction = Interaction(records, everything(2), words, everything(2))
    related, pointers = interaction.interactive(), interaction.pointers
    assert pointers.exp().flatten().tolist() == pytest.approx([3 / 4, 1 / 4, 2 / 3, 1 / 3])
    # C^W = [3/4, 2/3]. The first record weighs the words 3 to 2, and the second equally.
    first = [0.6 * ln3 + 0.4 * ln2, 0.6 * 3 / 4 + 0.4 * 2 / 3]
    second = [(ln3 + ln2) / 2, (3 / 4 + 2 / 3) / 2]
    assert related.flatten().tolist() == pytest.approx(first + second)
    assert interaction.coattention().flatten().tolist() == pytest.approx([first[0], second[0]])


def test_attention_is_a_weighted_average_of_what_is_not_padding():
    attention = Attention(1, 1)
    attention.query.weight.data.fill_(math.log(2))
    bank, mask = torch.tensor([[[1.0], [3.0], [50.0]]]), torch.tensor([[True, True, False]])
    context, weights = attention(torch.ones(1, 1, 1), bank, mask)
    assert weights.exp().flatten().tolist() == pytest.approx([0.2, 0.8, 0])
    assert context.item() == pytest.approx(2.6)


def test_the_bilstm_equals_pytorchs_on_packed_sequences():
    ours, theirs = BiLSTM(3, 4, 1, 0), torch.nn.LSTM(3, 2, batch_first=True, bidirectional=True)
    backwards = {f"{name}_reverse": w for name, w in ours.backwards[0].state_dict().items()}
    theirs.load_state_dict(ours.forwards[0].state_dict() | backwards)
    inputs, lengths = torch.randn(2, 5, 3), torch.tensor([5, 2])
    mask = torch.arange(5) < lengths[:, None]
    packed, (last, _) = theirs(torch.nn.utils.rnn.pack_padded_sequence(inputs, lengths, True))
    states, summary = ours(inputs, mask)
    expected, _ = torch.nn.utils.rnn.pad_packed_sequence(packed, batch_first=True)
    torch.testing.assert_close(states[mask], expected[mask])
    torch.testing.assert_close(summary, torch.cat(list(last), dim=1))


def test_the_switch_shares_the_probability_between_words_and_records(network):
    network.decoder.switch.weight.data.zero_()
    network.decoder.switch.bias.data.fill_(math.log(3))  # g = 3/4
    fields, words = table()
    encoding = network.encode(fields, entries(1, 5, 1))
    chances = network.decode(torch.tensor([[5, WRITTEN + 2, END]]), words, encoding).exp()[0]
    assert chances.shape == (3, WRITTEN + 6)  # nothing of the example can be copied
    assert chances[:, :WRITTEN].sum(dim=1).tolist() == pytest.approx([1 / 4] * 3)
    assert chances[:, WRITTEN:].sum(dim=1).tolist() == pytest.approx([3 / 4] * 3)


def test_padding_changes_nothing(network):
    (fields, words), example = table(), entries(1, 5, 1)
    text, pad = torch.tensor([[5, WRITTEN + 4, 7, END]]), torch.nn.functional.pad
    plain = network.decode(text, words, network.encode(fields, example))
    # Beside a larger table and a longer example, so that each bank really is padded.
    larger = table(4, 5)
    encoding = network.encode(
        torch.cat([pad(fields, (0, 0, 0, 2, 0, 2)), larger.fields]),
        torch.cat([pad(example, (0, 0, 0, 3)), entries(1, 8, 1)]),
    )
    words = torch.cat([pad(words, (0, 0, 0, 14)), larger.words])
    padded = network.decode(pad(text, (0, 2)).expand(2, -1), words, encoding)
    torch.testing.assert_close(padded[:1, :4, : WRITTEN + 6], plain)
    assert padded[0, :, WRITTEN + 6 :].exp().sum() == 0


def test_step_by_step_decoding_equals_teacher_forcing(network):
    (fields, words), text = table(), torch.tensor([[5, WRITTEN + 4, 7, END]])
    encoding = network.encode(fields, entries(1, 5, 1))
    state, steps = encoding.state, []
    for last in [START, *text[0, :-1]]:
        predicted, state = network.step(torch.tensor([[last]]), state, words, encoding.memory)
        steps.append(predicted)
    torch.testing.assert_close(torch.cat(steps, dim=1), network.decode(text, words, encoding))


def test_a_score_for_the_next_word_carries_a_look_through_words_that_are_alike():
    location, scores = Location(), torch.zeros(1, 5, 6)
    scores[0, 0, 1] = 20  # content settles only the first step
    assert location.trace(scores)[0, 2:].max() == pytest.approx(1 / 6)
    location.moves.data[REACH + 1] = 2
    assert location.trace(scores)[0, 1:].argmax(dim=1).tolist() == [1, 2, 3, 4]


def test_each_move_gets_its_own_score_and_long_ones_share_the_last():
    location, words = Location(), 3 * REACH
    torch.nn.init.normal_(location.moves)
    for start, added in enumerate(location(torch.eye(words)[None])[0]):
        moves = (torch.arange(words) - start).clamp(-REACH, REACH) + REACH
        wanted = SCALE * location.moves[moves]
        torch.testing.assert_close(added - added[0], wanted - wanted[0], atol=1e-4, rtol=0)


@pytest.fixture
def batch():
    text, example_text = torch.tensor([[5, WRITTEN, END]]), torch.tensor([[WRITTEN + 1, 6, END]])
    told, pointers = torch.tensor([[1, 0, 0, 0, 0, 0]]), torch.tensor([[1, IGNORED]])
    return Batch(table(), text, entries(1, 2, 1), table(), example_text, told, pointers)


def surprise(network, given, example, text):
    predicted = network.decode(text, given.words, network.encode(given.fields, example))
    return -sum(predicted[0, i, word].item() for i, word in enumerate(text[0])) / text.shape[1]


def test_each_objective_is_the_likelihood_that_its_equation_names(network, batch):
    weights = dict.fromkeys(["content", "style", "back_translation"], 1.0)
    losses = BiAspectObjectives(network, "forced")(batch, weights)
    encoding = network.encode(batch.table.fields, batch.example)
    predicted = network.decode(batch.text, batch.table.words, encoding)
    predicted[..., PAD] = -math.inf
    z = network.as_words(predicted.argmax(dim=2), batch.table.words)
    assert {name: loss.item() for name, loss in losses.items()} == pytest.approx(
        {
            "content": surprise(network, batch.table, batch.example, batch.text),
            "style": surprise(network, batch.example_table, batch.example, batch.example_text),
            "back_translation": surprise(network, batch.example_table, z, batch.example_text),
        }
    )


def test_coverage_is_least_where_each_record_is_copied_once(network, batch):
    network.decoder.over_records.query.weight.data.zero_()
    network.decoder.switch.weight.data.zero_()
    network.decoder.switch.bias.data.zero_()  # so each step copies each of 6 records by 1/12

    def loss(steps):
        text = torch.tensor([[5] * steps + [PAD] * 2])
        losses = BiAspectObjectives(network, "forced")(batch._replace(text=text), {"coverage": 1})
        return losses["coverage"].item()

    assert [loss(3), loss(12), loss(24)] == pytest.approx([9 / 16, 0, 1], abs=1e-5)


def test_noise_drops_a_tenth_of_the_words_and_moves_none_far():
    example = torch.nn.functional.pad(torch.arange(1, 21), (0, 5)).expand(200, -1)[..., None]
    texts = [[word for word in text if word] for text in corrupted(example)[..., 0].tolist()]
    assert (corrupted(example)[..., 0] == PAD).int().diff().min() == 0  # the padding is last
    assert 17.5 < sum(map(len, texts)) / 200 < 18.6
    assert {a - b for text in texts for a, b in pairwise(text) if a > b} == {1, 2}


def test_a_free_pseudo_text_owes_nothing_to_the_journalists(network, batch):
    def loss(text):
        objectives = BiAspectObjectives(network, "free")
        return objectives(batch._replace(text=text), {"back_translation": 1.0})["back_translation"]

    assert loss(batch.text) == loss(torch.tensor([[9, 8, 7, 6, END]]))
