"""ESPN's matchups and their scores."""

from typing import Any

from engine.domain.league_calendar import Matchup, Side
from engine.domain.league_rules import ITEMS, Format, LeagueRules
from engine.sources.hosts.espn.codes import slot_name, stat_name


def sides_of(matchup: Any) -> list[Any]:
    """In roto, one matchup holds every team."""
    return matchup.get("teams") or [matchup[side] for side in ("home", "away") if matchup.get(side)]


def leads_to_title(matchup: Any) -> bool:
    return "CONSOLATION" not in (matchup.get("playoffTierType") or "")


def is_official(matchup: Any) -> bool:
    return matchup.get("winner") in ("HOME", "AWAY", "TIE")


def is_live(side: Any, rules: LeagueRules) -> bool:
    """Whether its score counts tonight's games. The plain fields are brought up to date overnight."""
    if rules.scoring:
        return side.get("totalPointsLive") is not None
    return bool((side.get("cumulativeScoreLive") or {}).get("scoreByStat"))


def read_matchup(matchup: Any, rules: LeagueRules) -> Matchup:
    official = is_official(matchup)
    winner = matchup.get(matchup["winner"].lower()) if official else None
    sides = tuple(read_side(side, rules, official) for side in sides_of(matchup))
    return Matchup(sides, official, str(winner["teamId"]) if winner else None)


def read_side(side: Any, rules: LeagueRules, official: bool = False) -> Side:
    score = _score(side, official)
    points = score.get("wins", 0)
    if rules.scoring or rules.format == Format.ROTO:
        live = None if official else side.get("totalPointsLive")
        points = side.get("totalPoints", 0) if live is None else live
    totals = {stat: total["score"] for stat, total in (score.get("scoreByStat") or {}).items()}
    return Side(str(side["teamId"]), float(points), read_totals(totals))


def read_totals(by_stat: Any) -> dict[str, float]:
    """Ratios are left out, since they follow from their parts."""
    return {name: float(total) for stat, total in by_stat.items() if (name := stat_name(stat)) in ITEMS}


def games_by_slot(side: Any) -> dict[str, int]:
    used = _score(side).get("statBySlot") or {}
    return {slot_name(slot): int(one["value"]) for slot, one in used.items() if stat_name(one["statId"]) == "GP"}


def _score(side: Any, official: bool = False) -> Any:
    banked, live = side.get("cumulativeScore") or {}, side.get("cumulativeScoreLive") or {}
    if official or not live.get("scoreByStat"):
        return banked
    return banked | {key: part for key, part in live.items() if part is not None}
