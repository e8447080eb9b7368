import numpy as np
import pytest

from engine.domain.counts import COUNT, FANTASY_WEIGHTS, NEWCOMER_RATES
from engine.models.season.market import games_opinion, level_opinion

PLAYERS, DRAFTED = 400, 200
COUNTS = np.linspace(60, 10, PLAYERS)[:, None] * NEWCOMER_RATES / (NEWCOMER_RATES @ FANTASY_WEIGHTS)
SHARE, NO_GAMES = np.full(PLAYERS, 0.8), np.zeros(PLAYERS)


def adp_in_order_of(worth):
    adp = np.argsort(np.argsort(-worth)) + 1.0
    return np.where(adp <= DRAFTED, adp, np.nan)


AGREED = adp_in_order_of(COUNTS @ FANTASY_WEIGHTS)


@pytest.mark.parametrize("opinion", [level_opinion, games_opinion])
@pytest.mark.parametrize("adp", [AGREED, np.where(AGREED % 2, np.nan, AGREED)], ids=["whole", "every other player"])
def test_a_market_that_agrees_with_us_changes_nothing(opinion, adp):
    assert opinion(adp, COUNTS, SHARE, NO_GAMES) == pytest.approx(0, abs=1e-3)


def test_a_sleeper_is_worth_our_line_at_his_pick_until_his_games_say_otherwise():
    adp, points = AGREED.copy(), COUNTS @ FANTASY_WEIGHTS
    adp[[50, 150]] = adp[[150, 50]]
    before, after = (level_opinion(adp, COUNTS, SHARE, NO_GAMES + games)[150] for games in (0, 60))
    assert points[150] * (1 + before) == pytest.approx(points[50], rel=0.01)
    assert after == pytest.approx(before / 4)


def test_a_taste_for_blocks_is_not_taken_for_news():
    counts, blocker = COUNTS.copy(), np.arange(PLAYERS) % 4 == 0
    counts[blocker, COUNT["blk"]] *= 2
    points = counts @ FANTASY_WEIGHTS
    opinion = level_opinion(adp_in_order_of(points * (1 + 0.2 * blocker)), counts, SHARE, NO_GAMES)[:150]
    assert opinion[blocker[:150]].mean() - opinion[~blocker[:150]].mean() < 0.04


def test_a_late_pick_for_a_hurt_star_is_not_held_against_his_line():
    share = np.where(np.arange(PLAYERS) % 10 == 5, 0.5, 0.8)
    adp = adp_in_order_of(COUNTS @ FANTASY_WEIGHTS * np.sqrt(share))
    assert level_opinion(adp, COUNTS, share, NO_GAMES)[25] > -0.05
    assert games_opinion(adp, COUNTS, share, NO_GAMES) == pytest.approx(0, abs=1e-3)
