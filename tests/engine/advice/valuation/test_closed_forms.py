"""Each closed form against draws."""

import numpy as np
import pytest

from engine.advice.valuation.measures import Measures
from engine.advice.valuation.one_game_a_week import waiting_values
from engine.advice.valuation.slot_shares import best_lineups, position_bits
from engine.advice.valuation.win_chance import Totals, chance_of_most
from engine.domain.league_rules import USUAL_SLOTS, positions_in
from engine.domain.slots import fill_slots
from engine.domain.typed_rules import parse_rules

RULES = parse_rules("espn")
LISTED = ("PG", "G", "SG/SF", "F", "PF/C", "C", "C")


def roster(random, size):
    positions = [positions_in(one) for one in random.choice(LISTED, size)]
    fits = np.array([RULES.fits(one) for one in positions])
    return random.uniform(15, 55, (size, 1)), np.array([position_bits(one) for one in positions]), fits


def exact(worth, fits):
    return sum(worth[player, 0] for player, _ in fill_slots(worth, fits))


@pytest.mark.parametrize("seed", range(8))
def test_with_everyone_sure_to_play_the_lineup_and_each_newcomers_gain_are_exact(seed):
    worth, bits, fits = roster(np.random.default_rng(seed), 13)
    lineups = best_lineups(USUAL_SLOTS, worth[:-1], np.ones((12, 1)), bits[:-1, None])
    without = exact(worth[:-1], fits[:-1])
    assert (lineups.shares * worth[:-1]).sum() == pytest.approx(without, rel=1e-4)
    assert lineups.gains(worth[-1:], bits[-1:]).item() == pytest.approx(exact(worth, fits) - without, abs=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_with_doubt_the_lineups_worth_is_within_two_percent_of_the_draws(seed):
    random = np.random.default_rng(seed)
    (worth, bits, fits), use = roster(random, 12), random.uniform(0.5, 0.95, (12, 1))
    drawn = np.mean([exact(worth * (random.random(use.shape) < use), fits) for _ in range(1500)])
    shares = best_lineups(USUAL_SLOTS, worth, use, bits[:, None]).shares
    assert (shares * use * worth).sum() == pytest.approx(drawn, rel=0.02)


@pytest.mark.parametrize("categories", ["pts reb ast stl blk", "pts reb ast stl blk 3pm"])
def test_the_chance_of_most_categories_matches_correlated_draws(categories):
    measures, random = Measures.of(parse_rules(categories)), np.random.default_rng(0)
    count = len(measures.categories)
    lead, loading = random.normal(3, 8, count), random.uniform(0.2, 0.8, count)
    margins = lead + 10 * (
        loading * random.normal(size=(40_000, 1)) + np.sqrt(1 - loading**2) * random.normal(size=(40_000, count))
    )
    ours = Totals(100 + lead, np.full(count + 1, 100.0), 100 * np.append(loading, 1))
    theirs = Totals(np.full(count, 100.0), np.zeros(count + 1), np.zeros(count + 1))
    drawn = (np.sign(np.sign(margins).sum(axis=1)).mean() + 1) / 2
    assert chance_of_most(measures, ours, theirs, np.zeros(count, bool)) == pytest.approx(drawn, abs=0.01)


def test_waiting_is_worth_what_locking_by_its_own_rule_gets():
    chance, points, random = np.array([[0.9, 0, 0.6, 0.8]]), np.array([[30.0, 0, 36, 28]]), np.random.default_rng(0)
    values = waiting_values(chance, points, np.array([9.0]))[0]
    scores = random.normal(points, 9, (40_000, 4)) * (random.random((40_000, 4)) < chance)
    kept = np.zeros(len(scores))
    for day in reversed(range(4)):
        kept = np.where((scores[:, day] >= values[day + 1]) & (scores[:, day] > 0), scores[:, day], kept)
    assert values[0] == pytest.approx(kept.mean(), rel=0.01)
