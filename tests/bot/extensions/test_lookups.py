from dataclasses import replace
from datetime import timedelta

import pytest

from bot.extensions.league.injuries_cards import injuries_cards
from bot.extensions.league.profile_card import profile_card
from bot.extensions.league.standings_cards import standings_card
from engine.advice.league.injury_report import injury_report
from engine.advice.league.player_profile import measure_of_league, player_profile
from engine.advice.league.player_rankings import rank_players
from engine.advice.league.standings import league_standings
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.core.errors import NotReadyError
from engine.domain.game_state import GameState, PlayerState
from engine.domain.injuries import Injury, Status
from engine.domain.league_calendar import Matchup, Period, Side
from engine.domain.news import News, Phase
from engine.domain.scoring import DRAFTKINGS, STATS
from engine.forecast.current import build_forecast
from tests.bot.conftest import said, text_of
from tests.conftest import stars
from tests.league_payloads import draft, espn_league, serve_espn_league
from tests.made_up_league import made_up_league, with_team


@pytest.mark.parametrize("scoring", ["espn", "9cat"])
def test_his_rank_and_holder_are_those_of_the_rankings(forecast, scoring):
    league = made_up_league(forecast, scoring)
    third = rank_players(LeagueForecast(forecast, league)).players[2]
    profile = player_profile(forecast, forecast.find_player(third.player), measure_of_league(league), league)
    assert (profile.rank, profile.value, profile.holder, profile.free) == (3, third.value, third.holder, False)


def test_the_log_has_the_games_that_he_missed(forecast):
    rows = [row for row in forecast.projections.rows if row.is_next and row.missed and row.games_missed >= 2]
    log = player_profile(forecast, forecast.players.by_id[rows[0].athlete_id], DRAFTKINGS).log
    missed = int(rows[0].games_missed)
    assert [game.points for game in log[-missed:]] == [None] * missed
    assert log[-missed - 1].day == forecast.snapshot.appearances(rows[0].athlete_id).days[-1]


def test_tonights_line_comes_first_with_its_age(forecast):
    row = forecast.projections.rows[next(iter(forecast.projections.row_of.values()))]
    line = tuple({"minutes": 20, "pts": 12, "reb": 4}.get(stat, 0) for stat in STATS)
    polled = forecast.now - timedelta(seconds=20)
    state = GameState(row.game_id, row.team_id, row.opponent_id, Phase.IN_PROGRESS, 3, 65, 60, 50, polled)
    live = {row.game_id: replace(state, players=(PlayerState(row.athlete_id, row.team_id, line),))}
    card = profile_card(
        player_profile(replace(forecast, live=live), forecast.players.by_id[row.athlete_id], DRAFTKINGS)
    )
    assert "1:05" in card.lines[0] and "20 s ago" in card.lines[0]
    assert card.lines[1] == "**17.0** in 20 min"


def test_a_stars_minutes_go_to_teammates_and_free_agents_are_marked(forecast):
    star, league = stars(forecast)[0].athlete_id, made_up_league(forecast)
    news = News(injuries={star: Injury(Status.OUT, "Wrist")}, injuries_at=forecast.now)
    report = injury_report(
        build_forecast(forecast.snapshot, news, forecast.now), DRAFTKINGS, league, league.owners[star]
    )
    assert [(one.player, one.play_probability) for one in report.players] == [(forecast.name_of(star), 0)]
    gainers, held = report.openings[0].gainers, {spot.name for team in league.teams for spot in team.roster}
    assert report.openings[0].team == report.players[0].team
    assert gainers and all(0 < one.gained < one.minutes and one.free == (one.player not in held) for one in gainers)


def test_the_standings_show_all_play_and_luck_or_say_that_scores_are_missing(forecast):
    league = made_up_league(forecast, teams=4)

    def shown(**known):
        pairs = [(Side("0", 100), Side("1", 90)), (Side("2", 80), Side("3", 70))]
        day = league.period.first_day - timedelta(days=1)
        past = Period(day, day, matchups=tuple(Matchup(pair, **known) for pair in pairs))
        periods = (past, *league.periods[league.period_number :])
        ahead = LeagueForecast(forecast, with_team(replace(league, periods=periods), "0", wins=1))
        return "\n".join(standings_card(league_standings(ahead), ahead).lines)

    assert "All-play 2–1 · luck\N{NO-BREAK SPACE}−0.7" in shown()
    assert "cannot see past weeks' scores" in shown(scored=False)


def test_with_no_list_nobody_is_called_healthy(forecast):
    assert "do not know who is hurt" in injuries_cards(injury_report(forecast, DRAFTKINGS))[0].lines[0]


async def test_both_commands_with_no_league_a_league_and_no_database(world, server, loopback, forecast, monkeypatch):
    name = draft(forecast, 5)[0][0].name
    assert "Game log" in text_of(await server.ask("player", player=name))
    assert not said(await server.ask("injuries")).ephemeral

    serve_espn_league(loopback, espn_league(forecast, categories=True))
    await server.ask("league link", by=server.admin, host="espn", league_id="77")
    await server.ask("league claim", team="team 1")
    shown = text_of(await server.ask("player", player=name))
    assert "Held by" in shown and "9-cat value" in shown
    own, everyone = said(await server.ask("injuries")), said(await server.ask("injuries", everyone=True))
    assert own.ephemeral and everyone.ephemeral
    assert "the NBA" in text_of(everyone) and "the NBA" not in text_of(own)

    def down(read):
        raise NotReadyError("The database cannot be used.")

    monkeypatch.setattr(world.bot.database, "read_promptly", down)
    shown = text_of(await server.ask("player", player=name))
    assert "Game log" in shown and "cannot read this server's league" in shown
