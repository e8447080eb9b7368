from dataclasses import replace
from datetime import timedelta

import pytest

from engine.advice.league.past_period import DayLineups, PastPeriod
from engine.domain.league import Rostered
from engine.domain.league_calendar import Period
from engine.domain.league_rules import BENCH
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
