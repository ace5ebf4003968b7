"""Presets: a TOML file says what to train and how. One may extend another.

A variant is a preset's changes into another of the papers' systems, as in `paper+hedt`.
"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from reteller.errors import InputError
from reteller.lab.checked import Checked, Settings, files_in, read_settings, validated
from reteller.lab.settings import Preset

PACKAGED = files_in(Path(__file__).parent)
VARIANTS = files_in(Path(__file__).parent / "variants")

_PRESET: TypeAdapter[Preset] = TypeAdapter(Annotated[Preset, Field(discriminator="task")])


class _Losses(Checked):
    weights: list[dict[str, float]] | None = None
    without: tuple[str, ...] = ()


def read_preset(name: str, *, seed: int | None = None) -> Preset:
    """`name` is a packaged preset's or a file's, perhaps with `+VARIANT`."""
    base, *variants = [name] if Path(name).is_file() else name.split("+")
    return preset_of(read_settings(base, PACKAGED, "preset"), *variants, name=name, seed=seed)


def preset_of(settings: Settings, *variants: str, name: str, seed: int | None = None) -> Preset:
    settings = _extended(settings, name)
    if seed is not None:
        settings = _merged(settings, {"training": {"seed": seed}})
    preset = validated(_PRESET, settings, name, tags=1)
    for variant in variants:
        preset = validated(_PRESET, _varied(preset, variant), f"{variant} doesn't fit", tags=1)
    return preset


def _extended(settings: Settings, name: str) -> Settings:
    if (base := settings.get("extends")) is None:
        return settings
    if str(base) not in PACKAGED:
        raise InputError(f"{name} extends {base!r}, which is not one of: {', '.join(PACKAGED)}")
    changes = {key: value for key, value in settings.items() if key != "extends"}
    return _merged(_extended(read_settings(base, PACKAGED, "preset"), base), changes)


def _varied(preset: Preset, name: str) -> Settings:
    """Of the schedule, only the losses can change, so that the updates stay as many.

    `weights` replace each stage's, and `without` takes some out of all.
    """
    changes, base = read_settings(name, VARIANTS, "variant"), preset.model_dump()
    own = {key: changes.pop(key) for key in ("weights", "without", "training") if key in changes}
    losses, stages = validated(TypeAdapter(_Losses), own, name), base["training"]["stages"]
    weights = losses.weights or [stage["weights"] for stage in stages]
    if len(weights) != len(stages):
        raise InputError(f"{name} is for another network or preset: one of {len(weights)} stages")
    if absent := [loss for loss in losses.without if not any(loss in each for each in weights)]:
        raise InputError(f"{name} is for another network or preset: one that weighs {absent[0]}")
    for stage, each in zip(stages, weights, strict=True):
        stage["weights"] = {loss: each[loss] for loss in each if loss not in losses.without}
    return _merged(base, changes)


def _merged(base: Settings, changes: Settings) -> Settings:
    tables = [k for k in changes if isinstance(changes[k], dict) and isinstance(base.get(k), dict)]
    return base | changes | {key: base[key] | changes[key] for key in tables}
