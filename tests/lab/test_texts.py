import random
from pathlib import Path

import pytest
import transformers
from tokenizers import ByteLevelBPETokenizer

import reteller
from reteller.inference.entities import anonymised, entities_in, restored
from reteller.inference.srb import SRBModel, spaced_like
from reteller.lab.evaluation import task_in
from reteller.lab.lines import write_lines
from reteller.lab.presets import read_preset
from reteller.lab.texts import metrics
from reteller.lab.texts.corpus import TextPair, read_texts
from reteller.lab.texts.marking import marked
from reteller.lab.texts.srb import filtered
from reteller.lab.training import train
from reteller.rewriting.controls import Controls
from reteller.rewriting.proposers import proposer_in

SHARED = Path(__file__).parents[3] / "shared" / "data" / "text"
TOY = """
extends = "wiki-small"
data.vocabulary = 22
network = {{ embedding = 16, width = 32, dropout = 0.0, gate = 8, copying = {} }}
[training]
batch_words = 500
learning_rate = 0.02
warm_up = 5
bf16 = false
stages = [{{ epochs = 12, weights = {{ likelihood = 1.0, relevance = 0.01 }} }}]
"""


def test_a_tiny_network_learns_to_simplify_and_copies_new_names(preset, texts, tmp_path):
    train(read_preset(preset(TOY.format("true"))), texts, model := tmp_path / "run")
    task, pairs = task_in(texts, "valid", model, None), read_texts(texts, "valid")
    wanted = [pair.targets[0] for pair in pairs]
    assert list(task.outputs("network").values()) == wanted
    assert list(task.outputs("network-greedy").values()) == wanted
    with pytest.raises(reteller.InputError, match="doesn't know the text's language"):
        reteller.simplify("Le renard a ensuite acheté la poule au marché du village.", model=model)


def test_an_unknown_word_is_replaced_by_one_of_the_source(preset, texts, tmp_path):
    train(read_preset(preset(TOY.format("false"))), texts, tmp_path / "run")
    source = read_texts(texts, "valid")[0].source
    *known, unknown = SRBModel(tmp_path / "run").write([source])[0].removesuffix(".").split()
    assert known[2:5] == ["then", "bought", "the"]
    assert unknown in source


def test_an_adapter_teaches_a_transformer_and_is_merged_for_use(
    preset, texts, tmp_path, monkeypatch
):
    monkeypatch.setenv("RETELLER_CACHE", str(tmp_path / "cache"))
    source, target = "The hen subsequently purchased the grain.", "The hen then bought the grain."
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(
        [source, target] * 2, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    )
    (base := tmp_path / "base").mkdir()
    pieces.save_model(str(base))
    tokenizer = transformers.BartTokenizer.from_pretrained(base)
    tokenizer.save_pretrained(base)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    halves = {f"{half}_{name}": n for half in ("encoder", "decoder") for name, n in sizes.items()}
    config = transformers.BartConfig(
        vocab_size=len(tokenizer), d_model=32, dropout=0.0, init_std=0.3, **halves
    )
    transformers.set_seed(0)
    transformers.BartForConditionalGeneration(config).save_pretrained(base)
    rows = [{"source": source.replace("The", w), "targets": [target]} for w in ("The", "A", "One")]
    write_lines(texts / "train.jsonl", rows)
    path = preset(
        f"""
        extends = "simplifier"
        base = "{base}"
        held_out = 1
        corpora = [{{ folder = "." }}]
        [training]
        learning_rate = 0.01
        warm_up = 5
        bf16 = false
        stages = [{{ epochs = 60, weights = {{ likelihood = 1.0, relevance = 0.01 }} }}]
        """
    )
    train(read_preset(path), texts, tmp_path / "run")
    proposer = proposer_in(tmp_path / "run", "")
    asked, _ = next(marked([(row["source"], target) for row in rows], random.Random(0)))
    controls = Controls(
        *map(int, asked.partition("|")[0].split())
    )  # so small a model knows no others
    assert proposer.simplifications([(source, controls)])[0][0] == target

    further = Path(path).read_text().replace("0.01\n", "1e-9\n")
    further = f'start = "{tmp_path / "run"}"{further.replace("epochs = 60", "epochs = 1")}'
    outcome = train(read_preset(preset(further)), texts, tmp_path / "further")
    assert outcome.figures["likelihood loss"] < 1
    with pytest.raises(reteller.InputError, match="no adapter of rank 2"):
        train(read_preset(preset(f"rank = 2\n{further}")), texts, tmp_path / "smaller")


def test_only_a_mined_pair_is_dropped_for_its_new_words():
    pair = (
        "The proprietor subsequently terminated the agreement.",
        "The owner then ended the deal.",
    )
    assert not list(marked([pair], random.Random(0)))
    assert list(marked([pair], random.Random(0), mined=False))


@pytest.mark.parametrize(
    ("source", "words", "text"),
    [
        (
            'A well-fed hen - "Dot" - left.',
            'a well - fed hen - " dot " - left , then slept .',
            'a well-fed hen - "dot" - left, then slept.',
        ),
        ("a hen 's egg ( raw ) .", "hen 's egg ( raw ) .", "hen 's egg ( raw ) ."),
    ],
)
def test_an_output_is_spaced_as_its_source_is(source, words, text):
    assert spaced_like(source, words.split()) == text


def test_names_become_symbols_and_come_back():
    text = "Maria Okafor flew from Lagos to Paris, where Maria Okafor met Tom Reed."
    symbols = entities_in(text, "dslim/bert-base-NER")
    hidden = anonymised(text, symbols)
    assert hidden == "PER@1 flew from LOC@1 to LOC@2, where PER@1 met PER@2."
    assert restored(hidden, symbols) == text


def test_lcsts_is_read_in_its_own_format_and_filtered_by_score(tmp_path):
    document = (
        "<doc id={0}>\n<human_label>{0}</human_label>\n<summary>\n  桥&路\n</summary>\n"
        "<short_text>\n  新桥<今天>通车。\n</short_text>\n</doc>\n"
    )
    (tmp_path / "PART_III.txt").write_text(document.format(2) + document.format(3), "utf-8")
    assert read_texts(tmp_path, "test")[1] == TextPair("新桥<今天>通车。", ("桥&路",), 3)
    assert list(task_in(tmp_path, "test", None, None).items) == [1]


def test_parallel_files_pass_the_papers_filters(tmp_path):
    files = {
        "src": ["a -LRB- b -RRB-", "c", "c", "w " * 101],
        "tgt": ["a", "d", "d", "w"],
        "score": ["0.45", "0.9", "0.9", "0.9"],
    }
    for suffix, lines in files.items():
        (tmp_path / f"train.{suffix}").write_text("\n".join(lines) + "\n")
    pairs = read_texts(tmp_path, "train")
    assert list(filtered(pairs, read_preset("ewsew-paper").data)) == [("c", "d")] * 2
    assert list(filtered(pairs[1:], read_preset("pwkp-paper").data)) == [("c", "d")]
    assert pairs[0].source == "a ( b )"
    (tmp_path / "train.tgt").write_text("a\n")
    with pytest.raises(reteller.InputError, match="has 1 lines"):
        read_texts(tmp_path, "train")


def test_sari_averages_the_f_scores_of_adding_keeping_and_deleting():
    counts = metrics.sari_counts(["a", "c"], ["a", "b"], [["a", "d"]])
    # Of twelve scores, three are perfect: keeping "a", and deleting "b" and "a b".
    assert metrics.sari(list(counts)) == pytest.approx(25)


def test_a_clitic_is_scored_as_a_tokenised_corpus_writes_it():
    def bleu(output, text):
        return metrics.reduce(metrics.count(output, TextPair(text, (text,))))["BLEU"]

    assert bleu("The hen's egg isn't here.", "The hen 's egg is n't here .") == pytest.approx(100)
    assert bleu("The hen's egg isn't here.", "The hen's egg isn't here.") == pytest.approx(100)


def test_chinese_rouge_counts_characters():
    scores = metrics.reduce_characters(
        metrics.count_characters("新桥通车", TextPair("", ("新桥",)))
    )
    assert (scores["ROUGE-1"], scores["ROUGE-2"]) == pytest.approx((200 / 3, 50))


def test_reading_grade():
    counts = metrics.grade_counts("The table is little. Nobody liked it.")
    assert counts == [2, 7, 11]
    assert metrics.grade(counts) == pytest.approx(4.32, abs=0.01)


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs ASSET's published outputs in ../shared")
@pytest.mark.parametrize(("system", "sari"), [("input", 20.73), ("muss", 44.90)])
def test_sari_reproduces_the_published_figures(system, sari):
    task = task_in(SHARED / "asset", "test", None, None)
    stored = next((SHARED / "asset" / "outputs").glob(f"{system}*"), system)
    scores = task.score(task.outputs(str(stored))).scores
    assert scores["SARI"].value == pytest.approx(sari, abs=0.005)
