"""Draft picks in a trade: how they are typed, who holds them, and what they are worth."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.advice.valuation.keeper_value import DISCOUNT, GAMES_COUNTED, keeper_values
from engine.advice.valuation.team_values import TeamValues
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, League
from engine.domain.league_rules import Keeping
from engine.forecast.later_seasons import later_seasons, regular_season_left

YEARS_AHEAD = 7
# Players up to this age stand for the rookies of drafts to come.
ROOKIE_AGE = 23

_WORDS = ("first", "second", "third", "fourth", "fifth")
_FILLER = re.compile(r"\b(round|rd|pick|a|my|his|their)\b|[-']")
_ROUND = re.compile(r"r?(\d\d?)(?:st|nd|rd|th)?")


class TradedPick(NamedTuple):
    # Of the draft, which is held before the season that starts in it.
    year: int
    round: int

    @property
    def name(self) -> str:
        return f"{self.year} {self.round}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(self.round, 'th') }"


def read_pick(typed: str) -> TradedPick | None:
    """Such as 2027 1st, 2027 round 2 or first 2027. None for text with no year, which is a player's name."""
    if not (year := re.search(r"\b20\d\d\b", typed)):
        return None
    rest = _FILLER.sub(" ", typed.lower().replace(year[0], " ", 1)).strip()
    digits = _ROUND.fullmatch(rest)
    number = int(digits[1]) if digits else _WORDS.index(rest) + 1 if rest in _WORDS else 0
    if not number:
        raise InputError(f"I cannot read “{typed}” as a pick. Type it like {year[0]} 1st, with commas between picks.")
    return TradedPick(int(year[0]), number)


def require_picks(league: League, team: FantasyTeam | None, picks: Sequence[TradedPick], season: int) -> None:
    """Who holds a pick is checked where the host lists that year's. `season` is the one under way."""
    for pick in picks:
        if league.rules.keeping == Keeping.REDRAFT:
            raise InputError("Picks count only in a keeper or dynasty league. An admin can set that in /league rules.")
        if not season <= pick.year < season + YEARS_AHEAD or pick.round > league.rules.roster_size:
            raise InputError(
                f"There is no {pick.name} to trade. I value rounds 1 to {league.rules.roster_size} "
                f"of the drafts from {season} to {season + YEARS_AHEAD - 1}."
            )
        listed = [one for one in league.future_picks if one.season == pick.year + 1]
        held = sum(one.round == pick.round and one.owner == team.key for one in listed) if team else 0
        if team and listed and held < picks.count(pick):
            raise InputError(f"{team.name} does not hold {'another' if held else 'a'} {pick.name}.")


def pick_worth(values: TeamValues, pick: TradedPick) -> float:
    """The mean worth of the players likely to go in its round, on the scale of `keeper_values`."""
    league, forecast = values.league, values.league.forecast
    rules, teams, later = league.rules, len(league.rosters), later_seasons(forecast)
    first, last = (pick.round - 1) * teams, pick.round * teams
    if rules.keeping == Keeping.DYNASTY:
        # A rookie draft goes much as the NBA's does, so today's young players show what each round yields.
        drafted_at = forecast.projections.frame.athlete_id.map(
            forecast.snapshot.form.bios.set_index("athlete_id").draft_pick
        ).to_numpy(float)
        alike = (later.age <= ROOKIE_AGE) & (drafted_at > first) & (drafted_at <= last)
        worths = keeper_values(values)[:-1][alike & (forecast.projections.column("is_next") > 0)]
    else:
        # The draft is of everyone who is not kept, each for a season, over the last man drafted.
        per_game = (league.table.games.expected(later.stat_lines[:, :1]) @ values.even_weights).sum(axis=1)
        games = GAMES_COUNTED * later.games[:, :1].sum(axis=1) / (3 if rules.one_game_a_week else 1)
        level = np.sort(per_game)[::-1][min(teams * rules.roster_size, len(per_game) - 1)]
        worths = np.sort((per_game - level).clip(min=0) * games)[::-1][teams * max(1, rules.keepers) :][first:last]
    years = pick.year + 1 - regular_season_left(forecast)[0]
    return float(worths.sum() / max(1, len(worths)) * DISCOUNT**years)
