"""Build a sentence's tree of clauses from its dependencies.

The dependencies are sometimes wrong. So a part gets a node only if its edges agree with the
punctuation, and in doubt it stays inside its host: then a cut takes too much, but doesn't leave a
broken sentence.
"""

from __future__ import annotations

from reteller.language.clauses import Clause, Kind, Sentence
from reteller.language.dependencies import Tree
from reteller.language.parsing.corrections import (
    with_first_clauses_on_top,
    with_past_tenses,
    with_whole_lists,
)
from reteller.language.parsing.main_clauses import add_main_clauses
from reteller.language.parsing.outline import Outline
from reteller.language.parsing.parts import add_parts
from reteller.language.tokens import Token


def parse(tokens: list[Token], tree: Tree) -> Sentence:
    tree = with_whole_lists(with_first_clauses_on_top(tree, tokens), tokens)
    tokens = with_past_tenses(tree, tokens)
    sentence = Sentence(tokens, Clause(Kind.SENTENCE, 0, 0, len(tokens)), tree)
    outline = Outline(sentence)
    if any(tokens[place].is_word for place in outline.body):
        add_main_clauses(outline)
        add_parts(outline)
    return sentence
