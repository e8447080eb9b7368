from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from engine.advice.league.all_play import AllPlay, all_play_records
from engine.domain.league import FantasyTeam, League
from engine.domain.league_calendar import Matchup, Period, Side
from engine.domain.league_rules import Format
from engine.domain.typed_rules import parse_rules


def league_of(rules, *weeks, **matchup):
    """Each week has the scores of a, b, c and d. a plays b and c plays d, and the last week is under way."""
    periods = []
    for number, scores in enumerate(weeks):
        sides = [
            Side(key, one) if rules.scoring else Side(key, 0, one) for key, one in zip("abcd", scores, strict=True)
        ]
        first = date(2025, 1, 6) + timedelta(weeks=number)
        pairs = tuple(Matchup(tuple(pair), **matchup) for pair in (sides[:2], sides[2:]))
        periods.append(Period(first, first + timedelta(days=6), matchups=pairs))
    now = datetime(2025, 1, 8, 20, tzinfo=UTC) + timedelta(weeks=len(weeks) - 1)
    return League("League", rules, tuple(FantasyTeam(key, key, ()) for key in "abcd"), tuple(periods), now)


def test_the_second_best_score_that_met_the_best_was_unlucky():
    records = all_play_records(league_of(parse_rules("espn"), (100, 90, 80, 70), (100, 90, 80, 80), (1, 500, 2, 3)))
    assert records["a"] == AllPlay(6, 0, 0, 0, 2)
    assert records["b"] == AllPlay(4, 2, 0, pytest.approx(-4 / 3), 2)
    assert records["c"] == AllPlay(1, 4, 1, pytest.approx(1), 2)
    assert sum(one.luck for one in records.values()) == pytest.approx(0)


@pytest.mark.parametrize(("form", "record"), [(Format.EACH_CATEGORY, (6, 3, 0)), (Format.MOST_CATEGORIES, (3, 0, 0))])
def test_categories_count_as_the_standings_do_and_fewer_turnovers_win(form, record):
    rules = replace(parse_rules("pts reb to"), format=form)
    items = [category.parts[0] for category in rules.categories]
    week = [dict(zip(items, (amount,) * 3, strict=True)) for amount in (40, 30, 20, 10)]
    best = all_play_records(league_of(rules, week, week))["a"]
    assert (best.wins, best.losses, best.ties) == record


def test_results_without_scores_give_no_record():
    assert not all_play_records(league_of(parse_rules("espn"), (4, 3, 2, 1), (4, 3, 2, 1), scored=False))
    assert not all_play_records(league_of(parse_rules("9cat"), [{}] * 4, [{}] * 4, official=True))
