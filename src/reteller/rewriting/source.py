"""The text to be rewritten, as the sentences of its paragraphs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from reteller.documents.document import Block, Document, Part
from reteller.documents.sentences import sentences_of
from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences
from reteller.rewriting.relevance import count_words, is_unspaced, leans_back, terms


@dataclass(frozen=True, eq=False)
class Sentence:
    block: Block
    span: Span  # in the prose
    text: str  # with its code and addresses written out

    @cached_property
    def terms(self) -> Counter[str]:
        return terms(self.text)


class Source:
    """Headings and tables' cells are left aside, unless the text has nothing else."""

    def __init__(self, document: Document) -> None:
        self.document = document
        found = [
            Sentence(block, span, document.said(span)) for block, span in sentences_of(document)
        ]
        self.sentences = [s for s in found if s.block.part is Part.PARAGRAPH] or found
        if not any(map(str.isalnum, document.prose)):
            raise InputError("the text has no words")
        self.text = joined(sentence.text for sentence in self.sentences)
        self.words = count_words(self.text)

    def leans_back(self, sentence: Sentence) -> bool:
        """The first has nothing to lean on: "It has been a hard year"."""
        return sentence is not self.sentences[0] and leans_back(sentence.text)

    @cached_property
    def whole(self) -> str:
        """With its headings and cells."""
        return self.document.said(Span(0, len(self.document.prose)))


def joined(sentences: Iterable[str]) -> str:
    return "".join(sentence + gap_after(sentence) for sentence in sentences).rstrip()


def gap_after(sentence: str) -> str:
    return "" if is_unspaced(sentence) else " "


def sentences_in(text: str) -> list[str]:
    """Of a model's output, which is plain text and no document."""
    return [span.of(text) for span in split_sentences(text, Span(0, len(text)))]
