"""/week: a roster's games in one period, day by day, and in the playoffs."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.player_table import NOBODY
from engine.core.errors import InputError
from engine.domain.injuries import Injury
from engine.domain.league import FantasyTeam
from engine.domain.league_rules import TAXI, Format
from engine.forecast.rest_of_season import rest_of_season
from engine.store.tables import POSTPONED

# On a night with no more NBA games than this, most lineups have room for a free agent.
LIGHT_NIGHT = 5


@dataclass(frozen=True)
class PlayerWeek:
    player: str
    games: int
    expected_games: float
    # Over the period, allowing for games that he may miss.
    mean: float
    injury: Injury | None
    # In Lock-In.
    in_hand: float | None
    # His team's, in each round of the league's playoffs that is left.
    playoff_games: list[int]


@dataclass(frozen=True)
class Night:
    day: date
    nba_games: int
    light: bool
    # Our players who are likely to play, and those of them whom the lineup has no room for.
    playing: int
    no_room: list[str]


@dataclass(frozen=True)
class Week:
    team: str
    periods_ahead: int
    first_day: date
    last_day: date
    players: list[PlayerWeek]
    total: float
    # The part of the total that the best lineups have room for, and its sum in each category.
    startable: float
    categories: dict[str, float]
    nights: list[Night]
    # Whose games cannot count, because the week's lineup locked without them.
    locked_out: list[str]
    unmatched: list[str]


def team_week(league: LeagueForecast, team: FantasyTeam, periods_ahead: int = 0) -> Week:
    forecast, table, rules = league.forecast, league.table, league.rules
    forecast.freshness.require_schedule()
    if not 0 <= periods_ahead < len(league.periods):
        raise InputError(
            f"This league's season ends too soon for that. Look 0 to {len(league.periods) - 1} weeks ahead."
        )
    ahead, period, turns = rest_of_season(forecast), league.periods[periods_ahead], table.turns(periods_ahead)
    rows, shares = league.rows(team.roster), league.shares[league.index(team), : len(team.roster)]
    # [spot, day]
    to_come = (ahead.tips[rows] > forecast.now.timestamp()) & (rows != NOBODY)[:, None]
    chance, days = ahead.chance[rows] * to_come, ahead.days(period.first_day, period.last_day)
    playoffs = [ahead.days(one.first_day, one.last_day) for one in league.periods if one.playoff_round]
    means = np.vecdot(table.use[rows, turns], table.value[rows, turns])
    fixed = league.locked and rules.lock.weekly and turns == slice(league.turn, league.turn + 1)
    fixed = fixed and any(spot.starting for spot in team.roster)

    shown = [(at, spot) for at, spot in enumerate(team.roster) if spot.athlete_id and spot.slot != TAXI]
    locked_out = [spot.name for _, spot in shown if fixed and not spot.starting]
    shown = [(at, spot) for at, spot in shown if spot.starting or not fixed]
    holds_scores = rules.format == Format.LOCK_IN and not periods_ahead
    players = [
        PlayerWeek(
            spot.name,
            int(to_come[at, days].sum()),
            float(chance[at, days].sum()),
            float(means[at]),
            forecast.news.hurt.get(spot.athlete_id or 0),
            league.score_in_hand(spot) if holds_scores and (spot.starting or not spot.slot) else None,
            [int(to_come[at, one].sum()) for one in playoffs],
        )
        for at, spot in shown
    ]

    def night(turn: int, day: int) -> Night:
        games = [game for game in forecast.snapshot.results_by_day.get(ahead.day(day), ()) if game.status != POSTPONED]
        playing = [(shares[at, turn], spot.name) for at, spot in shown if chance[at, day] >= 0.5]
        no_room = [name for share, name in playing if share < 0.5 and not rules.one_game_a_week]
        return Night(ahead.day(day), len(games), len(games) <= LIGHT_NIGHT, len(playing), no_room)

    nights = [night(turn, day) for turn in range(turns.start, turns.stop) for day in table.spans[turn]]
    started = np.einsum("pt,pti->i", (shares * table.use[rows])[:, turns], table.lines[rows, turns])
    return Week(
        team.name,
        periods_ahead,
        period.first_day,
        period.last_day,
        sorted(players, key=lambda player: -player.mean),
        total=sum(player.mean for player in players),
        startable=float(started @ table.games.value_weights),
        categories=dict(
            zip((one.name for one in rules.categories), league.measures.scores(started).tolist(), strict=False)
        ),
        nights=[one for one in nights if one.nba_games and (one.playing or one.day >= forecast.today)],
        locked_out=locked_out,
        unmatched=team.unmatched,
    )
