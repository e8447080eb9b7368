from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from bot.extensions.league.recap_cards import weekly_card
from bot.extensions.league.standings_cards import standings_card
from engine.advice.league.standings import league_standings
from engine.advice.league.weekly_review import weekly_review
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.league_calendar import Matchup, Period, Side
from engine.domain.league_rules import Format
from tests.made_up_league import made_up_league, values_of, with_team


def odds(forecast, league):
    return {one.key: one for one in league_standings(LeagueForecast(forecast, league)).teams}


def with_periods(league, today, *periods):
    """Each is a playoff round and its pairings, and lasts one day."""
    days = (today + timedelta(days=number) for number in range(len(periods)))
    made = (
        Period(day, day, playoff_round, tuple(Matchup(tuple(map(Side, pair))) for pair in pairs))
        for day, (playoff_round, pairs) in zip(days, periods, strict=True)
    )
    return replace(league, periods=tuple(made))


def with_wins(league, wins):
    teams = (replace(team, wins=won, losses=20 - won) for team, won in zip(league.teams, wins, strict=True))
    return replace(league, teams=tuple(teams))


@pytest.mark.parametrize(
    ("scoring", "kind"), [("espn", Format.POINTS), ("9cat", Format.MOST_CATEGORIES), ("9cat", Format.EACH_CATEGORY)]
)
def test_odds_fill_the_places_and_agree_with_the_closed_form(forecast, scoring, kind):
    league = with_wins(made_up_league(forecast, scoring, teams=10, format=kind), [12, 11, 11, *[10] * 4, 9, 9, 8])
    table = odds(forecast, league)
    assert table == odds(forecast, league)
    assert np.sum([(one.playoffs, one.bye, one.title) for one in table.values()], axis=0) == pytest.approx([6, 2, 1])
    results = sum(not one.playoff_round for one in league.periods[league.period_number :])
    results *= 9 if kind == Format.EACH_CATEGORY else 1
    assert results and sum(one.projected - one.wins for one in table.values()) == pytest.approx(5 * results)
    closed = [(values := values_of(forecast, league, key)).prospects(values.totals) for key in table]
    # The closed form knows neither the later pairings nor the tie-breaks.
    assert np.mean([abs(one.playoffs - own.playoffs) for one, own in zip(table.values(), closed, strict=True)]) < 0.08
    assert [one.title for one in table.values()] == pytest.approx([own.title for own in closed], abs=0.06)


def test_points_scored_break_a_tie_and_a_bye_skips_a_round(forecast):
    league = with_wins(made_up_league(forecast, teams=4, playoff_teams=3), [15, 10, 5, 5])
    league = with_periods(
        with_team(league, "3", points_for=9000), forecast.today, (0, ["01", "2", "3"]), (1, []), (2, [])
    )
    table = odds(forecast, league)
    assert [(key, one.playoffs, one.bye) for key, one in table.items()] == [
        ("0", 1, 1),
        ("1", 1, 0),
        ("3", 1, 0),
        ("2", 0, 0),
    ]


def test_results_between_tied_teams_break_a_tie_in_categories(forecast):
    league = with_wins(made_up_league(forecast, "9cat", teams=2, playoff_teams=0), [10, 10])
    decided = Period(forecast.today, forecast.today, matchups=(Matchup((Side("0"), Side("1")), True, "1"),))
    assert odds(forecast, replace(league, periods=(decided,)))["1"].title == 1


def test_in_the_playoffs_the_hosts_bracket_is_played_out(forecast):
    league = with_wins(made_up_league(forecast, teams=8), range(18, 10, -1))
    league = with_periods(league, forecast.today, (1, ["25", "34"]), (2, []), (3, []))
    upset = (replace(league.period.matchups[0], official=True, winner="5"), league.period.matchups[1])
    table = odds(forecast, replace(league, periods=(replace(league.period, matchups=upset), *league.periods[1:])))
    assert {key for key, one in table.items() if one.title} == set("01345")
    assert sum(one.title for one in table.values()) == pytest.approx(1)


def test_roto_ranks_the_seasons_totals(forecast):
    league = made_up_league(forecast, "9cat", teams=4, format=Format.ROTO)
    league = with_team(league, "2", totals=dict.fromkeys(("PTS", "REB", "AST", "STL", "BLK", "3PM"), 9000))
    ahead = LeagueForecast(forecast, league)
    standings = league_standings(ahead)
    first = standings.teams[0]
    assert (first.key, first.points) == ("2", 6 * 4 + 3 * 2.5) and first.title > 0.9
    assert sum(one.projected for one in standings.teams) == pytest.approx(9 * (1 + 2 + 3 + 4))
    assert "31.5" in "".join(standings_card(standings, ahead).lines)


def test_the_recap_gives_the_official_result_and_the_age_of_old_pastes(forecast):
    league, sides = made_up_league(forecast, teams=2), (Side("0", 90), Side("1", 80))
    last = (Matchup(sides, True, "1", scored=False), Matchup(sides, True), Matchup(sides), Matchup(sides, scored=False))
    periods = list(league.periods)
    periods[league.period_number - 1] = replace(periods[league.period_number - 1], matchups=last)
    league = with_team(replace(league, periods=tuple(periods)), "0", pasted_at=forecast.now - timedelta(days=9))
    ahead = LeagueForecast(forecast, league)
    card = weekly_card(weekly_review(ahead), ahead)
    assert card.sections["Last week"][:3] == [
        "**Team 1** beat Team 0",
        "**Team 0** tied with Team 1\n↳ 90–80",
        "**Team 0** beat Team 1\n↳ 90–80 (unofficial)",
    ]
    assert card.sections["Last week"][3].endswith("count)") and "host gives no result" in card.sections["Last week"][4]
    assert "1 roster pasted 9 days ago" in card.footer
