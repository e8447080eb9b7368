from dataclasses import replace
from datetime import date

import pytest

from bot.extensions.league.trade_cards import trade_card
from engine.advice.league.preferences import Preferences
from engine.advice.league.trade import Talks, Verdict, weigh_trade
from engine.advice.league.trade_search import find_trades
from engine.advice.league.traded_picks import read_pick
from engine.core.errors import InputError
from engine.domain.draft import FuturePick
from engine.domain.injuries import Injury, Status
from engine.domain.league_rules import INJURED, Keeping
from tests.made_up_league import made_up_league, values_of, with_team


@pytest.fixture(scope="module")
def league(real_forecast):
    return made_up_league(real_forecast, "9cat", last_day=date(2025, 4, 13))


def names(league, key, *places):
    return [league.team(key).roster[place].name for place in places]


def test_haliburton_for_christian_braun_is_a_loss(real_forecast, league):
    owner = league.owners[real_forecast.find_player("Haliburton").athlete_id]
    trade = weigh_trade(Talks(values_of(real_forecast, league, owner.key)), ["Haliburton"], ["Christian Braun"])
    assert [side.verdict for side in trade.sides] == [Verdict.DECLINE, Verdict.ACCEPT]
    assert trade.sides[0].per_week["AST"] < -10


def test_either_side_gets_the_same_answer_and_a_rivals_punts_are_not_shown(real_forecast, league):
    give, get, punts = names(league, "0", 1, 2), names(league, "1", 0), {"1": ("FT%",)}
    values = values_of(real_forecast, league)
    ours = weigh_trade(Talks(values, punts=punts), give, get)
    theirs = weigh_trade(Talks(values_of(real_forecast, league, "1", punts=("FT%",)), punts=punts), get, give)
    assert ours.sides == theirs.sides[::-1]
    assert ours.sides[1].gain != weigh_trade(Talks(values), give, get).sides[1].gain
    assert [(len(side.adds), len(side.drops)) for side in ours.sides] == [(1, 0), (0, 1)]
    assert "punt" not in repr(trade_card(ours, values)).lower()


def test_a_player_who_moves_from_ir_to_ir_costs_no_spot(real_forecast, league):
    first, *rest = league.team("1").roster
    league = with_team(league, "1", roster=(replace(first, slot=INJURED), *rest))
    trade = weigh_trade(Talks(values_of(real_forecast, league)), names(league, "0", 0), names(league, "1", 0, 1))
    assert [(side.adds, side.drops) for side in trade.sides] == [([], []), ([], [])]


def test_a_trade_counts_to_the_leagues_own_end_and_knows_the_deadline(real_forecast):
    league = made_up_league(real_forecast, last_day=date(2025, 3, 16), trade_deadline=date(2025, 2, 1))
    talks = Talks(values_of(real_forecast, league))
    card = trade_card(weigh_trade(talks, names(league, "0", 0), names(league, "1", 0)), talks.values)
    assert card.title == "Too late" and "Counts games to Mar 16" in card.footer
    with pytest.raises(InputError, match="deadline has passed"):
        find_trades(talks)


def test_players_must_be_on_the_right_teams(real_forecast, league):
    talks = Talks(values_of(real_forecast, league))
    with pytest.raises(InputError, match="is not on Team 0"):
        weigh_trade(talks, names(league, "1", 0), names(league, "0", 0))
    with pytest.raises(InputError, match="one other team"):
        weigh_trade(talks, names(league, "0", 0), names(league, "1", 0) + names(league, "2", 0))
    with pytest.raises(InputError, match="keeper or dynasty"):
        weigh_trade(talks, ["2026 1st"], names(league, "1", 0))


@pytest.mark.parametrize("typed", ["2027 2nd", "2027 Round 2", "second-round pick 2027", "2027 R2"])
def test_a_pick_is_read_however_it_is_typed(typed):
    assert read_pick(typed).name == "2027 2nd"


def test_a_dynasty_league_keeps_a_hurt_young_star_and_values_picks(forecast):
    league = made_up_league(forecast, teams=4)
    dynasty = replace(league, rules=replace(league.rules, keeping=Keeping.DYNASTY))
    young = max(league.team("0").roster[:3], key=lambda spot: forecast.snapshot.birthdays[spot.athlete_id])
    old = min(league.team("1").roster[-4:], key=lambda spot: forecast.snapshot.birthdays[spot.athlete_id])

    def side(league, *get):
        values = values_of(forecast, league, back_on={young.athlete_id: date(2025, 10, 1)})
        return weigh_trade(Talks(values), [young.name], [old.name, *get]).sides[0]

    assert side(league).gain > 0 and side(dynasty).verdict == Verdict.DECLINE
    keeper = replace(league, rules=replace(league.rules, keeping=Keeping.KEEPER, keepers=2))
    soon, late, none = (side(keeper, *picks).gain for picks in (["2025 1st"], ["2027 3rd"], []))
    assert soon > late > none


def test_a_pick_must_be_held(real_forecast, league):
    picks, rules = (FuturePick(2027, 1, "0", "2"),), replace(league.rules, keeping=Keeping.DYNASTY)
    talks = Talks(values_of(real_forecast, replace(league, rules=rules, future_picks=picks)))
    with pytest.raises(InputError, match="Team 0 does not hold a 2026 1st"):
        weigh_trade(talks, ["2026 1st"], names(league, "1", 0))


def test_the_search_helps_both_sides_and_respects_the_members_word(real_forecast, league):
    values = values_of(real_forecast, league)
    found = find_trades(Talks(values))
    assert len({trade.sides[1].team for trade in found}) > 1
    assert all(trade.sides[0].verdict == Verdict.ACCEPT and trade.sides[1].gain > 0 for trade in found)
    kept, avoided = found[0].sides[0].gives[0], found[0].sides[0].gets[0]
    keep, avoid = (frozenset({real_forecast.find_player(name).athlete_id}) for name in (kept, avoided))
    others = find_trades(Talks(values, Preferences(keep=keep, avoid=avoid)))
    assert others and not any({kept, avoided} & {*one.sides[0].gives, *one.sides[0].gets} for one in others)
    around = find_trades(Talks(values), get=[avoided])
    assert around and all(avoided in one.sides[0].gets for one in around)


def test_the_card_says_who_in_a_trade_is_hurt(forecast):
    league = made_up_league(forecast)
    star = league.team("1").roster[0]
    hurt = replace(forecast, news=replace(forecast.news, injuries={star.athlete_id: Injury(Status.OUT)}))
    values = values_of(hurt, league)
    card = trade_card(weigh_trade(Talks(values), names(league, "0", 0), [star.name]), values)
    assert f"{star.name}: Out" in card.lines
