import numpy as np
import pytest
import torch
from scipy.special import expit, softmax

from reteller.inference.sources import END, PAD
from reteller.networks.relevance import semantic_relevance
from reteller.networks.self_gated import SelfGatedEncoder
from reteller.networks.srb import SRBNetwork, SRBSettings

BOTH = {"likelihood": 1.0, "relevance": 1.0}


def network(**changes):
    torch.manual_seed(0)
    sizes = {"embedding": 4, "width": 6, "layers": 2, "dropout": 0.0, "gate": 3}
    return SRBNetwork(SRBSettings(**sizes | changes), 12).eval()


def arrays(module):
    return [weights.detach().numpy() for weights in module.parameters()]


def test_the_gate_scales_its_state_and_the_next_word():
    torch.manual_seed(0)
    encoder, words = SelfGatedEncoder(3, 2, 1, 0.0, 4), torch.randn(1, 5, 3)
    (w, u, b, c), (g1, a1, g2, a2) = arrays(encoder.lstm), arrays(encoder.gate)
    beta, hidden, cell, expected = 1.0, np.zeros(2), np.zeros(2), []
    for word in words[0].numpy():
        i, f, g, o = np.split(w @ (beta * word) + u @ hidden + b + c, 4)
        cell = expit(f) * cell + expit(i) * np.tanh(g)
        hidden = expit(o) * np.tanh(cell)
        beta = expit(g2 @ np.tanh(g1 @ hidden + a1) + a2)
        expected.append(beta * hidden)
    np.testing.assert_allclose(encoder(words)[0].detach(), expected, atol=1e-6)


def test_the_decoder_predicts_from_its_state_and_the_attended_context():
    model, state, bank = network(), torch.randn(1, 1, 6), torch.randn(1, 3, 6)
    (score,), (joint,), (w, b) = map(arrays, (model.attention, model.joint, model.generator))
    s, h = state[0, 0].numpy(), bank[0].numpy()
    context = softmax(h @ (score @ s)) @ h
    expected = softmax(w @ np.tanh(joint @ np.concatenate([s, context])) + b)
    predicted = model.predict(state, bank, torch.tensor([[5, 6, END]]))
    np.testing.assert_allclose(predicted.words[0, 0].exp().detach(), expected, atol=1e-6)


def test_relevance_compares_the_source_with_what_the_decoder_added():
    encoded, decoded = torch.tensor([[3.0, 0.0]]), torch.tensor([[7.0, 3.0]])
    assert semantic_relevance(encoded, decoded).item() == pytest.approx(0.8)


@pytest.mark.parametrize("copying", [False, True])
def test_padding_changes_no_loss(copying):
    model, source, target = network(copying=copying), [5, 6, 7, END], [6, 8, END]
    plain, padded = (
        model((torch.tensor([source + more]), torch.tensor([target + more])), BOTH)
        for more in ([], [PAD] * 3)
    )
    torch.testing.assert_close(plain, padded)


def test_copying_gives_a_word_outside_the_vocabulary_a_chance():
    predicted = network(copying=True).predict(
        torch.randn(1, 1, 6), torch.randn(1, 3, 6), torch.tensor([[5, 13, END]])
    )
    chances = predicted.words[0, 0].exp()
    assert chances.sum().item() == pytest.approx(1)
    assert chances[13] > 0.01 > chances[12]
