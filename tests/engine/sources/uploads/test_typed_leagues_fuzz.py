"""Whatever is typed as rules or pasted as a roster gives an answer or an InputError, in bounded work."""

import math

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.domain.league_rules import MOST_SLOTS
from engine.domain.names import PlayerIndex
from engine.domain.pasted_league import MOST_PLAYERS
from engine.domain.players import Player
from engine.domain.typed_rules import parse_rules
from engine.sources.pages import MAX_BYTES, read_roster
from engine.sources.pages.typed_list import MOST_SEARCHES

NAMES = ["Ada Stone", "Ben Stone Jr.", "Çelik Öz", "D'Arcy O'Neal-Ray"]
INDEX = PlayerIndex(Player(number, name, 1, "G", 2025, True) for number, name in enumerate(NAMES, 1))


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=12).map("".join)


def words_of(*parts):
    word = st.tuples(*(st.sampled_from(part) for part in parts)).map("".join)
    return st.lists(word, min_size=1, max_size=4).map(" ".join)


SCORING = made_of("pts", "reb", "fg%", "9cat", "yahoo", "=", ":", " ", ",", "-", ".", "1", "40") | words_of(
    ["pts", "to", "dd", "pts40", "reb" + "9" * 30, "tf", "fg%"], ["", "=1", ": −1,5", "=.5", "=0", "=٣", "=1e9"]
)
SLOTS = (
    st.none()
    | made_of("PG", "UTIL", "BN", "x", "*", "/", " ", "3")
    | words_of(["", "2"], ["G", "SG/SF", "UT", "Flx", "BN", "IL", "IL+", "taxi"], ["", "x0", "x10", "*3"])
)


@settings(max_examples=200)
@given(SCORING, SLOTS, st.booleans())
@example("pts" + "9" * 300 + "=1", None, False)
@example("yahoo", "C" + " BNx9" * 30, False)
def test_any_typed_rules_are_playable_or_refused(scoring, slots, lock_in):
    try:
        rules = parse_rules(scoring, slots, lock_in=lock_in)
    except InputError as error:
        assert len(str(error)) < 700
        return
    assert 1 <= len(rules.slots) <= MOST_SLOTS and max(rules.bench, rules.taxi, len(rules.reserve) / 2) <= MOST_SLOTS
    if rules.scoring:
        assert all(map(math.isfinite, rules.scoring.weights.values()))
        assert not rules.categories and len(repr(rules.scoring.bonuses)) < 300
    else:
        assert len(rules.categories) >= 2 and not rules.one_game_a_week


def test_rules_past_their_length_are_refused():
    with pytest.raises(InputError, match="at most 400 characters"):
        parse_rules("pts" + " " * 100_000 + "reb")


@settings(max_examples=200)
@given(made_of(*NAMES, "stone", "\n", "\r\n", "\t", ",", ";", " ", '"', "Jr.", "PG", "BOS", "1.", "#1", "#", "(", "\0"))
def test_any_paste_is_a_roster_or_refused(text):
    try:
        roster = read_roster(INDEX, text)
    except InputError as error:
        assert len(str(error)) < 700
        return
    matched = [spot.athlete_id for spot in roster if spot.athlete_id]
    assert matched and len(set(matched)) == len(matched) and set(matched) <= set(INDEX.by_id)
    assert len(roster) <= 2 * MOST_PLAYERS


def test_a_file_full_of_names_is_refused_after_a_bounded_search(monkeypatch):
    searched, find = [], INDEX.find
    monkeypatch.setattr(INDEX, "find", lambda typed: searched.append(typed) or find(typed))
    with pytest.raises(InputError, match="over 1,000 names"):
        read_roster(INDEX, "zyxw," * (MAX_BYTES // 5))
    assert len(searched) <= MOST_SEARCHES
