"""Summarise by rewriting, a section at a time."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise

from reteller.rewriting.extracting import extract
from reteller.rewriting.guard.rewordings import Veto
from reteller.rewriting.guard.summaries import (
    lost_reservations,
    report_objections,
    summary_objections,
)
from reteller.rewriting.guard.words import digits_in
from reteller.rewriting.lead_lines import lead_lines, length
from reteller.rewriting.leading import (
    has_a_quantity,
    is_a_report,
    is_an_aside,
    is_exacting,
    tells_the_same,
)
from reteller.rewriting.models import relevance
from reteller.rewriting.proposers import Proposer
from reteller.rewriting.relevance import cosine, count_words, leans_back, sources_of, terms
from reteller.rewriting.result import Rewrite
from reteller.rewriting.source import Sentence, Source, joined, sentences_in
from reteller.rewriting.summary import Line, Method, as_rewrite, unchanged

SHORT = 40  # words; without a limit, a text of no more is its own summary
A_PLACE = 0.02  # in the model's own order: candidates' relevances differ by about as much by chance
FINISHED = re.compile(r"[.!?。！？]['\"’”)]*$")
OPENING_ARTICLE = re.compile(r"(The|An?) (\w+)")
Section = Sequence[Sentence]


def summarize(
    sources: Sequence[Source], words: int | None, method: Method, proposer: Proposer, veto: Veto
) -> list[Rewrite]:
    long = [source for source in sources if not _is_short(source, words)]
    if method == "extract":
        summaries = [extract(source, words) for source in long]
    else:
        summaries = _rewritten(long, words, proposer, veto)
    lines = dict(zip(long, summaries, strict=True))
    return [as_rewrite(lines[s], s) if s in lines else unchanged(s) for s in sources]


def _is_short(source: Source, words: int | None) -> bool:
    """A limit counts all of the text as it stands, its headings and markup too."""
    return count_words(source.document.source) <= words if words else source.words <= SHORT


def _rewritten(
    sources: Sequence[Source], words: int | None, proposer: Proposer, veto: Veto
) -> list[list[Line]]:
    are_english = [proposer.is_english(source.text) for source in sources]
    sections = [list(sections_of(source.sentences, proposer.fits)) for source in sources]
    texts = [_text(section) for own in sections for section in own]
    proposed = iter(proposer.summaries(texts, words) if texts else [])
    summaries = []
    for source, own, is_english in zip(sources, sections, are_english, strict=True):
        judge = _Judge(source, veto, is_english=is_english)
        best = [judge.best(next(proposed), section, words) for section in own]
        lead = lead_lines(source, words or source.words) if is_english else []
        is_led = judge.is_a_report or lead
        lines = _of_a_report(words, lead, best, source) if is_led else _within(words, best, source)
        reason = (
            f"no rewrite that passed fits in {words} words" if words else "nothing was proposed"
        )
        summaries.append(lines or [ln._replace(fallback=reason) for ln in extract(source, words)])
    return summaries


def sections_of(sentences: Section, fits: Callable[[str], bool]) -> Iterator[Section]:
    """Halved until each fits the model, between paragraphs if two meet near the middle.

    A sentence that doesn't fit alone is left to stand for itself.
    """
    if fits(_text(sentences)):
        yield sentences
    elif (count := len(sentences)) > 1:
        breaks = [n for n, (a, b) in enumerate(pairwise(sentences), 1) if a.block is not b.block]
        near = [n for n in breaks if count <= 3 * n <= 2 * count]
        middle = min(near, key=lambda n: abs(2 * n - count), default=count // 2)
        yield from sections_of(sentences[:middle], fits)
        yield from sections_of(sentences[middle:], fits)


def _text(section: Section) -> str:
    return joined(sentence.text for sentence in section)


class _Judge:
    def __init__(self, source: Source, veto: Veto, *, is_english: bool) -> None:
        self.source, self.veto, self.is_english = source, veto, is_english
        self.is_a_report = is_english and is_a_report(source)
        self.is_exacting = self.is_a_report or (is_english and is_exacting(source))
        self.terms = [sentence.terms for sentence in source.sentences]

    def best(self, candidates: Sequence[str], section: Section, words: int | None) -> list[Line]:
        """The most relevant that passes whole or, failing that, the one with least to mend."""
        drafts = [draft for text in candidates if (draft := _sentences(text, words))]
        worth = [self._relevance(d, section) - A_PLACE * rank for rank, d in enumerate(drafts)]
        judged = []
        for _, draft in sorted(zip(worth, drafts, strict=True), reverse=True):
            judged.append(list(map(self._line, draft)))
            if not _failures(judged[-1]):
                return judged[-1]
        return _mended(min(judged, key=_failures, default=[]), list(chain(*judged)))

    def _relevance(self, draft: Sequence[str], section: Section) -> float:
        if self.is_english:
            return relevance(draft, [sentence.text for sentence in section])
        return cosine(terms(joined(draft)), terms(_text(section)))

    def _line(self, text: str) -> Line:
        numbers = sources_of(text, self.terms)
        drawn_from = [self.source.sentences[number] for number in numbers]
        objections = summary_objections(text, self.source, numbers, is_english=self.is_english)
        text = _with_its_article(text, drawn_from[0].text)
        passage = joined(sentence.text for sentence in drawn_from)
        if self.is_a_report:
            objections = chain(objections, report_objections(text, passage))
        if self.is_exacting:
            objections = chain(objections, lost_reservations(text, passage))
        if objection := next(chain(objections, self.veto(text)), None):
            return Line(drawn_from[0].text, [drawn_from[0].span], objection)
        return Line(text, [sentence.span for sentence in drawn_from])


def _with_its_article(text: str, sentence: str) -> str:
    """The model learnt from news highlights, which write "Outage was" for "The outage was"."""
    opening = OPENING_ARTICLE.match(sentence)
    if opening and text.lower().startswith(f"{opening[2].lower()} "):
        return opening[0] + text[len(opening[2]) :]
    return text


def _failures(lines: Sequence[Line]) -> int:
    return sum(bool(line.fallback) for line in lines)


def _mended(lines: Sequence[Line], others: Sequence[Line]) -> list[Line]:
    """Another candidate may have a faithful rewrite of the same sentence of the source."""
    passed = {line.sources[0]: line for line in reversed(others) if not line.fallback}
    told = {line.sources[0] for line in lines if not line.fallback}
    return [
        passed.get(line.sources[0], line) if line.fallback else line
        for line in lines
        if not (line.fallback and line.sources[0] in told)
    ]


def _sentences(candidate: str, words: int | None) -> list[str]:
    """Whole ones only, and none that is over the limit by itself."""
    found = sentences_in(candidate)
    if len(found) > 1 and not FINISHED.search(found[-1]):
        found.pop()
    # The model may begin in the middle of a sentence. "eBay" and "pH" keep their case.
    found = [re.sub(r"^[a-z]+\b", lambda word: word[0].capitalize(), text) for text in found]
    return [text for text in found if 0 < count_words(text) <= (words or len(text))]


def _of_a_report(
    words: int | None, lead: Sequence[Line], sections: Sequence[Sequence[Line]], source: Source
) -> list[Line]:
    """In the source's order, with its key finding and main figures, and no preamble before them."""
    proposed = list(chain(*sections))
    lead = [_in_the_models_words(line, proposed) for line in lead]
    led = {line.sources[0] for line in lead}

    def is_wanted(line: Line) -> bool:
        is_before_figures = lead and line.sources[0] < min(led) and has_a_quantity(lead[0].text)
        is_a_preamble = is_before_figures and not has_a_quantity(line.text)
        return not (is_a_preamble or is_an_aside(line.text) or line.sources[0] in led)

    left = (words or source.words) - length(lead)
    rest = [list(filter(is_wanted, lines)) for lines in sections]
    lines = [*lead, *(_within(left, rest, source) if left else [])]
    return _without_strays(sorted(lines, key=lambda line: line.sources[0]), source)


def _in_the_models_words(line: Line, proposed: Sequence[Line]) -> Line:
    """If those are no more, and keep its figures and its finding."""
    fitting = (
        other
        for other in proposed
        if other.sources[0] == line.sources[0]
        and length([other]) <= length([line])
        and digits_in(other.text) >= digits_in(line.text)
        and tells_the_same(other.text, line.text)
    )
    return next(fitting, line)


def _without_strays(lines: Sequence[Line], source: Source) -> list[Line]:
    """ "That is 5% more" is false after any sentence but its own."""
    before = {b.span: a.span for a, b in pairwise(source.sentences)}
    kept: list[Line] = []
    for line in lines:
        own = before.get(line.sources[0])  # the text's first sentence has none, and needs none
        if own is None or not leans_back(line.text) or (kept and own in kept[-1].sources):
            kept.append(line)
    return kept


def _within(words: int | None, sections: Sequence[Sequence[Line]], source: Source) -> list[Line]:
    """Each section's first sentence comes before any second one, the more relevant first."""
    gist = terms(source.text)
    places = [(n, rank) for n, lines in enumerate(sections) for rank in range(len(lines))]
    places.sort(key=lambda at: (at[1], -cosine(terms(sections[at[0]][at[1]].text), gist)))
    kept: dict[tuple[int, int], Line] = {}
    left = words or source.words
    for number, rank in places:
        line = sections[number][rank]
        is_adrift = rank and leans_back(line.text) and (number, rank - 1) not in kept
        is_repeated = any(line.text == other.text for other in kept.values())
        if count_words(line.text) <= left and not is_adrift and not is_repeated:
            kept[number, rank] = line
            left -= count_words(line.text)
    return [kept[place] for place in sorted(kept)]
