"""Both verbs, guard included, beside transformers' `generate` with the model's own defaults.

    python benchmarks/rewriting.py speed summarize TEXTS/cnndm
    python benchmarks/rewriting.py speed simplify TEXTS/asset
    python benchmarks/rewriting.py peer TEXTS/cnndm OUT.jsonl    (its summaries, for `evaluate`)
    python benchmarks/rewriting.py reports OUT.txt       (the frozen report sentences, to be read)

The peer takes its texts one at a time, which on a CPU is no slower than padded batches. Its time
is the mean over the first few, which are also those that are timed singly here.
"""

from __future__ import annotations

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

import reteller
from reteller.rewriting.controls import LEVELS
from reteller.rewriting.proposers import SIMPLIFIER, SUMMARIZER

SINGLY, BATCH = {"summarize": 4, "simplify": 20}, 40


def seconds_each(rewrite: Callable[[Any], object], inputs: list[Any]) -> float:
    start = time.perf_counter()
    for one in inputs:
        rewrite(one)
    return (time.perf_counter() - start) / len(inputs)


def ours(verb: str, texts: list[str], is_batch: bool) -> tuple[float, float]:
    """Seconds a text once the models are loaded, and the process's peak megabytes."""
    rewrite = getattr(reteller, verb)
    rewrite(texts.pop())
    each = seconds_each(rewrite, [texts]) / len(texts) if is_batch else seconds_each(rewrite, texts)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return each, peak / (1e6 if sys.platform == "darwin" else 1e3)


def peer(verb: str, dtype: str = "float32") -> Callable[[str], str]:
    import transformers

    from reteller.inference.pretrained.adapter import read_adapter
    from reteller.inference.pretrained.converting import merge

    is_summary = verb == "summarize"
    name = SUMMARIZER if is_summary else read_adapter(SIMPLIFIER).base
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name, dtype=dtype)
    if not is_summary:
        merge(SIMPLIFIER, model)

    def generate(text: str) -> str:
        asked = text if is_summary else LEVELS["plain"].controls.before(text)
        inputs = tokenizer(asked, truncation=True, max_length=1024, return_tensors="pt")
        written = model.generate(**inputs, **({} if is_summary else {"max_length": 128}))
        return str(tokenizer.decode(written[0], skip_special_tokens=True))

    return generate


def peer_seconds(verb: str, texts: list[str]) -> float:
    generate = peer(verb)
    generate(texts.pop())
    return seconds_each(generate, texts)


def sources_in(folder: str) -> list[str]:
    from reteller.lab.texts.corpus import detokenised, read_texts

    return [detokenised(pair.source) for pair in read_texts(Path(folder), "test")]


def speed(verb: str, folder: str) -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        *texts, warm_up = fresh.submit(sources_in, folder).result()[: BATCH + 1]
        few = [*texts[: SINGLY[verb]], warm_up]
        theirs = fresh.submit(peer_seconds, verb, few).result()
        print(f"transformers: {theirs:.2f} s a text", flush=True)
        for name, given in (("singly", few), (f"{BATCH} at once", [*texts, warm_up])):
            each, megabytes = fresh.submit(ours, verb, given, given is not few).result()
            print(f"{name}: {each:.2f} s a text, {theirs / each:.1f} times, {megabytes:.0f} MB")


def summaries(folder: str, output: str) -> None:
    from reteller.lab.lines import write_lines

    texts = map(peer("summarize", "bfloat16"), sources_in(folder))
    write_lines(Path(output), ({"id": number, "text": text} for number, text in enumerate(texts)))


def reports(output: str) -> None:
    """No program can count changed facts, so each sentence is written out above its result."""
    from reteller.files import write_atomically
    from reteller.lab.texts.metrics import grade, grade_counts

    sources = (
        (Path(__file__).parent / "rewordings" / "sentences.txt").read_text("utf-8").splitlines()
    )
    whole = reteller.simplify("\n\n".join(sources)).text.strip().split("\n\n")
    lines = []
    for name, results in (("In one report", whole), ("Each alone", reteller.simplify(sources))):
        pairs = list(zip(sources, map(str, results), strict=True))
        lines += [f"# {name}\n\n", *(f"{a}\n{b}\n\n" for a, b in pairs)]
        before, after = (
            grade(np.sum(list(map(grade_counts, side)), 0)) for side in zip(*pairs, strict=True)
        )
        print(f"{name}: {sum(a != b for a, b in pairs)} differ; grade {before:.1f} to {after:.1f}")
    write_atomically(Path(output), "".join(lines).encode())


if __name__ == "__main__":
    {"speed": speed, "peer": summaries, "reports": reports}[sys.argv[1]](*sys.argv[2:])
