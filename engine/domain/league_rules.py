"""A league's rules: its scoring, roster, limits and waivers."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property

from engine.domain.injuries import Status
from engine.domain.scoring import STATS, Bonus, Scoring

# What leagues count, under ESPN's names, as sums of our stats or as thresholds to reach.
_SUMS: dict[str, dict[str, float]] = {
    **{name: {name.lower(): 1} for name in ("PTS", "REB", "AST", "STL", "BLK", "OREB", "DREB", "PF")},
    **{name: {name.lower(): 1} for name in ("FGM", "FGA", "FTM", "FTA")},
    **{"TO": {"tov": 1}, "3PM": {"fg3m": 1}, "3PA": {"fg3a": 1}, "MIN": {"minutes": 1}},
    **{"FGMI": {"fga": 1, "fgm": -1}, "FTMI": {"fta": 1, "ftm": -1}, "3PMI": {"fg3a": 1, "fg3m": -1}},
}
_THRESHOLDS = {"DD": ("doubles", 2), "TD": ("doubles", 3), "QD": ("doubles", 4), "GP": ("minutes", 0)}
_RATIOS = {"FG%": ("FGM", "FGA"), "FT%": ("FTM", "FTA"), "3PT%": ("3PM", "3PA"), "A/TO": ("AST", "TO")}
_SPELLINGS = {
    **{"TOV": "TO", "TURNOVERS": "TO", "ST": "STL", "STEALS": "STL", "BLOCKS": "BLK", "POINTS": "PTS"},
    **{"REBOUNDS": "REB", "ASSISTS": "AST", "3PTM": "3PM", "TPM": "3PM", "THREES": "3PM", "3PTA": "3PA", "TPA": "3PA"},
    **{"TPMI": "3PMI", "3P%": "3PT%", "PT": "PTS"},
    **{"A/T": "A/TO", "AST/TO": "A/TO", "A/TOV": "A/TO", "ATO": "A/TO", "3S": "3PM", "TOS": "TO"},
}
UNPROJECTED = {
    **{"TF": "technical fouls", "FF": "flagrant fouls", "EJ": "ejections", "DQ": "disqualifications"},
    **{"GS": "games started", "TW": "team wins"},
}
ITEMS = (*_SUMS, *_THRESHOLDS)
EIGHT_CATEGORIES = ("PTS", "REB", "AST", "STL", "BLK", "3PM", "FG%", "FT%")
FEWER_IS_BETTER = ("TO", "PF", "FGMI", "FTMI", "3PMI")

POSITIONS = ("PG", "SG", "SF", "PF", "C")
_POSITIONS_IN = {"G": ("PG", "SG"), "F": ("SF", "PF"), "GF": ("SG", "SF"), "FC": ("PF", "C"), "UTIL": POSITIONS}
BENCH, INJURED, TAXI = "BN", "IR", "TAXI"
# Who may sit in an IR slot, and in an IL+.
OUT_ONLY, ANY_INJURY = frozenset({Status.OUT}), frozenset(Status) - {Status.AVAILABLE}
USUAL_SLOTS = ("PG", "SG", "SF", "PF", "C", "G", "F", "UTIL", "UTIL", "UTIL")
MOST_SLOTS = 20


@dataclass(frozen=True)
class Category:
    name: str
    fewer_wins: bool = False

    @property
    def parts(self) -> tuple[str, ...]:
        """What is summed over the week: one item, or the two of a ratio."""
        return _RATIOS.get(self.name, (self.name,))


class Format(StrEnum):
    """How the league is won."""

    POINTS = "points"
    # Whoever takes more categories gets the week's one win.
    MOST_CATEGORIES = "most categories"
    # Each category is a win or a loss in the standings.
    EACH_CATEGORY = "each category"
    # No matchups: teams are ranked over the season in each category, or by total points.
    ROTO = "roto"
    # Sleeper's modes, in which a starter counts one game a week: chosen after it, or beforehand.
    LOCK_IN = "Lock-In"
    GAME_PICK = "Game Pick"


class Lock(StrEnum):
    """When a player can no longer be moved in or out of the lineup."""

    OWN_GAME = "daily, at his game"
    FIRST_GAME = "daily, at the first game"
    OWN_GAME_WEEKLY = "weekly, at his first game"
    FIRST_GAME_WEEKLY = "weekly, at the first game"

    @property
    def weekly(self) -> bool:
        return self in (Lock.OWN_GAME_WEEKLY, Lock.FIRST_GAME_WEEKLY)


class Keeping(StrEnum):
    REDRAFT = "redraft"
    KEEPER = "keeper"
    DYNASTY = "dynasty"


@dataclass(frozen=True)
class Limits:
    """For each team. None is no limit."""

    # In seven days, so that a longer period allows more in proportion.
    adds_per_week: int | None = None
    adds_per_season: int | None = None
    # Games started, over all slots.
    games_per_period: int | None = None
    # By slot's name, games started over the season in each slot of that name.
    games_per_slot: Mapping[str, int] = field(default_factory=dict, hash=False)
    # By position, how many players who have it as their main one a roster may hold.
    positions: Mapping[str, int] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Waivers:
    # Each team's for the season; None where claims go by waiver order.
    budget: int | None = None
    least_bid: int = 0
    # How long a dropped player must be claimed rather than added.
    days: int = 2
    # The New York hour at which claims clear, and on which weekdays (Monday is 0); empty for every day.
    clear_hour: int = 3
    clear_days: tuple[int, ...] = ()
    # Whether every free agent must be claimed, not only one who was just dropped.
    continuous: bool = False
    # Whether a player added before his game can play in it. Under Lock.FIRST_GAME, only before the day's first.
    add_counts_today: bool = True
    # Whether an add made after the day's first game waits for tomorrow, even where lineups lock later.
    adds_lock_at_first_game: bool = False


@dataclass(frozen=True)
class LeagueRules:
    """A league scored in points has `scoring`; any other has `categories`."""

    scoring: Scoring | None
    categories: tuple[Category, ...] = ()
    format: Format = Format.POINTS
    slots: tuple[str, ...] = USUAL_SLOTS
    bench: int = 3
    # For each IR slot, the statuses of those who may sit in it.
    reserve: tuple[frozenset[Status], ...] = (OUT_ONLY,)
    # Places for young players, who neither start nor take a roster spot.
    taxi: int = 0
    lock: Lock = Lock.OWN_GAME
    limits: Limits = field(default_factory=Limits)
    waivers: Waivers = field(default_factory=Waivers)
    playoff_teams: int = 6
    trade_deadline: date | None = None
    keeping: Keeping = Keeping.REDRAFT
    # How many each team keeps, in a keeper league.
    keepers: int = 0
    unprojected: tuple[str, ...] = ()

    @property
    def roster_size(self) -> int:
        return len(self.slots) + self.bench

    @property
    def one_game_a_week(self) -> bool:
        return self.format in (Format.LOCK_IN, Format.GAME_PICK)

    @cached_property
    def _slot_positions(self) -> list[frozenset[str]]:
        return [positions_in(slot) for slot in self.slots]

    def fits(self, positions: frozenset[str]) -> list[bool]:
        """For each starting slot, whether a player with these positions is eligible."""
        return [
            slot == "UTIL" or bool(allowed & positions)
            for slot, allowed in zip(self.slots, self._slot_positions, strict=True)
        ]


def positions_in(label: str) -> frozenset[str]:
    """The positions covered by a slot or a listed position, such as G or SG/SF."""
    return frozenset(position for part in label.split("/") for position in _POSITIONS_IN.get(part, (part,)))


def item_name(spelt: str) -> str:
    return _SPELLINGS.get(spelt.upper(), spelt.upper())


def points_scoring(name: str, items: Mapping[str, float]) -> Scoring:
    """An item is a name above, or a threshold such as PTS40 for a game of forty points."""
    weights, bonuses, unprojected = dict.fromkeys(STATS, 0.0), [], []
    for item, points in items.items():
        threshold = re.fullmatch(r"([A-Z]+)(\d{1,3})\+?", item)
        if not points:
            continue
        if item in _SUMS:
            for stat, weight in _SUMS[item].items():
                weights[stat] += weight * points
        elif item in _THRESHOLDS:
            bonuses.append(Bonus(*_THRESHOLDS[item], points))
        elif threshold and len(stats := _SUMS.get(item_name(threshold[1]), {})) == 1:
            bonuses.append(Bonus(next(iter(stats)), int(threshold[2]), points))
        else:
            unprojected.append(UNPROJECTED.get(item, item))
    return Scoring(
        name, {stat: weight for stat, weight in weights.items() if weight}, tuple(bonuses), tuple(unprojected)
    )


def split_categories(categories: Iterable[Category]) -> tuple[tuple[Category, ...], tuple[str, ...]]:
    """Those that we can project, and the names of the rest."""
    categories = list(categories)
    known = tuple(category for category in categories if category.name in _SUMS | _THRESHOLDS | _RATIOS)
    return known, tuple(UNPROJECTED.get(one.name, one.name) for one in categories if one not in known)
