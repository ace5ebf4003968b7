"""Let a model finish jobs' styles with nothing but the tools of `reteller mcp`, and score them.

    python benchmarks/assistant.py prepare JOBS WORK    a folder for each job, and its brief
    python benchmarks/assistant.py tools WORK/JOB       the server's instructions and tools
    python benchmarks/assistant.py call WORK/JOB TOOL [JSON]     arguments, or - to pipe them
    python benchmarks/assistant.py score JOBS WORK

A job's folder holds only its example and its two tables, so the model never sees what is expected.
Each call is logged beside the folder. A job without WORK/JOB/style.toml scores as an empty report.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import os
import shutil
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters
from pairs import options_of
from scorers.jobs import judge, read_jobs, score

import reteller

STYLE = "style.toml"


def prepare(jobs: Path, work: Path) -> None:
    for job in read_jobs(jobs):
        (folder := work / job["name"]).mkdir(parents=True)
        (folder / "example.md").write_text(job["example"], "utf-8")
        for table in (job["old"], job["new"]):
            (shutil.copytree if table.is_dir() else shutil.copy)(table, folder / table.name)
        told = "".join(f"; {name}: {value}" for name, value in options_of(job).items())
        print(
            f"{folder}: example.md was written from {job['old'].name}. "
            f"Finish {STYLE}, to write from {job['new'].name}{told}"
        )


def client_for(folder: Path) -> Client:
    arguments = ["-m", "reteller", "mcp", str(folder)]
    return Client(StdioServerParameters(command=sys.executable, args=arguments, env={**os.environ}))


async def list_tools(folder: Path) -> None:
    async with client_for(folder) as client:
        print(client.instructions)
        for tool in (await client.list_tools()).tools:
            print(f"\n## {tool.name}\n{tool.description}\n{json.dumps(tool.input_schema)}")


async def call(folder: Path, tool: str, given: str) -> bool:
    arguments = json.loads(sys.stdin.read() if given == "-" else given)
    async with client_for(folder) as client:
        result = await client.call_tool(tool, arguments)
    reply = "\n".join(part.text for part in result.content)
    with log_of(folder).open("a", encoding="utf-8") as log:
        print(json.dumps({"tool": tool, "arguments": arguments, "reply": reply}), file=log)
    print(reply)
    return bool(result.is_error)


def log_of(folder: Path) -> Path:
    return folder.resolve().with_name(f"{folder.resolve().name}.calls.jsonl")


def score_styles(jobs: Path, work: Path) -> None:
    """Each style writes from the job's own table, whatever became of the copy."""
    pairs = []
    for job in read_jobs(jobs):
        folder = work / job["name"]
        try:
            text = reteller.write(job["new"], folder / STYLE, **options_of(job)).text
        except reteller.RetellerError as error:
            text = ""
            print(f"{job['name']}: {error}", file=sys.stderr)
        (work / f"{job['name']}.md").write_text(text, "utf-8")
        log = log_of(folder)
        calls = len(log.read_text("utf-8").splitlines()) if log.exists() else 0
        print(job["name"], json.dumps(judge(text, job) | {"calls": calls}, ensure_ascii=False))
        pairs.append((text, job))
    print(json.dumps(score(pairs)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name in ("prepare", "score"):
        command = commands.add_parser(name)
        command.add_argument("jobs", type=Path)
        command.add_argument("work", type=Path)
    commands.add_parser("tools").add_argument("folder", type=Path)
    command = commands.add_parser("call")
    command.add_argument("folder", type=Path)
    command.add_argument("tool")
    command.add_argument("arguments", nargs="?", default="{}")
    asked = parser.parse_args()
    if asked.command == "tools":
        asyncio.run(list_tools(asked.folder))
    elif asked.command == "call":
        sys.exit(asyncio.run(call(asked.folder, asked.tool, asked.arguments)))
    else:
        (prepare if asked.command == "prepare" else score_styles)(asked.jobs, asked.work)


if __name__ == "__main__":
    main()
