from dataclasses import replace
from datetime import date

from engine.advice.league.preferences import Preferences
from engine.advice.league.team_report import team_report
from engine.domain.league_rules import Format
from tests.made_up_league import made_up_league, values_of, with_team


def test_a_roster_of_centers_is_told_to_punt(real_forecast):
    league = made_up_league(real_forecast, "9cat", last_day=date(2025, 4, 13), format=Format.MOST_CATEGORIES)
    centers = [spot for team in league.teams for spot in team.roster if spot.positions == {"C"}][:13]
    teams = tuple(replace(team, roster=tuple(set(team.roster) - set(centers))) for team in league.teams)
    report = team_report(values_of(real_forecast, with_team(replace(league, teams=teams), "0", roster=tuple(centers))))
    ranks = {one.name: one.rank for one in report.strengths}
    assert (ranks["FG%"], ranks["3PM"]) == (1, 12) and report.punt in ("3PM", "AST", "FT%", "STL", "PTS")


def test_a_star_on_waivers_replaces_the_most_expendable_player_who_is_not_kept(real_forecast):
    league = made_up_league(real_forecast, last_day=date(2025, 4, 13))
    star, *rest = league.team("1").roster
    values = values_of(real_forecast, with_team(league, "1", roster=tuple(rest)))
    report = team_report(values)
    assert (report.upgrade.add, report.upgrade.drop) == (star.name, report.expendable)
    keep = frozenset({real_forecast.find_player(report.expendable).athlete_id})
    assert team_report(values, Preferences(keep=keep)).expendable not in (None, report.expendable)
