"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
ScoringName = Annotated[
    str,
    typer.Option(
        "--scoring", help="draftkings, fanduel, yahoo, espn, sleeper, 9cat, 8cat, or categories like 'pts reb fg%'."
    ),
]
Seasons = Annotated[str, typer.Option("--seasons", help="By the year they end: 2025 or 2020-2022.")]
ParquetOut = Annotated[Path, typer.Option("--out", help="The Parquet file to write.", dir_okay=False)]
ChartOut = Annotated[Path | None, typer.Option("--chart", help="Save the chart to this PNG file.", dir_okay=False)]
