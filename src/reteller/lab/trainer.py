"""The one trainer: on a CPU, a GPU, or many of either under `accelerate launch`."""

from __future__ import annotations

import math
import platform
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.utils import send_to_device
from torch import Tensor, nn
from torch.utils.tensorboard import SummaryWriter
from tqdm import tqdm

from reteller.lab import checkpoints
from reteller.lab.checkpoints import Position
from reteller.lab.schedule import Schedule, Stage, bucketed

SAVE_EVERY = 120  # seconds


class Examples(NamedTuple):
    lengths: Sequence[int]
    batch: Callable[[Sequence[int]], Any]  # tensors, from some examples' places


@dataclass(frozen=True)
class Job:
    model: nn.Module  # called with a batch and a stage's weights; returns the losses that they name
    train: Examples
    export: Callable[[Path], Mapping[str, float]]  # into a folder; returns any held-out figures
    valid: Examples | None = None
    measure: Callable[[Stage], Mapping[str, float]] | None = None  # held-out figures, as it ends


def accelerator() -> Accelerator:
    # Not every stage uses every layer.
    return Accelerator(kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)])


class Trainer:
    """Goes on from the folder's checkpoint, if it has one. `run` identifies settings and data."""

    def __init__(self, job: Job, schedule: Schedule, folder: Path, run: str) -> None:
        self.job, self.schedule, self.folder = job, schedule, folder
        self.devices = accelerator()
        torch.backends.cuda.matmul.allow_tf32 = True  # as cuDNN's LSTMs do by default
        self.run = f"{run}/{self.devices.num_processes}"
        self.model = self.devices.prepare(job.model)
        self.optimiser = torch.optim.Adam(checkpoints.trained(job.model).values(), fused=True)
        self.checkpoint, self.at = folder / checkpoints.FILE, Position()
        if self.checkpoint.exists():
            self.at = checkpoints.load(self.checkpoint, job.model, self.optimiser, self.run)
        self.valid_losses: dict[str, float] = {}
        self._saved = time.monotonic()

    @property
    def is_finished(self) -> bool:
        return self.at.stage == len(self.schedule.stages)

    def train(self, minutes: float | None = None) -> None:
        """To the schedule's end or, with a checkpoint to go on from, for so many minutes."""
        deadline = math.inf if minutes is None else time.monotonic() + 60 * minutes
        machine = hardware(self.devices.device, bf16=self.schedule.bf16)
        if machine not in self.at.hardware and not (self.is_finished and self.at.hardware):
            self.at.hardware.append(machine)
        # Curves past the checkpoint are of steps that are about to be taken again.
        curves = self.folder / "curves" / f"process-{self.devices.process_index}"
        with SummaryWriter(str(curves), purge_step=self.at.step + 1) as self._curves:
            while not self.is_finished and self._epoch(
                self.schedule.stages[self.at.stage], deadline
            ):
                self._end_epoch(self.schedule.stages[self.at.stage])
        self._save()
        if self.job.valid and self.is_finished and not self.valid_losses:  # by an earlier run
            self.valid_losses = self._validate(self.job.valid, self.schedule.stages[-1].weights)

    def step(self, batch: Any, weights: Mapping[str, float]) -> dict[str, float]:
        losses = self._losses(self.model.train(), batch, weights)
        self.optimiser.zero_grad()
        self.devices.backward(sum(weights[name] * loss for name, loss in losses.items()))
        nn.utils.clip_grad_norm_(self.model.parameters(), self.schedule.clip)
        self.optimiser.step()
        return {name: loss.item() for name, loss in losses.items()}

    def _epoch(self, stage: Stage, deadline: float) -> bool:
        """Whether it was finished in time."""
        at, batches = self.at, self._share(self.job.train, f"{self.schedule.seed} {self.at.epoch}")
        progress = tqdm(
            batches[at.batch :],
            f"stage {at.stage + 1}, epoch {at.stage_epoch + 1} of {stage.epochs}",
            total=len(batches),
            initial=at.batch,
            mininterval=5,
            disable=not self.devices.is_local_main_process,
        )
        for places in progress:
            started = time.monotonic()
            torch.manual_seed(hash((self.schedule.seed, at.step, self.devices.process_index)))
            self.optimiser.param_groups[0]["lr"] = self.schedule.rate(
                at.step, at.epoch + at.batch / len(batches)
            )
            losses = self.step(self.job.train.batch(places), stage.weights)
            progress.set_postfix(losses, refresh=False)
            at.batch, at.step, now = at.batch + 1, at.step + 1, time.monotonic()
            at.seconds += now - started
            self._record("train", losses)
            if self._sum([now >= deadline])[0]:  # all processes stop at the same step
                return False
            if now - self._saved > SAVE_EVERY:
                self._save()
        return True

    def _end_epoch(self, stage: Stage) -> None:
        at = self.at
        at.epoch, at.stage_epoch, at.batch = at.epoch + 1, at.stage_epoch + 1, 0
        if self.job.valid:
            self.valid_losses = self._validate(self.job.valid, stage.weights)
            self._record("valid", self.valid_losses)
            loss = sum(stage.weights[name] * loss for name, loss in self.valid_losses.items())
            if at.best_loss is None or loss < at.best_loss:
                at.best_loss, at.stale_epochs = loss, 0
            else:
                at.stale_epochs += 1
        if at.stage_epoch == stage.epochs or at.stale_epochs == stage.patience:
            figures = self.job.measure(stage) if self.job.measure else {}
            at.figures |= {f"{name} after stage {at.stage + 1}": f for name, f in figures.items()}
            self.at = Position(
                stage=at.stage + 1,
                **at.model_dump(include={"epoch", "step", "seconds", "hardware", "figures"}),
            )
        self._save()

    @torch.no_grad()
    def _validate(self, examples: Examples, weights: Mapping[str, float]) -> dict[str, float]:
        totals, seen = Counter(dict.fromkeys(weights, 0.0)), 0
        for places in self._share(examples, "valid"):
            losses = self._losses(self.job.model.eval(), examples.batch(places), weights)
            totals.update({name: len(places) * loss.item() for name, loss in losses.items()})
            seen += len(places)
        count, *sums = self._sum([seen, *totals.values()])
        return {name: total / count for name, total in zip(totals, sums, strict=True)}

    def _share(self, examples: Examples, seed: str) -> list[list[int]]:
        """This process's batches. All have to take as many steps, so a few batches may repeat."""
        batches = bucketed(
            examples.lengths, self.schedule.batch_words, seed, self.schedule.batch_size
        )
        first, stride = self.devices.process_index, self.devices.num_processes
        steps = range(math.ceil(len(batches) / stride))
        return [batches[(first + step * stride) % len(batches)] for step in steps]

    def _losses(
        self, model: nn.Module, batch: Any, weights: Mapping[str, float]
    ) -> dict[str, Tensor]:
        device = self.devices.device
        with torch.autocast(device.type, torch.bfloat16, self.schedule.bf16 and has_bf16(device)):
            return dict(model(send_to_device(batch, device), weights))

    def _sum(self, values: Sequence[float]) -> list[float]:
        own = torch.tensor(values, dtype=torch.float32, device=self.devices.device)
        return list(self.devices.reduce(own, "sum").tolist())

    def _record(self, split: str, losses: Mapping[str, float]) -> None:
        for name, loss in losses.items():
            self._curves.add_scalar(f"{name}/{split}", loss, self.at.step)

    def _save(self) -> None:
        if self.devices.is_main_process:
            checkpoints.save(self.checkpoint, self.job.model, self.optimiser, self.at, self.run)
        self._saved = time.monotonic()


def has_bf16(device: torch.device) -> bool:
    """In hardware: emulated, it is slower than single precision."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def hardware(device: torch.device, *, bf16: bool) -> str:
    if device.type == "cpu":
        vectors, threads = torch.backends.cpu.get_cpu_capability(), torch.get_num_threads()
        name = f"{platform.machine()} CPU with {vectors}, threads: {threads}"
    else:
        name = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type
    return f"{name}, {'bf16' if bf16 and has_bf16(device) else 'fp32'}"
