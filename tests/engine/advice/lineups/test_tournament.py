from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from engine.advice.lineups import tournament
from engine.advice.lineups.build import build_lineups
from engine.advice.lineups.lineup import LineupOptions
from engine.advice.lineups.slate_projections import project_contest
from engine.sources.uploads.salary_files import read_contest
from tests.conftest import NOW, stars
from tests.engine.advice.lineups.oracle import assert_legal
from tests.salary_files import draftkings_file


@pytest.fixture
def slate(forecast, monkeypatch):
    monkeypatch.setattr(tournament, "SCENARIOS", 4)
    contest = read_contest(draftkings_file(forecast), "dk.csv")
    return contest, project_contest(forecast, contest)


def test_tournament_lineups_differ_from_cash_and_their_best_scores_higher(slate):
    contest, projections = slate
    by_id, best, sets = {listing.site_id: listing for listing in contest.listings}, [], []
    for aim in (False, True):
        lineups = build_lineups(*slate, LineupOptions(10, aim, seconds=600), NOW).lineups
        sets.append({frozenset(player.id for player in lineup.players) for lineup in lineups})
        best.append(np.max([sum(projections.draws(by_id[one]) for one in ids) for ids in sets[-1]], axis=0).mean())
    assert len(sets[1]) == 10 and len(sets[0] & sets[1]) <= 2
    assert best[1] > best[0] + 3


def test_tournament_lineups_keep_locks_exposure_and_variety(slate, forecast):
    star = stars(forecast)[0].name
    options = LineupOptions(6, True, lock=[star], max_exposure=50, min_different=3, seconds=600)
    lineups = build_lineups(*slate, options, NOW).lineups
    for lineup in lineups:
        assert_legal(slate[0], lineup)
    names = [{player.name for player in lineup.players} for lineup in lineups]
    uses = Counter(name for lineup in names for name in lineup)
    assert uses.pop(star) == len(lineups) == 6 and max(uses.values()) <= 3
    assert all(len(one - other) >= 3 for one, other in combinations(names, 2))
