"""A labelled recap under other names, or in part, so that the reader learns neither its names nor
where in a recap each kind of sentence stands."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

from reteller.lab.tagging import Labelled
from reteller.language.pronouns import pronoun_for

UNTOKENISED = {"percent": "%", "-": "–"}


class Disguiser:
    def __init__(self, examples: Sequence[Labelled], seed: int) -> None:
        self.random = random.Random(seed)
        tagged = [pair for e in examples for pair in zip(e.words, e.labels["name"], strict=True)]
        self.names = sorted({word for word, label in tagged if label != "O" and word.isalpha()})
        self.common = sorted(
            {
                w
                for w, label in tagged
                if label == "O" and w.islower() and w.isalpha() and len(w) > 3
            }
        )

    def __call__(self, example: Labelled) -> Labelled:
        person = "she" if self.random.random() < 0.3 else ""
        invented: dict[str, str] = {}
        words = []
        for place, (word, label) in enumerate(
            zip(example.words, example.labels["name"], strict=True)
        ):
            if (
                label != "O"
                and word[0].isalnum()
                and not word.islower()
                and word not in ("Jr", "III")
            ):
                word = invented.setdefault(word, self._name(label or ""))
            elif (
                word in UNTOKENISED
                and example.words[place - 1].isdecimal()
                and self.random.random() < 0.15
            ):
                word = UNTOKENISED[word]
            words.append(pronoun_for(word, person, is_possessive=False))
        return replace(example, words=words)

    def excerpt(self, example: Labelled) -> Labelled:
        """A few sentences from anywhere, half of the time after the opening one."""
        ends = [
            0,
            *(i + 1 for i, word in enumerate(example.words[:-1]) if word == "."),
            len(example.words),
        ]
        first = self.random.randrange(len(ends) - 1)
        last = min(first + self.random.randint(1, 7), len(ends) - 1)
        opening = range(ends[1] if first and self.random.random() < 0.5 else 0)
        kept = {old: new for new, old in enumerate([*opening, *range(ends[first], ends[last])])}
        return Labelled(
            [example.words[place] for place in kept],
            {head: [labels[place] for place in kept] for head, labels in example.labels.items()},
            [None if (to := example.pointers[place]) is None else kept.get(to) for place in kept],
        )

    def _name(self, label: str) -> str:
        """Half of one name and half of another or, as a team's often is, an ordinary word."""
        if self.random.random() < (0.4 if label.endswith("TEAM") else 0.04):
            return self.random.choice(self.common).title()
        first, second = self.random.choice(self.names), self.random.choice(self.names)
        if self.random.random() < 0.15:
            return first
        name = first[: len(first) // 2 + 1] + second[len(second) // 2 :].lower()
        return name + "s" * (label.endswith("TEAM") and self.random.random() < 0.7)
