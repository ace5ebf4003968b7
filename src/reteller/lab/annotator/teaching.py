"""Have a spaCy pipeline tag and parse sentences, in this project's tokens."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from reteller.inference.annotator import RELATION, TAG
from reteller.lab.annotator.marks import MarkedSentence
from reteller.lab.lines import read_lines, write_lines
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences, tokenise

# The Penn Treebank's tags and ClearNLP's relations, as spaCy's English pipelines give them.
TAGS = [
    "$", "''", ",", "-LRB-", "-RRB-", ".", ":", "ADD", "AFX", "CC", "CD", "DT", "EX", "FW", "HYPH",
    "IN", "JJ", "JJR", "JJS", "LS", "MD", "NFP", "NN", "NNP", "NNPS", "NNS", "PDT", "POS", "PRP",
    "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ",
    "WDT", "WP", "WP$", "WRB", "XX", "``",
]  # fmt: skip
RELATIONS = [
    "ROOT", "acl", "acomp", "advcl", "advmod", "agent", "amod", "appos", "attr", "aux", "auxpass",
    "case", "cc", "ccomp", "compound", "conj", "csubj", "csubjpass", "dative", "dep", "det", "dobj",
    "expl", "intj", "mark", "meta", "neg", "nmod", "npadvmod", "nsubj", "nsubjpass", "nummod",
    "oprd", "parataxis", "pcomp", "pobj", "poss", "preconj", "predet", "prep", "prt", "punct",
    "quantmod", "relcl", "xcomp",
]  # fmt: skip


def sentences_of(prose: str) -> list[MarkedSentence]:
    found = dict.fromkeys(
        tuple(token.text for token in tokenise(text, span))
        for text in prose.splitlines()
        for span in split_sentences(text, Span(0, len(text)))
    )
    return [MarkedSentence(words) for words in found]


def teach(sentences: Sequence[MarkedSentence], teacher: str, cache: Path) -> None:
    """Add tags, relations and governors. Sentences that `cache` holds aren't parsed again."""
    known = {json.dumps(row["words"]): row for row in (read_lines(cache) if cache.exists() else [])}
    if new := [s.words for s in sentences if json.dumps(s.words) not in known]:
        known |= {json.dumps(row["words"]): row for row in _parsed(new, teacher)}
        write_lines(cache, known.values())
    for sentence in sentences:
        row: Any = known[json.dumps(sentence.words)]
        for head, labels in ((TAG, TAGS), (RELATION, RELATIONS)):
            sentence.choices[head] = [[label] if label in labels else [] for label in row[head]]
        sentence.governors = row["governors"]


def _parsed(sentences: Sequence[Sequence[str]], teacher: str) -> Iterator[dict[str, Any]]:
    import spacy

    pipeline = spacy.load(teacher, exclude=["ner", "lemmatizer", "attribute_ruler"])
    documents = (
        spacy.tokens.Doc(
            pipeline.vocab, list(words), sent_starts=[i == 0 for i in range(len(words))]
        )
        for words in sorted(sentences, key=len)
    )
    for parsed in pipeline.pipe(documents, batch_size=64):
        yield {
            "words": [token.text for token in parsed],
            TAG: [token.tag_ for token in parsed],
            RELATION: [token.dep_ for token in parsed],
            "governors": [token.head.i for token in parsed],
        }
