from dataclasses import replace
from datetime import timedelta

import pytest

from bot.extensions.league.recap_cards import weekly_card
from engine.advice.league.past_period import DayLineups, PastPeriod
from engine.advice.league.weekly_review import weekly_review
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.league import Rostered
from engine.domain.league_calendar import Matchup, Period, Side
from engine.domain.league_rules import BENCH, Format
from tests.made_up_league import made_up_league


def test_scores_benches_and_awards_come_from_the_lineups_that_were_seen(forecast):
    league = made_up_league(forecast, teams=2, slots=("UTIL",))
    logs, day = forecast.snapshot.logs, forecast.snapshot.last_day
    points = {
        who: float(league.rules.scoring.points(forecast.snapshot.appearances(who).stat_lines[-1]))
        for who in logs.athlete_id[logs.played & (logs.day == logs.day.max())].tolist()
    }
    best, good, fair, poor = sorted(points, key=points.get, reverse=True)[:40:10]

    def roster(starter, reserve):
        return Rostered("", starter, frozenset(), "UTIL"), Rostered("", reserve, frozenset(), BENCH)

    today = DayLineups(forecast.now, {"0": roster(poor, best), "1": roster(good, fair)})
    before = replace(today, rosters={"0": roster(poor, best), "1": roster(good, None)})
    lineups = {day - timedelta(days=1): before, day: today}
    past = PastPeriod(forecast, league, Period(day, day), lineups)
    assert past.score("0", "1") == pytest.approx((points[poor], points[good]), abs=0.05)
    assert past.benches().left == [("Team 0", pytest.approx(points[best] - points[poor])), ("Team 1", 0)]
    assert (past.best_player().player, past.best_pickup().player) == (forecast.name_of(best), forecast.name_of(fair))

    unseen = PastPeriod(forecast, league, Period(day, day), {day - timedelta(days=1): before})
    assert unseen.benches() is None and unseen.score("0", "1")[0] == pytest.approx(points[best], abs=0.05)


@pytest.mark.parametrize(("scoring", "kind"), [("9cat", Format.MOST_CATEGORIES), ("espn", Format.LOCK_IN)])
def test_a_final_with_no_score_is_counted_and_names_the_champion(forecast, scoring, kind):
    day = forecast.snapshot.last_day
    final = Period(day - timedelta(days=6), day, 1, (Matchup((Side("0"), Side("1")), scored=False),))
    league = replace(made_up_league(forecast, scoring, teams=2, format=kind), periods=(final,))
    ahead = LeagueForecast(forecast, league)
    weekly = weekly_review(ahead)
    [result] = weekly.results
    assert result.estimated and result.score[0] > result.score[1] and (sum(result.score) <= 9) == (scoring == "9cat")
    assert weekly_card(weekly, ahead).lines == [f"**{result.winner}** won the title, by my count."]
