"""/team: a roster's strengths and weaknesses against its league, and what to do next."""

from dataclasses import dataclass

import numpy as np

from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.advice.league.reputation import reputations
from engine.advice.league.trade import Trader
from engine.advice.valuation.over_replacement import value_over_replacement
from engine.advice.valuation.player_table import NOBODY
from engine.advice.valuation.slot_shares import position_bits
from engine.advice.valuation.team_values import TeamValues
from engine.advice.valuation.win_chance import normal_cdf, standard_margins
from engine.core.errors import InputError
from engine.domain.injuries import Injury
from engine.domain.league import Rostered
from engine.domain.league_rules import Format, positions_in

# Depth at a position is the value of this many of its best players.
DEPTH = {"Guards": ("G", 4), "Forwards": ("F", 4), "Centers": ("C", 2)}
# A category that is won less often than this is as good as punted.
PUNT_CHANCE = 0.2
DROPS_TRIED, ADDS_TRIED = 3, 4


@dataclass(frozen=True)
class Strength:
    """A category, or in a points league a position."""

    name: str
    rank: int
    # Of taking a category from an average rival in an average week.
    chance: float | None = None


@dataclass(frozen=True)
class Upgrade:
    add: str
    drop: str | None
    # `Prospects.later` with him.
    later: float


@dataclass(frozen=True)
class TeamReport:
    team: str
    teams: int
    # As in `Prospects`.
    later: float
    rank: int
    strengths: list[Strength]
    injuries: dict[str, Injury]
    # Games that there is room to start in the league's playoffs, and their rank. None with no playoffs left.
    playoff_games: float | None
    playoff_rank: int | None
    punt: str | None
    expendable: str | None
    upgrade: Upgrade | None
    # A rival's player who is worth more to us than his reputation, and his team.
    target: tuple[str, str] | None
    unmatched: list[str]


def team_report(values: TeamValues, preferences: Preferences = NO_PREFERENCES) -> TeamReport:
    league, table, team, us = values.league, values.table, values.team, values.index
    if not (values.rows != NOBODY).any():
        raise InputError(f"{team.name} has no players that I know yet.")
    # The current period holds the score so far, which says little about a roster.
    periods = np.arange(len(league.periods)) >= min(1, len(league.periods) - 1)
    week = league.totals.weighted(periods / periods.sum())
    chances = normal_cdf(standard_margins(league.measures, week[:, None], week))
    chances = (chances.sum(axis=1) - 0.5) / max(1, len(chances) - 1)
    if league.rules.categories:
        strengths = [
            Strength(name, _rank(chances[:, at], us), float(chances[us, at]))
            for at, name in enumerate(league.measures.categories)
        ]
    else:
        worth = value_over_replacement(league).value.clip(min=0)[league.rosters]
        strengths = []
        for name, (position, count) in DEPTH.items():
            eligible = (league.positions[league.rosters] & position_bits(positions_in(position))) > 0
            strengths.append(Strength(name, _rank(np.sort(worth * eligible)[:, -count:].sum(axis=1), us)))

    in_playoffs = ~values.race.regular[table.period]
    games = (league.shares * (table.use * table.played)[league.rosters])[..., in_playoffs].sum(axis=(1, 2))
    has_playoffs = in_playoffs.any() and not league.rules.one_game_a_week
    worst, trader = int(np.where(values.punted, 1, chances[us]).argmin()), Trader(values, preferences)
    # Where every category counts in the standings, giving one up has a price.
    emerged = league.rules.format == Format.MOST_CATEGORIES and chances[us, worst] < PUNT_CHANCE
    room_to_punt = values.punted.sum() + 1 < len(values.punted) / 2
    expendable, upgrade = _weakest_spot(trader)
    hurt = league.forecast.news.hurt
    return TeamReport(
        team.name,
        len(league.rosters),
        float(trader.before.later),
        _rank(chances.mean(axis=1), us),
        sorted(strengths, key=lambda one: (-(one.chance or 0), one.rank)),
        {spot.name: hurt[spot.athlete_id or 0] for spot in team.roster if spot.athlete_id in hurt},
        float(games[us]) if has_playoffs else None,
        _rank(games, us) if has_playoffs else None,
        league.measures.categories[worst] if emerged and room_to_punt else None,
        expendable,
        upgrade,
        _target(trader),
        team.unmatched,
    )


def _rank(by_team: np.ndarray, team: int) -> int:
    return 1 + int((by_team > by_team[team]).sum())


def _weakest_spot(trader: Trader) -> tuple[str | None, Upgrade | None]:
    """The player who would be missed least for the rest of the season, and any free agent who clearly beats him."""
    league, roster, keep = trader.league, trader.team.roster, trader.preferences.keep
    # Whether to hold, shelve or drop a hurt player is for /waivers, which knows the IR slots.
    spots = [spot for spot in trader.droppable(roster) if spot.athlete_id not in {*keep, *league.forecast.news.hurt}]
    spots = sorted(spots, key=lambda spot: trader.linear_worth[league.row(spot)])[:DROPS_TRIED]
    without: list[list[Rostered]] = [[one for one in roster if one != spot] for spot in spots]
    drop = spots[trader.gains(without).argmax()] if spots else None
    full = sum(spot.takes_a_spot for spot in roster) >= league.rules.roster_size
    rest = [spot for spot in roster if not (full and spot == drop)]
    rosters = [[*rest, league.spot(row)] for row in trader.free_agents[:ADDS_TRIED]]
    rosters = [one for one in rosters if not trader.breaks_position_limit(one)]
    name = drop.name if drop else None
    if not rosters or (full and not drop) or league.league.adds_left(trader.team) == 0:
        return name, None
    gains = trader.gains(rosters)
    if gains.max() <= trader.even_within():
        return name, None
    best = rosters[gains.argmax()]
    after = trader.values.prospects(trader.values.roster_totals(league.rows(best), trader.first_turn))
    return name, Upgrade(best[-1].name, name if full else None, float(after.later))


def _target(trader: Trader) -> tuple[str, str] | None:
    league, deadline = trader.league, trader.league.rules.trade_deadline
    held = [
        (spot, team)
        for team in league.league.teams
        for spot in team.roster
        if team is not trader.team and league.row(spot) != NOBODY and spot.athlete_id not in trader.preferences.avoid
    ]
    if not held or (deadline and league.forecast.today > deadline):
        return None
    rows = np.array([league.row(spot) for spot, _ in held])
    worth, price = trader.linear_worth[rows], reputations(league, trader.kept)[rows]
    # What he is worth to us, beyond the player whom the usual rankings put level with him.
    edge = worth - np.sort(worth)[price.argsort().argsort()]
    spot, team = held[int(np.where(worth >= np.median(worth), edge, -np.inf).argmax())]
    return spot.name, team.name
