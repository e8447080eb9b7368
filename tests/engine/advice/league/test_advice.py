from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from engine.advice.league.moves import best_pickups, weigh_trade
from engine.advice.league.valuation import Valuation
from engine.advice.league.week import best_start, team_week
from engine.core.errors import InputError
from engine.domain.injuries import Injury, Status
from engine.domain.league import FantasyTeam, Rostered, pasted_league
from engine.domain.league_rules import BENCH
from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.names import PlayerIndex
from engine.domain.news import News
from engine.domain.players import Player
from engine.domain.scoring import Bonus
from engine.domain.typed_rules import parse_rules
from engine.forecast.current import build_forecast
from engine.sources.pages import read_roster
from tests.conftest import NOW, stars, with_injuries
from tests.league_payloads import draft


def team_of(players, key="a"):
    return FantasyTeam(key, key, tuple(map(Rostered.of, players)))


def valued(forecast, teams, scoring="draftkings", slots=None, punts=(), **rules):
    return Valuation(
        forecast, pasted_league(forecast.nba, parse_rules(scoring, slots, **rules), teams, len(teams)), punts
    )


def test_typed_rules_are_read():
    rules = parse_rules("PTS=1; reb = 1,2; TO=−1 fgmi=-0.5 dd=2 pts40=3 tf=-1", "pg, 2xUTIL G/F bn*4 IL")
    assert rules.scoring.weights == {"pts": 1, "reb": 1.2, "tov": -1, "fgm": 0.5, "fga": -0.5}
    assert rules.scoring.bonuses == (Bonus("doubles", 2, 2), Bonus("pts", 40, 3))
    assert (rules.unprojected, rules.slots, rules.bench) == (("technical fouls",), ("PG", "UTIL", "UTIL", "G/F"), 4)
    assert [category.name for category in parse_rules("9-Cat").categories if category.fewer_wins] == ["TO"]


@pytest.mark.parametrize(
    ("scoring", "slots"), [("pts=1 pts=2", None), ("pts=lots", None), ("cbs", None), ("yahoo", "QB")]
)
def test_rules_that_cannot_be_read_are_refused(scoring, slots):
    with pytest.raises(InputError):
        parse_rules(scoring, slots)


def test_a_roster_is_read_however_it_is_written(forecast):
    a, b, c, d, e = (player.name for player in forecast.snapshot.people[:5])
    text = f'Player\n\n 1) {a.upper()}\r\n- {b}, {c}\n"{d}"\nUTIL\t{e} Bos - PG,SG\n{a}\nNobody Atall\n'
    roster = read_roster(forecast.players, text)
    assert [spot.name for spot in roster] == [a, b, c, d, e, "Nobody Atall"]
    assert (roster[4].positions, roster[5].athlete_id) == ({"PG", "SG"}, None)


def test_matching_takes_short_names_but_not_brothers_or_namesakes():
    ours = ["Nic Claxton", "Jalen Williams", "Gary Payton II", "Bub Carrington"]
    index = PlayerIndex(Player(number, name, 1, "G", 2025, True) for number, name in enumerate(ours))
    theirs = [
        ExternalPlayer(name, 1)
        for name in ("Nicolas Claxton", "Jaylin Williams", "Gary Payton II", "Carlton Carrington")
    ]
    matches = match_players(index, [*theirs, ExternalPlayer("Gary Payton")])
    assert [player and player.name for player in matches] == [ours[0], None, ours[2], ours[3], None]


def test_a_week_counts_games_left_and_allows_for_injury(forecast):
    star, _ = stars(forecast)
    team = team_of([star])
    [healthy] = team_week(valued(forecast, [team]), team).players
    games = forecast.coming[(forecast.coming.team_id == star.team_id) & (forecast.coming.day <= "2025-01-19")]
    assert healthy.games == len(games) and 0.8 * len(games) < healthy.expected_games <= len(games)
    [out] = team_week(valued(with_injuries(forecast, {star.athlete_id: Status.OUT}), [team]), team).players
    assert 0 < out.mean < 0.5 * healthy.mean
    long_term = News(injuries={star.athlete_id: Injury(Status.OUT, "", NOW + timedelta(days=30))}, injuries_at=NOW)
    assert team_week(valued(build_forecast(forecast.snapshot, long_term, NOW), [team]), team).total == 0
    [tipped] = team_week(valued(replace(forecast, now=games.tip.iloc[0]), [team]), team).players
    assert tipped.games == healthy.games - 1


def test_lock_in_is_worth_more_than_one_game_and_less_than_two(forecast):
    team = team_of(stars(forecast)[:1])
    every_game, locking = valued(forecast, [team]), valued(forecast, [team], lock_in=True)
    one_game = every_game.per_game[every_game.rows(team.roster)[0]]
    assert one_game < team_week(locking, team).total < 1.4 * one_game


def test_start_swaps_in_the_better_player_until_he_tips_off(forecast):
    star, _ = stars(forecast)
    idle = next(
        one
        for one in forecast.snapshot.people
        if forecast.projections.next_side[one.team_id].day.date() > forecast.today
    )
    team = FantasyTeam("a", "a", (replace(Rostered.of(idle), slot="UTIL"), replace(Rostered.of(star), slot=BENCH)))
    advice = best_start(valued(forecast, [team], slots="UTIL"), team)
    assert (advice.start, advice.sit) == ([star.name], [idle.name]) and advice.gain > 10
    tipped = replace(forecast, now=forecast.projections.next_side[star.team_id].tip)
    assert best_start(valued(tipped, [team], slots="UTIL"), team).start == []
    assert [starter.player for starter in best_start(valued(forecast, [team], slots="UTILx3"), team).lineup].count(
        None
    ) == 1


def test_waivers_count_only_games_that_there_is_room_to_start(forecast):
    values = valued(forecast, [])
    tonight = [
        player
        for player in forecast.snapshot.people
        if np.isfinite(values.ahead.tips[forecast.projections.row_of[player.athlete_id], 0])
    ]
    starter, spare = (
        max(tonight, key=lambda player: values.per_game[forecast.projections.row_of[player.athlete_id]]),
        tonight[-1],
    )
    team = team_of([starter, spare])
    pickups = best_pickups(valued(forecast, [team], slots="UTIL BN"), team)
    assert pickups and all(pickup.drop == spare.name for pickup in pickups)
    plays = np.isfinite(values.ahead.tips[:, values.week])
    free_days = ~plays[forecast.projections.row_of[starter.athlete_id]]
    for pickup in pickups:
        row = forecast.projections.row_of[forecast.find_player(pickup.player).athlete_id]
        if values.per_game[row] < 0.8 * values.per_game[forecast.projections.row_of[starter.athlete_id]]:
            assert pickup.starts == (plays[row] & free_days).sum() <= pickup.games
    assert any(pickup.starts < pickup.games for pickup in pickups)


def test_a_trade_is_checked_and_a_fair_swap_changes_little(forecast):
    mine, theirs = (team_of(players, key) for players, key in zip(draft(forecast, 2), "ab", strict=True))
    values = valued(forecast, [mine, theirs])
    even = weigh_trade(values, mine, [mine.roster[6].name], [theirs.roster[6].name])
    assert all(abs(side.change) < 0.06 * side.before for side in even.sides)
    with pytest.raises(InputError, match="is not on a"):
        weigh_trade(values, mine, [theirs.roster[0].name], [mine.roster[0].name])


def test_percentages_count_by_attempts_turnovers_against_and_punts_not_at_all(forecast):
    values = valued(forecast, [], "9cat")
    names, lines = [category.name for category in values.categories], forecast.projections.frame
    assert np.corrcoef(values.by_category[:, names.index("TO")], lines.tov)[0, 1] < -0.99
    assert np.abs(values.by_category[:, names.index("FT%")])[lines.fta < 0.5].max() < 1
    punting = valued(forecast, [], "9cat", punts=["TO"])
    np.testing.assert_allclose(punting.per_game, values.per_game - values.by_category[:, names.index("TO")], atol=1e-3)
