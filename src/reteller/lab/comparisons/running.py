"""Train what a suite lacks, decode, score, and gather the results.

In the output's folder, `models` holds the networks, which suites may share. Each suite has a folder
with its page, and in `outputs` each finished system's texts and counts.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reteller.errors import InputError
from reteller.files import make_folder
from reteller.lab.comparisons.pages import write_page
from reteller.lab.comparisons.results import (
    Corpus,
    Finding,
    Results,
    Row,
    Run,
    Setup,
    Training,
)
from reteller.lab.comparisons.suites import Entry, read_suite
from reteller.lab.evaluation import task_in
from reteller.lab.presets import preset_of
from reteller.lab.recaps.opening_task import on_openings
from reteller.lab.scores import Score, bootstrap, difference
from reteller.lab.settings import BiAspectPreset, Preset
from reteller.lab.tasks import digest
from reteller.lab.trainer import accelerator
from reteller.lab.training import train


class Trial(NamedTuple):
    """A system with one of its seeds."""

    system: str
    entry: Entry
    seed: int


class Comparison:
    def __init__(
        self,
        suite: str,
        data: Path,
        folder: Path,
        *,
        preset: str = "cpu",
        train_data: Path | None = None,
        split: str = "test",
        seed: int = 0,
    ) -> None:
        self.name, self.suite = Path(suite).stem, read_suite(suite)
        if not (scale := self.suite.scales.get(preset)):
            raise InputError(
                f"{suite} has no preset {preset}, only: {', '.join(self.suite.scales)}"
            )
        if accelerator().num_processes > 1:
            raise InputError("compare takes one device: give each of several its own --only")
        self.data, self.train_data = data, train_data or data
        self.models, self.folder = folder / "models", folder / self.name
        self.note = f"{self.suite.note} {scale.note}".strip()
        self.task = task_in(data, split, None, scale.limit)
        shared = preset_of(scale.preset, name=self.name)
        if isinstance(shared, BiAspectPreset) and shared.data.opening:
            self.task = on_openings(self.task, data, shared.data, make_folder(self.models))
        scored = self.task.score(dict.fromkeys(list(self.task.items)[:1], "")).scores
        if unknown := [metric for metric in self.suite.metrics if metric not in scored]:
            raise InputError(f"the task of {data} has no {unknown[0]}, only: {', '.join(scored)}")
        corpus = Corpus.of(data)
        self.setup = Setup(
            preset=preset,
            settings=scale.preset,
            seed=seed,
            trained_on=Corpus.of(train_data) if train_data else corpus,
            scored_on=corpus,
            split=split,
            texts=len(self.task.items),
        )
        self.case = self.task.invent(self.suite.case) if self.suite.case else None
        self.trials = {
            f"{name}-seed-{seed + n}" if n else name: Trial(name, entry, seed + n)
            for name, entry in self.suite.systems.items()
            for n in range(entry.seeds)
        }
        self.recipes = {name: self._recipe(trial) for name, trial in self.trials.items()}
        self.outputs = make_folder(self.folder / "outputs")
        self._claim_folder()

    def _claim_folder(self) -> None:
        path = self.folder / "setup.json"
        if not any(self._path(name).exists() for name in self.trials):
            self.setup.write(path)
        for name, value in Setup.read(path):
            if value != getattr(self.setup, name):
                raise InputError(f"{path} differs in {name}: write this run to another folder")

    def run(self, only: Sequence[str] = ()) -> Results:
        """The results hold every system that is done, by this run or by another."""
        trials = self.trials
        if unknown := [name for name in only if name not in trials]:
            raise InputError(f"{unknown[0]} is not one of: {', '.join(trials)}")
        # Networks last, so that a faulty file shows before hours are spent.
        for name in sorted(
            only or trials, key=lambda name: trials[name].entry.variants is not None
        ):
            entry = trials[name].entry
            if entry.file and not (self.data / entry.file).exists():
                print(f"{entry.label}: skipped, as {self.data} lacks {entry.file}", file=sys.stderr)
            elif not self._done(name):
                print(f"{entry.label}:", file=sys.stderr)
                self._run(name).write(self._path(name), indent=None)
        return self._publish()

    def _path(self, name: str) -> Path:
        return self.outputs / f"{name}.counts.json"

    def _done(self, name: str) -> Run | None:
        run = Run.read(self._path(name)) if self._path(name).exists() else None
        return run if run and run.recipe == self.recipes[name] else None

    def _recipe(self, trial: Trial) -> str:
        name, entry, _ = trial
        file = self.data / entry.file if entry.file else None
        return digest(
            self._system(name, entry) if not file else file.exists() and file.read_bytes(),
            entry.variants is not None and self._preset(trial).model_dump(exclude_defaults=True),
            self.task.settings,
            self.suite.case,
        )

    def _system(self, name: str, entry: Entry) -> str:
        if entry.file:
            return str(self.data / entry.file)
        return entry.system or (name if entry.variants is None else self.suite.decoder)

    def _run(self, name: str) -> Run:
        task, training, trial = self.task, None, self.trials[name]
        system = self._system(trial.system, trial.entry)
        if trial.entry.variants is not None:
            model, training = self._train(trial)
            task = replace(task, systems=task_in(self.data, self.setup.split, model, 1).systems)
        texts = task.outputs(system)
        task.save(texts, self.outputs / f"{name}.jsonl")
        can_write = self.case is not None and system in task.systems
        case = next(iter(task.systems[system]([self.case]))) if can_write else None
        return Run(
            recipe=self.recipes[name], training=training, counts=task.counts(texts), case=case
        )

    def _preset(self, trial: Trial) -> Preset:
        variants = trial.entry.variants or ()
        preset = preset_of(self.setup.settings, *variants, name=self.name, seed=trial.seed)
        if any(stage.patience for stage in preset.training.stages):
            raise InputError(f"{self.name} stops early, so its systems' updates would differ")
        return preset

    def _train(self, trial: Trial) -> tuple[Path, Training]:
        preset = self._preset(trial)
        names = [Path(variant).stem for variant in trial.entry.variants or ()]
        settings = preset.model_dump_json(exclude={"decoding"}, exclude_defaults=True)
        folder = self.models / "-".join([*names, digest(settings, self.setup.trained_on.sha256)])
        outcome = train(preset, self.train_data, folder, cache=self.models)
        assert outcome, "this is the only process"
        return folder, Training(
            variants=names,
            examples=outcome.examples,
            updates=outcome.steps,
            minutes=round(outcome.minutes, 1),
            hardware=outcome.hardware,
            held_out={name: round(figure, 3) for name, figure in outcome.figures.items()},
        )

    def _publish(self) -> Results:
        suite, task = self.suite, self.task
        done = {name: run for name in self.trials if (run := self._done(name))}
        seeds: dict[str, list[Run]] = {}
        for name, run in done.items():
            seeds.setdefault(self.trials[name].system, []).append(run)
        runs = {name: _pooled(own) for name, own in seeds.items()}
        if not runs:
            raise InputError(f"no system of {self.name} is done")
        scores = {n: bootstrap(run.counts, task.reduce, task.settings) for n, run in runs.items()}
        results = Results(
            title=suite.title,
            note=self.note,
            setup=self.setup,
            signature=next(iter(scores.values())).signature,
            metrics=suite.metrics,
            plot=suite.plot,
            systems={
                name: Row(
                    label=suite.systems[name].label,
                    scores={m: _rounded(scores[name].scores[m]) for m in suite.metrics},
                    reported=suite.systems[name].reported,
                    training=run.training,
                    case=run.case,
                    by_seed=self._by_seed(seeds[name]),
                )
                for name, run in runs.items()
            },
            missing=[
                trial.entry.label + f" (seed {trial.seed})" * (trial.entry.seeds > 1)
                for name, trial in self.trials.items()
                if name not in done
            ],
            findings=list(self._findings(runs)),
            case=task.show(self.case) if self.case else {},
        )
        results.write(self.folder / f"{self.name}.json")
        write_page(results, self.folder / f"{self.name}.md")
        return results

    def _by_seed(self, runs: Sequence[Run]) -> dict[str, list[float]]:
        scores = [self.task.reduce(np.sum(run.counts, axis=0).tolist()) for run in runs]
        metrics = self.suite.metrics if len(runs) > 1 else ()
        return {metric: [round(own[metric], 3) for own in scores] for metric in metrics}

    def _findings(self, runs: dict[str, Run]) -> Iterator[Finding]:
        for claim in self.suite.claims:
            if claim.system in runs and claim.over in runs:
                ours, theirs = runs[claim.system].counts, runs[claim.over].counts
                leads = difference(ours, theirs, self.task.reduce)
                for metric in claim.metrics:
                    named = claim.model_dump(exclude={"metrics"})
                    yield Finding(**named, metric=metric, lead=_rounded(leads[metric]))


def _pooled(runs: Sequence[Run]) -> Run:
    """Each input's counts are summed, so that a resample keeps its texts together."""
    counts = np.sum([run.counts for run in runs], axis=0).tolist()
    return runs[0].model_copy(update={"counts": counts})


def _rounded(score: Score) -> Score:
    return Score(*(round(part, 3) for part in astuple(score)))
