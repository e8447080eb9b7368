"""Each contest's roster rules, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.domain.scoring import SYSTEMS, Scoring


@dataclass(frozen=True)
class ContestRules:
    name: str
    scoring: Scoring
    slots: tuple[str, ...]
    salary_cap: int
    fewest_games: int = 1
    fewest_teams: int = 1
    most_from_team: int = 99
    # What a slot multiplies its player's points by.
    multipliers: Mapping[str, float] = field(default_factory=dict)
    # How many positions a slot takes, where that is more than one.
    breadth: Mapping[str, int] = field(default_factory=dict)


DK_CLASSIC = ContestRules(
    "DraftKings Classic",
    SYSTEMS["draftkings"],
    ("PG", "SG", "SF", "PF", "C", "G", "F", "UTIL"),
    50_000,
    fewest_games=2,
    fewest_teams=2,
    breadth={"G": 2, "F": 2, "UTIL": 5},
)
DK_SHOWDOWN = ContestRules(
    "DraftKings Showdown",
    SYSTEMS["draftkings"],
    ("CPT", *["UTIL"] * 5),
    50_000,
    fewest_teams=2,
    multipliers={"CPT": 1.5},
)
# FanDuel's roster up to 2025-26.
FD_CLASSIC = ContestRules(
    "FanDuel Classic",
    SYSTEMS["fanduel"],
    ("PG", "PG", "SG", "SG", "SF", "SF", "PF", "PF", "C"),
    60_000,
    fewest_teams=3,
    most_from_team=4,
)
FD_CLASSIC_2026 = replace(
    FD_CLASSIC,
    slots=("PG", "SG", "SF", "PF", "C", "G/F", "F/C", "UTIL", "UTIL"),
    breadth={"G/F": 4, "F/C": 3, "UTIL": 5},
)
