"""How long a command takes from start to end, beside importing NumPy and ONNX Runtime.

python benchmarks/startup.py [RUNS]

Times are of the processor, which other work on the machine disturbs less than it does the clock.
"""

from __future__ import annotations

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import reteller

BAKERY = Path(__file__).parents[1] / "examples" / "bakery"
PEER = "import numpy, onnxruntime"


def seconds(arguments: list[str | Path], environment: dict[str, str]) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, check=True)
    return used() - start


def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        style = Path(folder, "style.toml")
        reteller.learn(BAKERY / "may.md", BAKERY / "may.csv").save(style)
        write = ["-m", "reteller", "write", BAKERY / "june.csv", "--like"]
        commands = {
            PEER: ["-c", PEER],
            "--version": ["-m", "reteller", "--version"],
            "write, from a style": [*write, style],
            "write, from the example": [
                *write,
                BAKERY / "may.md",
                "--like-table",
                BAKERY / "may.csv",
            ],
        }
        # An installed package is compiled already, which the first round does here.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        _, *rounds = (
            {name: seconds(command, environment) for name, command in commands.items()}
            for _ in range(runs + 1)
        )
    times = {name: median(own[name] for own in rounds) for name in commands}
    for name, time in times.items():
        print(f"{name:<28}{time:6.3f} s {time / times[PEER]:5.1f} times")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 9)
