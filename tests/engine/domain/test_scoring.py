import numpy as np
import pytest

from engine.core.errors import InputError
from engine.domain.scoring import STATS, find_scoring

BIG_NIGHT = {"pts": 41, "reb": 12, "ast": 10, "stl": 2, "blk": 1, "tov": 4, "fg3m": 3}
SHOTS = {"fgm": 15, "fga": 25, "ftm": 8, "fta": 9}


@pytest.mark.parametrize(
    ("name", "points"), [("DraftKings", 81), ("fd", 75.4), ("Yahoo", 75.4), ("ESPN", 84), ("sleeper", 51)]
)
def test_a_forty_point_triple_double(name, points):
    line = np.array([(BIG_NIGHT | SHOTS).get(stat, 0) for stat in STATS], dtype=np.uint8)
    assert find_scoring(name).points(line) == pytest.approx(points)


def test_an_unknown_scoring_lists_the_known():
    with pytest.raises(InputError, match="draftkings, fanduel"):
        find_scoring("cbs")
