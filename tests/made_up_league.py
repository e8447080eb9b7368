"""A league drafted from a forecast's best players, for tests of advice."""

from dataclasses import replace

import numpy as np

from engine.advice.league.preferences import Preferences, team_values
from engine.domain.league import FantasyTeam, League, Rostered
from engine.domain.league_calendar import Matchup, Side, usual_periods
from engine.domain.league_rules import BENCH
from engine.domain.scoring import DRAFTKINGS
from engine.domain.typed_rules import parse_rules
from engine.forecast.rest_of_season import rest_of_season


def best_players(forecast):
    ahead = rest_of_season(forecast)
    value = DRAFTKINGS.weighted(ahead.mean_lines) * ahead.chance.sum(axis=1)
    ids = forecast.projections.column("athlete_id")[np.argsort(-value)[: len(forecast.projections.row_of)]]
    return [forecast.players.by_id[athlete_id] for athlete_id in ids]


def made_up_league(forecast, scoring="espn", teams=12, last_day=None, **rules):
    """Teams "0", "1" and so on, by a snake draft, with everyone on the bench. This week 0 plays 1, 2 plays 3..."""
    rules = replace(parse_rules(scoring), **rules)
    spots = [replace(Rostered.of(player), slot=BENCH) for player in best_players(forecast)[: teams * rules.roster_size]]
    snake = [*range(teams), *reversed(range(teams))] * rules.roster_size
    rosters = [tuple(spot for spot, seat in zip(spots, snake, strict=False) if seat == team) for team in range(teams)]

    def matchups(shift):
        first, *rest = range(teams)
        circle = [first, *np.roll(rest, shift)]
        return tuple(Matchup(tuple(Side(str(team)) for team in circle[at : at + 2])) for at in range(0, teams, 2))

    periods = usual_periods(forecast.nba.game_days, forecast.today, rules.playoff_teams, last_day)
    now = sum(period.last_day < forecast.today for period in periods)
    periods = tuple(
        period if period.playoff_round and number != now else replace(period, matchups=matchups(number - now))
        for number, period in enumerate(periods)
    )
    held = tuple(FantasyTeam(str(team), f"Team {team}", roster) for team, roster in enumerate(rosters))
    return League("Made up", rules, held, periods, forecast.now, forecast.now)


def with_team(league, key, **changes):
    return replace(league, teams=tuple(replace(team, **changes) if team.key == key else team for team in league.teams))


def with_score(league, *sides):
    """These sides' scores in the current period."""
    scores = {side.team_key: side for side in sides}
    matchups = tuple(
        replace(matchup, sides=tuple(scores.get(side.team_key, side) for side in matchup.sides))
        for matchup in league.period.matchups
    )
    periods = tuple(replace(one, matchups=matchups) if one == league.period else one for one in league.periods)
    return replace(league, periods=periods)


def values_of(forecast, league, key="0", **preferences):
    return team_values(forecast, league, league.team(key), Preferences(**preferences))
