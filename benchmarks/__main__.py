"""Times every terminal command, slash command and job: python -m benchmarks DATA [--size large]

DATA holds releases/, tables/ and draftkings/. The large size has ten times the history and 2,500 servers.
"""

import argparse
import asyncio
import shutil
import sys
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.in_discord import measure_bot
from benchmarks.timing import SIXTHMAN, p95, row, run_process, table
from engine.core.clock import NEW_YORK
from engine.store.seasons import SeasonStore
from engine.store.tables import BOX, GAMES, HALVES, PLAYERS

NOW = datetime(2025, 2, 12, 11, tzinfo=NEW_YORK)
SEASONS = range(2015, 2026)
SLATE = "draftkings/DKSalaries_classic_20250212_large.csv"
ROSTER = "jokic\nSGA\nWemby\ntatum\nbrunson\nsabonis\nmobley\nhaliburton\nkuzma\nzubac\npoole\nvucevic\nderozan"
RUNS = 5


def multiply_history(store: SeasonStore) -> None:
    """Nine more copies of the seasons, each eleven years earlier and with players of its own."""
    tables = {table.name: store.read_all(table) for table in (GAMES, BOX, PLAYERS, HALVES)}
    for copy in range(1, 10):
        earlier, offset = pd.DateOffset(years=len(SEASONS) * copy), copy * 10**10
        for kind in (GAMES, BOX, PLAYERS, HALVES):
            rows = tables[kind.name].copy()
            for column in {"game_id", "athlete_id"} & set(rows):
                rows[column] += offset
            for column in {"day", "tip", "born"} & set(rows):
                rows[column] -= earlier
            if kind is GAMES:
                rows["season"] -= len(SEASONS) * copy
            if kind is PLAYERS:
                first, last = (rows["name"].str.split(n=1).str[part].fillna("") for part in (0, 1))
                rows["name"] = first + " " + last.sample(frac=1, random_state=copy).to_numpy() + "son"
            store.write(kind, 1900 + copy, rows)


def measure_jobs(data: Path, folder: Path, environment: dict[str, str], large: bool) -> None:
    table("Jobs", "Job", "Seconds", "Peak MB")
    sync = ["sync", "--from", data / "releases", "--seasons", f"{SEASONS[0]}-{SEASONS[-1]}"]
    jobs = {
        "first sync": sync,
        "sync with nothing new": sync,
        "import halves": ["import", "halves", data / "tables/first_half_teams.parquet"],
    }
    for name, arguments in (jobs | {"train": ["train"]}).items():
        if name == "train" and large:
            multiply_history(SeasonStore(folder))
        seconds, megabytes, _ = run_process([SIXTHMAN, *arguments], environment)
        # A child starts with its parent's peak, which hides that of the small jobs.
        row(name, f"{seconds:.1f}", f"{megabytes:.0f}" if name == "train" else "")


def measure_terminal(data: Path, folder: Path, environment: dict[str, str]) -> None:
    (folder / "roster.txt").write_text(ROSTER)
    commands: dict[str, list[object]] = {
        "--help": ["--help"],
        "predict": ["predict", "jokic"],
        "predict --without": ["predict", "jokic", "--without", "jamal murray"],
        "compare": ["compare", "jokic", "SGA", "Wemby"],
        "halftime": ["halftime", "CLE", "--lead", "5", "--blocks", "3"],
        "similar": ["similar", "Wemby", "--all-seasons"],
        "picks": ["picks"],
        "league week": ["league", "week", folder / "roster.txt"],
        "lineups, 150 by site averages": ["lineups", data / SLATE, "--count", 150, "--projections", "site"],
        "lineups, 150 by ours": ["lineups", data / SLATE, "--count", 150],
        "value": ["value", data / SLATE],
    }
    table("Terminal, as a whole process", "Command", "p95 seconds")
    for name, arguments in commands.items():
        row(name, f"{p95([run_process([SIXTHMAN, *arguments], environment)[0] for _ in range(RUNS)]):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--size", choices=["usual", "large"], default="usual")
    parser.add_argument("--trained", type=Path, help="a data directory trained for the same moment, to skip the jobs")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / "data"
        environment = {"SIXTHMAN_DATA_DIR": str(folder), "SIXTHMAN_OFFLINE": "1", "SIXTHMAN_NOW": NOW.isoformat()}
        if options.trained:
            shutil.copytree(options.trained, folder)
        else:
            measure_jobs(options.data, folder, environment, options.size == "large")
        measure_terminal(options.data, folder, environment)
        table("Starting the bot", "", "Seconds from launch", "MB")
        print(run_process([sys.executable, "-m", "benchmarks.start_up"], environment)[2], end="")
        servers = 2500 if options.size == "large" else 10
        asyncio.run(measure_bot(folder, NOW, (options.data / SLATE).read_bytes(), servers, environment))


if __name__ == "__main__":
    main()
