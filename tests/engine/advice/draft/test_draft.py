from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from engine.advice.draft.auction import best_bids
from engine.advice.draft.cheat_sheet import cheat_sheet
from engine.advice.draft.grades import draft_grades
from engine.advice.draft.keepers import best_keepers
from engine.advice.draft.market import PICK_NOISE, chances_left
from engine.advice.draft.mock import simulated_picks, simulated_sale
from engine.advice.draft.picks import best_picks
from engine.advice.league.preferences import Preferences
from engine.core.errors import InputError
from engine.domain.draft import Draft, DraftKind, DraftStatus, Pick
from engine.domain.league import Rostered
from engine.domain.league_rules import Keeping, Limits
from engine.domain.slots import fill_slots
from tests.made_up_league import made_up_league

ORDER = ("0", "1", "2", "3")


def drafting(forecast, scoring="espn", kind=DraftKind.SNAKE, **rules):
    rules = {"slots": ("G", "F", "C", "UTIL"), "bench": 1, "playoff_teams": 2, **rules}
    return replace(made_up_league(forecast, scoring, len(ORDER), **rules), draft=Draft(kind, order=ORDER))


def ranked_ids(forecast, league):
    return [row.player.athlete_id for row in cheat_sheet(forecast, league)]


def with_picks(league, *picks):
    return replace(league, draft=replace(league.draft, picks=(*league.draft.picks, *picks)))


def drafted_on_advice(forecast, league):
    team = league.teams[1]
    while (draft := simulated_picks(forecast, league, team, seed=1)).status != DraftStatus.OVER:
        league = replace(league, draft=draft)
        advice = best_picks(forecast, league, team)
        player = advice.candidates[0].player
        league = with_picks(league, Pick(advice.pick, team.key, player.name, player.athlete_id))
    return replace(league, draft=draft)


def test_the_chance_that_a_player_lasts_agrees_with_draws():
    places = np.log(np.arange(4, 154))
    noisy = places + PICK_NOISE * np.random.default_rng(0).standard_normal((2000, len(places)))
    drawn = (noisy.argsort().argsort() >= 20).mean(axis=0)
    assert chances_left(places, np.array([20]))[0] == pytest.approx(drawn, abs=0.05)


def test_a_player_who_will_last_is_left_for_later(forecast):
    league = drafting(forecast)
    best, *rest = ranked_ids(forecast, league)

    def first(adp):
        places = {who: place for place, who in enumerate(rest, 2)} | {best: adp}
        return best_picks(forecast, league, league.teams[0], adp=places).candidates[0].player.athlete_id

    assert first(1) == best
    assert first(80) != best


@pytest.mark.parametrize("scoring", ["espn", "9cat"])
def test_a_whole_draft_fills_the_slots_and_is_graded(forecast, scoring):
    league = drafted_on_advice(forecast, drafting(forecast, scoring, slots=("C", "C", "G", "F"), bench=0))
    assert len({pick.athlete_id for pick in league.draft.picks}) == 16
    for key in ORDER:
        players = [forecast.players.by_id[pick.athlete_id] for pick in league.draft.picks if pick.team_key == key]
        fits = np.array([league.rules.fits(Rostered.of(player).positions) for player in players])
        assert len(fill_slots(np.ones((4, 1)), fits)) == 4
    grades = draft_grades(forecast, league)
    assert sorted(grade.team_key for grade in grades) == list(ORDER)
    assert grades[0].outlook.week > 0.5 > grades[-1].outlook.week


def test_position_limits_and_players_to_avoid_are_respected(forecast):
    league = drafting(forecast, limits=Limits(positions={"C": 1}))
    ids, people = ranked_ids(forecast, league), forecast.players.by_id
    centre = next(who for who in ids if people[who].position == "C")
    avoided = frozenset([who for who in ids if who != centre][:12])
    league = with_picks(league, Pick(1, "0", "A centre", centre), Pick(2, "1", "Unknown", None))
    advice = best_picks(forecast, league, league.teams[0], Preferences(avoid=avoided))
    assert (advice.on_the_clock, advice.pick, advice.next_pick) == (3, 8, 9)
    listed = {one.player.athlete_id for one in advice.candidates}
    assert listed
    assert not listed & avoided
    assert not Counter(people[who].position for who in listed)["C"]


def test_a_bid_leaves_a_dollar_for_each_open_spot(forecast):
    league = drafting(forecast, kind=DraftKind.AUCTION)
    ids, team = ranked_ids(forecast, league), league.teams[0]
    league = with_picks(league, Pick(1, "0", "Dear", ids[30], 190))
    advice = best_bids(forecast, league, team, athlete_id=ids[0])
    assert (advice.budget_left, advice.open_spots, advice.most_allowed) == (10, 4, 7)
    assert 1 <= advice.bid.limit <= 7
    assert advice.inflation < 1
    assert simulated_sale(forecast, league, team, ids[0], 100, seed=0).picks[-1].team_key != "0"
    with pytest.raises(InputError, match="already taken"):
        best_bids(forecast, league, team, athlete_id=ids[30])


def test_a_simulated_auction_ends_within_every_budget(forecast):
    league = drafting(forecast, kind=DraftKind.AUCTION)
    league = with_picks(league, *(Pick(number, "0", "Unknown", None, 1) for number in range(1, 6)))
    draft = simulated_picks(forecast, league, league.teams[0], seed=3)
    assert draft.status == DraftStatus.OVER
    for key in ORDER[1:]:
        prices = [pick.price for pick in draft.picks if pick.team_key == key]
        assert len(prices) == 5
        assert 100 < sum(prices) <= 200


def test_a_cheap_keeper_beats_a_better_one_at_full_price(forecast):
    league = drafting(forecast, keeping=Keeping.KEEPER, keepers=1)
    ids, team = ranked_ids(forecast, league), replace(league.teams[0], roster=())
    keepers = best_keepers(forecast, league, team, {ids[2]: 1, ids[5]: 5, ids[15]: 1})
    assert [(one.player.athlete_id, one.keep) for one in keepers] == [(ids[5], True), (ids[2], False), (ids[15], False)]


def test_a_cheat_sheet_shares_out_the_budgets(forecast):
    sheet = cheat_sheet(forecast, drafting(forecast, "9cat"))
    assert sum(row.price for row in sheet) == pytest.approx(800, abs=10)
    assert [row.player.rank for row in sheet] == list(range(1, len(sheet) + 1))
    assert 0.3 < sheet[0].line["FG%"] < 0.8
