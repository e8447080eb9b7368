from dataclasses import replace

from engine.advice.league.player_rankings import Horizon, rank_players
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.league import pasted_league
from engine.domain.typed_rules import parse_rules


def ranked(forecast, *options, known=None, **named):
    league = replace(pasted_league(forecast.nba, parse_rules("9cat"), []), **known or {})
    return rank_players(LeagueForecast(forecast, league), *options, **named).players


def test_games_do_not_swamp_quality(real_forecast):
    players = ranked(real_forecast)
    pairs = [
        (star, other)
        for star in players
        for other in players
        if star.per_game > max(4, 2 * other.per_game) and 0.75 * other.games < star.games < 0.9 * other.games
    ]
    assert pairs and all(star.value > other.value for star, other in pairs)
    assert players[150].value > 0 > players[170].value


def test_a_punt_lifts_those_whom_the_category_held_back(real_forecast):
    usual, punting = ([one.player for one in ranked(real_forecast, Horizon.SEASON, punts)] for punts in ([], ["FT%"]))
    assert punting.index("Giannis Antetokounmpo") < usual.index("Giannis Antetokounmpo")
    assert punting.index("Damian Lillard") > usual.index("Damian Lillard")


def test_a_week_at_one_position(real_forecast):
    centers = ranked(real_forecast, Horizon.WEEK, position="c")
    assert centers and all("C" in one.positions and one.games <= 4 for one in centers)


def test_free_agents_leave_out_those_presumed_held(real_forecast):
    best = ranked(real_forecast)[:40]
    assert not {one.player for one in best} & {one.player for one in ranked(real_forecast, free_only=True)}
    known = {"known_free": frozenset({real_forecast.find_player(best[0].player).athlete_id})}
    assert ranked(real_forecast, free_only=True, known=known)[0].player == best[0].player
