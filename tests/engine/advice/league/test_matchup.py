from dataclasses import replace
from datetime import datetime, time, timedelta

import pytest

from bot.extensions.league.matchup_cards import matchup_card
from engine.advice.league.matchup import forecast_matchup, league_for_matchup
from engine.core.clock import NEW_YORK
from engine.core.errors import InputError
from engine.domain.league import Rostered
from engine.domain.league_calendar import Matchup, Period, Side
from engine.domain.league_rules import BENCH, Format, Lock
from tests.conftest import stars
from tests.made_up_league import made_up_league, values_of, with_score, with_team


def ask(forecast, league, key="0", **options):
    return forecast_matchup(league_for_matchup(forecast, league, league.team(key), **options), league.team(key))


def last_day(league, now):
    """The league, fetched at this moment, with one period that ends on the day that it was made."""
    today = league.fetched_at.astimezone(NEW_YORK).date()
    period = replace(league.period, last_day=today)
    return replace(league, periods=(period,), fetched_at=now, scored_at=now)


def duel(forecast, slot, banked=None, **rules):
    """One star against an empty team, with no adds to come."""
    league = made_up_league(forecast, teams=2, slots=("UTIL",), bench=1, **rules)
    league = replace(league, rules=replace(league.rules, limits=replace(league.rules.limits, adds_per_week=0)))
    star = replace(Rostered.of(stars(forecast)[0]), slot=slot, banked=banked)
    return with_team(with_team(league, "0", roster=(star,)), "1", roster=())


@pytest.mark.parametrize(
    ("scoring", "rules"),
    [
        ("espn", {}),
        ("9cat", {}),
        ("espn", {"lock": Lock.FIRST_GAME_WEEKLY}),
        ("espn", {"format": Format.LOCK_IN}),
        ("espn", {"format": Format.GAME_PICK}),
    ],
)
def test_rivals_chances_add_up_and_agree_with_the_closed_form(forecast, scoring, rules):
    league = made_up_league(forecast, scoring, teams=4, **rules)
    for one, other in ("01", "23"):
        ours, theirs, values = (
            ask(forecast, league, one),
            ask(forecast, league, other),
            values_of(forecast, league, one),
        )
        assert ours.win_probability + theirs.win_probability + ours.tie_probability == pytest.approx(1, abs=1e-9)
        assert ours.ours == theirs.theirs
        closed = values.result_in(0, values.totals[0])
        assert ours.win_probability + ours.tie_probability / 2 == pytest.approx(closed, abs=0.04)
        if ours.categories:
            closed = values.category_chances(0, values.totals[0])
            assert [category.chance for category in ours.categories] == pytest.approx(closed, abs=0.04)


def test_the_score_so_far_counts_whether_read_or_typed(forecast):
    league = made_up_league(forecast, teams=2)
    level, read = ask(forecast, league), ask(forecast, with_score(league, Side("0", 300), Side("1", 50)))
    assert read.ours.mean == pytest.approx(level.ours.mean + 300) and read.win_probability > level.win_probability
    unlinked = replace(league, scored_at=None)
    assert ask(forecast, unlinked, scores=(300, 50)) == read
    assert level.score_known and not ask(forecast, unlinked).score_known
    with pytest.raises(InputError, match="both scores"):
        ask(forecast, league, scores=(300, None))


def test_the_swing_is_a_category_still_in_doubt(forecast):
    league = made_up_league(forecast, "9cat", teams=2)
    ours = Side("0", totals={"PTS": 900, "REB": 900, "AST": 900, "FGM": 900, "FGA": 900, "TO": 900})
    theirs = Side("1", totals={"BLK": 900, "3PM": 900, "FTM": 900, "FTA": 900, "FGA": 900})
    ours.totals["FTA"] = 900
    league = with_score(league, ours, theirs)
    answer = ask(forecast, league)
    assert answer.swing_categories == ["STL"] and (answer.ours.so_far, answer.theirs.so_far) == (4, 4)
    paired = league_for_matchup(forecast, league, league.team("0"))
    assert matchup_card(answer, paired).lines[1] == "It turns most on **STL**."


@pytest.mark.parametrize("after_midnight", [False, True])
def test_a_game_in_progress_counts_for_a_starter_alone(forecast, after_midnight):
    tonight = forecast.projections.frame.query("is_next")
    tonight = tonight[tonight.day.dt.date == forecast.today].sort_values(["tip", "minutes"]).iloc[-1]
    now = scored_at = tonight.tip.to_pydatetime() + timedelta(hours=1)
    if after_midnight:
        now = datetime.combine(forecast.today + timedelta(days=1), time(0, 1), NEW_YORK)
    live = replace(forecast, now=now)
    player = Rostered.of(forecast.players.by_id[tonight.athlete_id])

    def chance(slot):
        league = with_team(duel(forecast, slot), "0", roster=(replace(player, slot=slot),))
        return ask(live, with_score(last_day(league, scored_at), Side("0", 100), Side("1", 101))).win_probability

    assert chance(BENCH) == 0 and chance("UTIL") > 0.6


def test_before_the_season_it_is_about_week_one(forecast):
    league, first = made_up_league(forecast, teams=2), forecast.today + timedelta(days=2)
    period = Period(first, first + timedelta(days=2), matchups=(Matchup((Side("0"), Side("1"))),))
    answer = ask(forecast, replace(league, periods=(period,), scored_at=None))
    assert answer.score_known and answer.tie_probability < 0.01
    assert 0 < answer.ours.games_left < ask(forecast, league).ours.games_left


def test_one_game_a_week_keeps_a_high_score_and_gets_no_hindsight(forecast):
    def expected(kind, banked=None):
        return ask(forecast, duel(forecast, "UTIL", banked, format=kind)).ours.mean

    assert expected(Format.GAME_PICK) < expected(Format.LOCK_IN, 1) < expected(Format.POINTS)
    assert expected(Format.LOCK_IN, 200) == pytest.approx(200)
    assert expected(Format.LOCK_IN, 1) == pytest.approx(expected(Format.LOCK_IN, 2))


def test_a_locked_lineup_keeps_its_bench(forecast):
    league = duel(forecast, BENCH, lock=Lock.FIRST_GAME_WEEKLY)
    starter = replace(league.team("0").roster[0], name="Unmatched", athlete_id=None, slot="UTIL")
    assert ask(forecast, league).ours.games_left > 0
    assert ask(forecast, with_team(league, "0", roster=(*league.team("0").roster, starter))).ours.mean == 0
