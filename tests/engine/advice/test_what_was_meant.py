from copy import copy
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.cards.card import Tone
from bot.extensions.live.halftime_card import halftime_card
from bot.extensions.players.projection_cards import comparison_card
from bot.extensions.players.similar_cards import similar_card
from engine.advice.halftime import Venue, ask_halftime
from engine.advice.players import compare, predict
from engine.advice.reasons import Reason, explain
from engine.advice.similar import similar_players
from engine.core.errors import AmbiguousNameError, InputError
from engine.domain.injuries import Status
from engine.domain.names import PlayerIndex
from engine.domain.news import News
from engine.domain.scoring import DRAFTKINGS
from engine.domain.teams import TEAMS, team_code
from engine.sources.espn.game_states import read_game_state
from engine.sources.espn.summary import read_summary
from tests.conftest import stars, with_injuries
from tests.espn_payloads import event


def with_players(forecast, changed):
    return replace(forecast, players=PlayerIndex((forecast.players.by_id | changed).values()))


def all_called_zed(forecast, players):
    names = ("Abe Zed", "Bob Zed", "Cal Zed", "Dan Zed")
    return with_players(
        forecast, {one.athlete_id: replace(one, name=name, peak=0) for one, name in zip(players, names, strict=False)}
    )


def on_a_roster(forecast):
    return [one for one in forecast.snapshot.people if one.athlete_id in forecast.projections.row_of]


def test_a_reason_is_given_only_if_it_explains_most_of_the_move():
    matchup, rest, absence = Reason("matchup", -0.9), Reason("rest", -0.7), Reason("absence", 4)
    found, minutes = [absence, matchup, rest], Reason("minutes", -6)
    assert explain(found, -9.5) == []
    assert explain(found, -9.5, None, Reason("form", 8), minutes) == [minutes]
    assert explain(found, -3, minutes) == [matchup, rest]
    assert explain(found, 5, minutes) == [absence]


def test_without_looks_among_his_teammates(forecast):
    star, mate = stars(forecast)
    strangers = [one for one in on_a_roster(forecast) if one.team_id != star.team_id][:2]
    assert (
        predict(all_called_zed(forecast, [*strangers, mate]), star.name, DRAFTKINGS, without="zed").without == "Cal Zed"
    )
    with pytest.raises(InputError, match="No teammate"):
        predict(all_called_zed(forecast, strangers), star.name, DRAFTKINGS, without="zed")


def test_the_same_text_twice_can_be_two_men(forecast):
    zeds, choices = all_called_zed(forecast, on_a_roster(forecast)), {}
    for offered in (4, 3):
        with pytest.raises(AmbiguousNameError) as raised:
            compare(replace(zeds, choices=choices), ["zed", "zed"], DRAFTKINGS)
        assert len(raised.value.choices) == offered
        choices[raised.value.key] = raised.value.choices[0]
    said = compare(replace(zeds, choices=choices), ["zed", "zed"], DRAFTKINGS)
    assert {one.player for one in said.players} == {"Abe Zed", "Bob Zed"}
    with pytest.raises(AmbiguousNameError) as raised:
        compare(zeds, ["zed", "Abe Zed"], DRAFTKINGS)
    assert "Abe Zed" not in raised.value.choices


def test_a_comparison_says_when_players_are_out(forecast):
    pair = stars(forecast)
    hurt = with_injuries(forecast, {one.athlete_id: Status.OUT for one in pair})
    said = compare(hurt, [one.name for one in pair], DRAFTKINGS)
    assert [one.chance_of_most for one in said.players] == [0, 0]
    assert comparison_card(said).lines == ["**Both are out.**"]
    fit = next(one for one in on_a_roster(forecast) if one not in pair)
    assert f"Only {fit.name}" in comparison_card(compare(hurt, [pair[0].name, fit.name], DRAFTKINGS)).lines[0]


def test_a_comparison_says_when_they_play_on_different_days(forecast):
    said = compare(forecast, [one.name for one in stars(forecast)], DRAFTKINGS)
    assert "different days" not in str(comparison_card(said).lines)
    first, second = said.players
    later = replace(second, game=replace(second.game, tip=second.game.tip + timedelta(days=2)))
    card = comparison_card(replace(said, players=[first, later]))
    assert "different days" in card.lines[1]
    assert len({lines[0].rpartition(" · ")[2] for lines in card.sections.values()}) == 2


@pytest.fixture
def host(forecast):
    sides = forecast.projections.next_side.values()
    return next(side for side in sides if side.home == 1 and side.day.date() == forecast.today)


def test_a_typed_lead_means_tonights_game(forecast, host):
    code = TEAMS[host.team_id].code
    said = ask_halftime(forecast, None, code, -10)
    assert (said.opponent, said.venue) == (team_code(host.opponent_id), Venue.HOME)
    day_before = ask_halftime(replace(forecast, now=forecast.now - timedelta(days=1)), None, code, -10)
    assert (day_before.opponent, day_before.venue) == (None, Venue.NEUTRAL)


def test_trouble_with_other_news_is_not_given_as_why_there_is_no_game(forecast, host):
    troubled = replace(forecast, news=News(trouble="The injury list is empty."))
    with pytest.raises(InputError, match=r"^I see no game in progress for the .* The injury list is empty"):
        ask_halftime(troubled, None, TEAMS[host.team_id].code)


def test_after_the_break_the_live_score_leads_and_another_setting_needs_a_lead(forecast, host):
    header = event(host.game_id, host.team_id, host.opponent_id, host.tip, "IN_PROGRESS", (84, 72), period=3)
    now = host.tip + timedelta(hours=2)
    state = replace(
        read_game_state({"header": header}, now - timedelta(seconds=12)), half_score=(50, 60), seconds_left=125
    )
    live = replace(
        forecast, news=News(games=(read_summary({"header": header}).game,)), now=now, live={host.game_id: state}
    )

    def ask(**options):
        return ask_halftime(live, lambda teams: live, TEAMS[host.team_id].code, **options)

    card = halftime_card(ask(opponent_name=team_code(host.opponent_id), venue=Venue.HOME))
    assert card.title.endswith("up 12 (84–72)") and card.lines[1] == "2:05 left in Q3"
    assert "They were down 10 at the half (50–60)" in card.lines and card.footer.startswith("Score 12 s old")
    assert card.tone == Tone.GOOD and card.chart.png().startswith(b"\x89PNG")
    other = next(team for team in TEAMS.values() if team.team_id not in (host.team_id, host.opponent_id))
    for options in ({"opponent_name": other.code}, {"venue": Venue.AWAY}):
        with pytest.raises(InputError, match="Give a lead"):
            ask(**options)


def test_a_retired_player_is_compared_at_his_best_with_what_followed(forecast):
    table = forecast.snapshot.seasons.table
    best = table.loc[table[table.regular].groupby("athlete_id").points.idxmax()]
    peak = best[best.season == 2023].iloc[0]
    player = replace(forecast.players.by_id[peak.athlete_id], last_season=2024, current=False)
    projections = copy(forecast.projections)
    vars(projections)["row_of"] = {}
    gone = replace(with_players(forecast, {player.athlete_id: player}), projections=projections)
    said = similar_players(gone, player.name)
    assert (said.subject.season, said.next_season) == (2023, None)
    assert said.later_seasons[0].points == pytest.approx(peak.next_points)
    assert list(similar_card(said).sections)[-1].startswith("What followed")
