"""Average draft positions from a file: by athlete id, or by name as the fantasy sites export them."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import pyarrow as pa

from engine.core.errors import InputError
from engine.domain.matching import ExternalPlayer
from engine.domain.news import News
from engine.domain.players import position_groups
from engine.domain.teams import team_spelt
from engine.sources.adp import LAST_PICK, drafted_players
from engine.sources.uploads.imports import is_parquet, read_parquet
from engine.sources.uploads.sheets import check_upload, heading, read_sheet
from engine.store.seasons import IMPORTED, SeasonStore
from engine.store.tables import ADP, Table

MAX_BYTES, MOST_ROWS = 5_000_000, 20_000
FIRST_SEASON, LAST_SEASON = 1990, 2100
# The headings that sites use for each of our columns, the preferred first.
_HEADINGS = {
    "adp": ("adp", "avg", "average", "avgpick", "averagepick", "avgadp", "averagedraftposition", "consensus"),
    "athlete_id": ("athleteid",),
    "name": ("name", "player", "playername", "fullname", "players", "playerteam", "playerteampos"),
    "season": ("season",),
    "team": ("team", "tm"),
    "position": ("pos", "position", "positions"),
}
_HEADINGS["adp"] += ("rank", "rk", "rkov", "overall", "ovr", "pick")
_FILE = Table(
    "adp",
    ("season", "athlete_id"),
    ADP.columns | dict.fromkeys(("name", "team", "position"), "str"),
    optional=("season", "athlete_id", "name", "team", "position"),
)
_INJURY_TAGS = {"O", "OUT", "DTD", "GTD", "INJ", "IL", "IR", "Q", "P", "D", "NA", "FA", "SUSP", "SSPD", "UTIL"}
_UNDRAFTED = {"-", "--", "–", "—", "n/a", "na", "nr"}


@dataclass(frozen=True)
class ImportedAdp:
    players: int
    seasons: list[int]
    unmatched: list[str]
    # Rows with no player or no draft position.
    skipped: int


def import_adp(store: SeasonStore, path: Path, season: int, news: Callable[[], News]) -> ImportedAdp:
    """Replaces what was imported before for the file's seasons. `season` is for rows that give none."""
    check_upload(path, MAX_BYTES)
    rows = read_parquet(path, _FILE) if is_parquet(path) else _read_csv(path)
    rows = rows.fillna({"season": season, "name": "", "team": "", "position": ""})
    whole = rows.adp.notna() & (rows.athlete_id.notna() | (rows["name"] != ""))
    rows = rows[whole].drop_duplicates()
    _check(rows, path.name)
    if len(named := rows[rows.athlete_id.isna()]):
        externals = [
            _external(str(row.name), str(row.team), str(row.position), int(row.season)) for row in named.itertuples()
        ]
        rows.loc[named.index, "athlete_id"] = pd.Series(drafted_players(externals, store, news), named.index, float)
    found = rows.dropna(subset="athlete_id").drop_duplicates(list(ADP.columns))
    if found.empty:
        raise InputError(f"None of the names in {path.name} is a player whom I know.")
    if len(twice := found[found.duplicated(list(ADP.key))]):
        who = twice["name"].iloc[0] or f"athlete_id {twice.athlete_id.iloc[0]:.0f}"
        raise InputError(f"{path.name} has two different rows for {who}. Keep one.")
    held = store.read(ADP, IMPORTED)
    store.update(ADP, IMPORTED, pd.concat([held[~held.season.isin(found.season)], ADP.conform(found)]))
    unmatched = rows[rows.athlete_id.isna()].sort_values("adp")["name"]
    return ImportedAdp(len(found), sorted(set(map(int, found.season))), unmatched.tolist(), int((~whole).sum()))


def _check(rows: pd.DataFrame, name: str) -> None:
    if rows.empty:
        raise InputError(f"{name} has no rows with a player and a draft position.")
    if len(rows) > MOST_ROWS:
        raise InputError(f"{name} has more than {MOST_ROWS:,} rows, which is the limit.")
    if len(odd := rows.adp[~rows.adp.between(1, LAST_PICK)]):
        raise InputError(f"{name} has a draft position of {odd.iloc[0]:g}. They run from 1 to {LAST_PICK:,}.")
    if len(odd := rows.season[~rows.season.between(FIRST_SEASON, LAST_SEASON)]):
        raise InputError(f"{name} has a season of {odd.iloc[0]:g}. Name seasons by the year they end, like 2025.")


def _read_csv(path: Path) -> pd.DataFrame:
    def ours(headings: Collection[str]) -> dict[str, str]:
        """Our name for each of the file's headings that we read."""
        bare = {re.sub(r"\W", "", one): one for one in sorted(headings, reverse=True)}
        chosen = {
            column: next((bare[one] for one in names if one in bare), None) for column, names in _HEADINGS.items()
        }
        return {theirs: column for column, theirs in chosen.items() if theirs}

    def is_header(headings: Collection[str]) -> bool:
        columns = set(ours(headings).values())
        return "adp" in columns and bool(columns & {"athlete_id", "name"})

    expected = "a list of draft positions: it needs a header row with Player or athlete_id, and ADP, AVG or Rank"
    sheet, header = read_sheet(path.read_bytes(), path.name, is_header, expected)
    columns = ours({heading(cell) for cell in header.cells})
    required = [column for column in columns.values() if column not in ("team", "position")]
    read = sheet.columns(
        header,
        required,
        [column for column in _HEADINGS if column not in required],
        most_rows=MOST_ROWS,
        spelling=lambda cell: heading(columns.get(heading(cell), "")),
    )
    positions = ["" if cell.lower() in _UNDRAFTED else cell for cell in read.texts("adp")]
    # A season written 2024-25 is named by the year it ends.
    seasons = [
        re.sub(r"^(\d{4})[-–/](\d\d){1,2}$", lambda years: str(int(years[1]) + 1), cell)
        for cell in read.texts("season")
    ]
    cleaned = {"adp": pa.chunked_array([positions], pa.string()), "season": pa.chunked_array([seasons], pa.string())}
    read = replace(read, cells=read.cells | cleaned)
    numbers = {column: read.numbers(column, whole=column != "adp") for column in ADP.columns}
    return pd.DataFrame(numbers | {column: read.texts(column) for column in _FILE.columns if column not in numbers})


def _external(cell: str, team: str, position: str, season: int) -> ExternalPlayer:
    """Reads what sites put beside a name: "Nikola Jokic (DEN - C) DTD", "Jokic, Nikola Den C"."""
    name, _, bracketed = cell.partition("(")
    words, beside = (
        re.sub(r"(?<=[A-Z])[,/](?=[A-Z]{1,2}\b)|\s[-–|]\s", " ", name).split(),
        re.findall(r"\w+", bracketed),
    )
    while len(words) > 2 and _is_tag(words[-1].strip(",")):
        beside.append(words.pop())
    known = next(filter(None, map(team_spelt, [team, *beside])), None)
    return ExternalPlayer(
        " ".join(words).strip(","),
        known.team_id if known else None,
        position=" ".join([position, *beside]),
        season=season,
    )


def _is_tag(word: str) -> bool:
    return word in _INJURY_TAGS or (len(word) <= 4 and bool(team_spelt(word) or position_groups(word)))
