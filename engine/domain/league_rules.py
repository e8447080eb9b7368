"""A league's scoring and starting slots."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from engine.core.errors import InputError
from engine.domain.scoring import SHORT_NAMES, STATS, SYSTEMS, Bonus, Scoring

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
}
_UNPROJECTED = {
    **{"TF": "technical fouls", "FF": "flagrant fouls", "EJ": "ejections", "DQ": "disqualifications"},
    **{"GS": "games started", "TW": "team wins"},
}
EIGHT_CATEGORIES = ("PTS", "REB", "AST", "STL", "BLK", "3PM", "FG%", "FT%")
_FEWER_IS_BETTER = ("TO", "PF", "FGMI", "FTMI", "3PMI")

POSITIONS = ("PG", "SG", "SF", "PF", "C")
_POSITIONS_IN = {"G": ("PG", "SG"), "F": ("SF", "PF"), "GF": ("SG", "SF"), "FC": ("PF", "C"), "UTIL": POSITIONS}
BENCH, INJURED = "BN", "IR"
USUAL_SLOTS = ("PG", "SG", "SF", "PF", "C", "G", "F", "UTIL", "UTIL", "UTIL")
MOST_SLOTS = 20
# In characters.
LONGEST_SCORING, LONGEST_SLOTS = 400, 200


@dataclass(frozen=True)
class Category:
    name: str
    fewer_wins: bool = False

    @property
    def parts(self) -> tuple[str, ...]:
        """What is summed over the week: one item, or the two of a ratio."""
        return _RATIOS.get(self.name, (self.name,))


@dataclass(frozen=True)
class LeagueRules:
    """A points league has `scoring`; a category or roto league has `categories`."""

    scoring: Scoring | None
    categories: tuple[Category, ...] = ()
    slots: tuple[str, ...] = USUAL_SLOTS
    bench: int = 3
    # Sleeper's mode in which each starter counts one game a week.
    lock_in: bool = False
    roto: bool = False
    unprojected: tuple[str, ...] = ()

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
            unprojected.append(_UNPROJECTED.get(item, item))
    return Scoring(
        name, {stat: weight for stat, weight in weights.items() if weight}, tuple(bonuses), tuple(unprojected)
    )


def split_categories(categories: Iterable[Category]) -> tuple[tuple[Category, ...], tuple[str, ...]]:
    """Those that we can project, and the names of the rest."""
    categories = list(categories)
    known = tuple(category for category in categories if category.name in _SUMS | _THRESHOLDS | _RATIOS)
    return known, tuple(_UNPROJECTED.get(one.name, one.name) for one in categories if one not in known)


def parse_rules(scoring: str, slots: str | None = None, *, lock_in: bool = False) -> LeagueRules:
    """From what an admin types: `yahoo`, `9cat`, `pts=1 reb=1.2 dd=2`, or categories like `pts reb fg% to`."""
    for what, typed, longest in (("scoring", scoring, LONGEST_SCORING), ("slots", slots or "", LONGEST_SLOTS)):
        if len(typed) > longest:
            raise InputError(f"The {what} can be at most {longest} characters.")
    starting, bench = _parse_slots(slots) if slots else (USUAL_SLOTS, 3)
    text = re.sub(r"\s*[=:]\s*", "=", re.sub(r"(?<=\d),(?=\d+(?:[\s;]|$))", ".", scoring.strip().replace("−", "-")))
    preset = re.sub(r"[\s-]", "", text.lower())
    words = {"8cat": EIGHT_CATEGORIES, "9cat": (*EIGHT_CATEGORIES, "TO")}.get(preset) or re.split(r"[\s,;]+", text)
    points = SYSTEMS.get(SHORT_NAMES.get(preset, preset)) or (_parse_weights(words) if "=" in text else None)
    if points:
        return LeagueRules(points, (), starting, bench, lock_in, unprojected=points.unprojected)
    names = dict.fromkeys(map(item_name, filter(None, words)))
    known, unknown = split_categories(Category(name, name in _FEWER_IS_BETTER) for name in names)
    _reject_unknown_stats(unknown)
    if lock_in or len(known) < 2:
        raise InputError("A category league needs two or more categories, and Lock-In is for points leagues only.")
    return LeagueRules(None, known, starting, bench, unprojected=unknown)


def _parse_weights(words: Iterable[str]) -> Scoring:
    items: dict[str, float] = {}
    for word in filter(None, words):
        found = re.fullmatch(r"([^=]+)=([-+]?(?:\d{1,2}(?:\.\d*)?|\.\d+))", word)
        if not found or item_name(found[1]) in items:
            raise InputError(f"I cannot read “{word}”. Give each stat once, with a weight under 100, like reb=1.2.")
        items[item_name(found[1])] = float(found[2])
    scoring = points_scoring("league", items)
    _reject_unknown_stats(scoring.unprojected)
    if not (scoring.weights or scoring.bonuses):
        raise InputError("That scoring counts nothing that I can project.")
    return scoring


def _reject_unknown_stats(names: Iterable[str]) -> None:
    if unknown := [name for name in names if name not in _UNPROJECTED.values()]:
        known = ", ".join([*_SUMS, *_THRESHOLDS]).lower()
        raise InputError(f"I do not know the stat “{unknown[0]}”. Use {known}; pts40 for a 40-point game; or 9cat.")


def _parse_slots(text: str) -> tuple[tuple[str, ...], int]:
    slots = []
    for word in filter(None, re.split(r"[\s,;]+", text.upper())):
        found = re.fullmatch(r"(\d)?X?([A-Z/]+?)(?:[X*](\d))?", word)
        slot = {"UT": "UTIL", "BE": BENCH, "BENCH": BENCH, "IL": INJURED}.get(found[2], found[2]) if found else ""
        if not found or not (slot in (BENCH, INJURED) or positions_in(slot) <= set(POSITIONS)):
            raise InputError(f"I do not know the slot “{word}”. Write them like PG SG SF PF C G F UTILx3 BNx3.")
        slots += [slot] * int(found[1] or found[3] or 1)
    starting = tuple(slot for slot in slots if slot not in (BENCH, INJURED))
    if not 1 <= len(starting) <= MOST_SLOTS:
        raise InputError(f"Give from 1 to {MOST_SLOTS} starting slots.")
    if slots.count(BENCH) > MOST_SLOTS:
        raise InputError(f"Give at most {MOST_SLOTS} bench slots.")
    return starting, slots.count(BENCH) or 3
