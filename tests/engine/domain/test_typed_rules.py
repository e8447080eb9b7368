from dataclasses import fields, replace
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from engine.core.errors import InputError
from engine.domain.draft import DraftKind
from engine.domain.league import Fact, FantasyTeam, League
from engine.domain.league_calendar import Matchup, Side, usual_periods
from engine.domain.league_rules import ANY_INJURY, OUT_ONLY, Format, Keeping, Limits, Lock, Waivers
from engine.domain.names import PlayerIndex
from engine.domain.nba import NbaData
from engine.domain.rule_text import parse_clearing, parse_day, parse_keeping, parse_limits
from engine.domain.scoring import Bonus
from engine.domain.typed_rules import FIELDS, NO_DEADLINE, TypedRules, parse_punts, parse_rules, with_typed_rules

DAYS = [date(2024, 10, 22) + timedelta(days=number) for number in range(174)]
NBA = NbaData(datetime(2025, 1, 15, 16, tzinfo=UTC), PlayerIndex([]), {}, DAYS)
PAIRED = (Matchup((Side("a"), Side("b"))),)
HOSTED = League(
    "Hosted",
    parse_rules("sleeper", "G F C BNx5", lock_in=True),
    (FantasyTeam("a", "A", ()), FantasyTeam("b", "B", ())),
    tuple(replace(period, matchups=PAIRED) for period in usual_periods(DAYS, NBA.today, 6)),
    NBA.now,
    read=frozenset(Fact),
)


def laid(**typed):
    return with_typed_rules(HOSTED, TypedRules(**typed), NBA)


@pytest.mark.parametrize(
    ("text", "slots", "bench", "reserve", "taxi"),
    [
        ("C Flx BNx10 IL+", ("C", "UTIL"), 10, (ANY_INJURY,), 0),
        ("c flexx2 BNx0 ILx2 IL+ taxi×2", ("C", "UTIL", "UTIL"), 0, (OUT_ONLY, OUT_ONLY, ANY_INJURY), 2),
        ("Flx2, 12 x BN, IRx0", ("UTIL", "UTIL"), 12, (), 0),
        ("2 G, Util x 2, 4 BN", ("G", "G", "UTIL", "UTIL"), 4, (OUT_ONLY,), 0),
        ("G/F", ("G/F",), 3, (OUT_ONLY,), 0),
    ],
)
def test_slots_are_read_as_typed(text, slots, bench, reserve, taxi):
    rules = parse_rules("yahoo", text)
    assert (rules.slots, rules.bench, rules.reserve, rules.taxi) == (slots, bench, reserve, taxi)


def test_categories_and_punts_are_read_as_sites_spell_them():
    categories = parse_rules("pts 3ptm FT% A/T").categories
    assert [one.name for one in categories] == ["PTS", "3PM", "FT%", "A/TO"]
    assert parse_punts("ft, a/t 3pt ft%", categories) == ["FT%", "A/TO", "3PM"]
    assert parse_punts("ft", parse_rules("pts ftm").categories) == ["FTM"]
    for text, among, cause in [
        ("blk", categories, "“blk” is not one"),
        ("pts 3pm ft a/t", categories, "every category"),
        ("ft", (), "category leagues"),
    ]:
        with pytest.raises(InputError, match=cause):
            parse_punts(text, among)


def test_a_later_command_keeps_what_it_leaves_out_until_a_reset():
    first = replace(TypedRules.from_text("yahoo", "C BNx0"), format=Format.GAME_PICK, teams=10)
    second = first.merged(TypedRules.from_text("9cat"))
    rules = second.over(HOSTED.rules)
    assert (rules.slots, rules.bench, rules.scoring, rules.format) == (("C",), 0, None, Format.MOST_CATEGORIES)
    assert second.teams == 10
    assert second.merged(TypedRules(reset=(Fact.SLOTS,))).over(HOSTED.rules).slots == HOSTED.rules.slots
    assert with_typed_rules(HOSTED, second.merged(TypedRules(reset=tuple(FIELDS))), NBA) == HOSTED
    assert first.merged(TypedRules(lock_in=False)).over(HOSTED.rules).format == Format.POINTS
    with pytest.raises(InputError, match="category leagues only"):
        TypedRules(format=Format.EACH_CATEGORY).require_fitting(HOSTED.rules)


def test_every_typed_field_is_stored_and_reaches_the_league():
    typed = replace(
        TypedRules.from_text("pts=1 dd=2", "C UTIL BNx2 IL+ TAXI"),
        **{"format": Format.GAME_PICK, "lock": Lock.FIRST_GAME_WEEKLY, "adds_per_week": 4, "adds_per_season": 0},
        **{"games_per_slot": parse_limits("82 util 100", ""), "position_limits": parse_limits("c:4", "")},
        **{"budget": 100, "waiver_days": 0, "clear_hour": 11, "clear_days": (2,), "add_counts_today": False},
        **{"last_day": date(2025, 4, 6), "playoff_teams": 4, "playoff_weeks": 3, "trade_deadline": NO_DEADLINE},
        **{"keeping": Keeping.DYNASTY, "draft": DraftKind.AUCTION, "teams": 12},
    )
    stored = TypeAdapter(TypedRules)
    assert stored.validate_json(stored.dump_json(typed)) == typed
    named = {name for names in FIELDS.values() for name in names}
    assert {one.name for one in fields(typed)} - named == {"teams", "reset"}
    league = with_typed_rules(HOSTED, typed, NBA)
    assert league.typed == set(FIELDS) and league.draft.kind == DraftKind.AUCTION and not league.unseen_teams
    assert league.rules.limits == Limits(4, None, None, {"C": 82, "UTIL": 100}, {"C": 4})
    assert league.rules.waivers == Waivers(100, 0, 0, 11, (2,), add_counts_today=False)
    assert [(str(one.first_day), str(one.last_day), one.playoff_round) for one in league.periods[-3:]] == [
        ("2025-03-10", "2025-03-16", 0),
        ("2025-03-17", "2025-03-23", 1),
        ("2025-03-24", "2025-04-06", 2),
    ]
    assert league.period == HOSTED.period


def test_roto_has_no_matchups_and_last_seasons_days_lapse():
    assert not any(period.matchups or period.playoff_round for period in laid(format=Format.ROTO).periods)
    assert laid(last_day=date(2024, 3, 31), trade_deadline=date(2024, 3, 1)) == HOSTED


@settings(max_examples=60)
@given(st.none() | st.dates(date(2024, 10, 1), date(2025, 4, 30)), st.integers(0, 16), st.none() | st.integers(1, 8))
def test_any_typed_calendar_has_no_gaps(last_day, teams, weeks):
    periods = laid(last_day=last_day, playoff_teams=teams, playoff_weeks=weeks).periods
    assert periods[0].first_day == DAYS[0] and all(one.first_day <= one.last_day for one in periods)
    assert all(
        (b.first_day - a.last_day).days == 1 and b.playoff_round >= a.playoff_round for a, b in pairwise(periods)
    )


def test_days_hours_and_keepers_are_read():
    for text in ("Mar 30", "30th March", "3/30", "2025-03-30", "march 30, 2025", "3/30/25"):
        assert parse_day(text, NBA.today) == parse_day(text, date(2024, 8, 1)) == date(2025, 3, 30)
    assert parse_day("Dec 1", NBA.today) == date(2024, 12, 1)
    assert [parse_clearing(text) for text in ("12am", "Sat, Weds at 1:00 PM ET")] == [(0, ()), (13, (2, 5))]
    assert [parse_keeping(text) for text in ("3", "Dynasty")] == [(Keeping.KEEPER, 3), (Keeping.DYNASTY, 0)]
    for text in ("July 4", "2024-03-30", "Feb 30"):
        with pytest.raises(InputError, match="October 2024 to April 2025"):
            parse_day(text, NBA.today)


@settings(max_examples=100)
@given(
    st.lists(st.sampled_from(["C", "mar", "wed", "pm", "3", "30", "=", ":", "/", " "]) | st.text(max_size=2)).map(
        "".join
    )
)
def test_any_text_is_read_or_refused(text):
    for parse in (
        parse_clearing,
        parse_keeping,
        lambda one: parse_day(one, NBA.today),
        lambda one: parse_limits(one, ""),
    ):
        try:
            assert parse(text) is not None
        except InputError as error:
            assert len(str(error)) < 400


def test_typed_rules_are_read():
    rules = parse_rules("PTS=1; reb = 1,2; TO=−1 fgmi=-0.5 dd=2 pts40=3 tf=-1", "pg, 2xUTIL G/F bn*4 IL")
    assert rules.scoring.weights == {"pts": 1, "reb": 1.2, "tov": -1, "fgm": 0.5, "fga": -0.5}
    assert rules.scoring.bonuses == (Bonus("doubles", 2, 2), Bonus("pts", 40, 3))
    assert (rules.unprojected, rules.slots, rules.bench) == (("technical fouls",), ("PG", "UTIL", "UTIL", "G/F"), 4)
    assert [category.name for category in parse_rules("9-Cat").categories if category.fewer_wins] == ["TO"]


@pytest.mark.parametrize(
    ("scoring", "slots"), [("pts=1 pts=2", None), ("pts=lots", None), ("cbs", None), ("yahoo", "QB")]
)
def test_rules_that_cannot_be_read_are_refused(scoring, slots):
    with pytest.raises(InputError):
        parse_rules(scoring, slots)
