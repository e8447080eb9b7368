from dataclasses import replace

import pytest

from bot.extensions.draft.board import Board
from bot.extensions.draft.entering import split_amount, typed_pick, with_page
from bot.extensions.draft.room import open_room
from engine.core.spreadsheets import csv_bytes
from engine.domain.draft import Pick
from engine.domain.league import pasted_league
from engine.domain.typed_rules import parse_rules


@pytest.fixture
def room_of(forecast):
    league = pasted_league(forecast.nba, parse_rules("yahoo"), [])
    return lambda board: open_room(league, None, board, forecast.nba)


@pytest.mark.parametrize(
    ("typed", "split"),
    [
        ("Jokic $70", ("Jokic", 70)),
        ("Sengun r5", ("Sengun", 5)),
        ("Myles Turner round 12", ("Myles Turner", 12)),
        ("Myles Turner 3", ("Myles Turner", 3)),
        ("Gary Payton II", ("Gary Payton II", None)),
    ],
)
def test_an_amount_follows_its_name(typed, split):
    assert split_amount(typed) == split


def test_his_own_pick_puts_the_count_right_and_missed_picks_are_filled_later(room_of, forecast):
    first, second, third = forecast.snapshot.people[:3]
    board = Board(slot=4, teams=4)
    board = board.with_picks([typed_pick(room_of(board), first, None, mine=True)])
    assert room_of(board).untold == [1, 2, 3] and room_of(board).own_numbers[0] == 5
    board = board.with_picks([typed_pick(room_of(board), second, None, mine=False)])
    assert room_of(board).untold == [2, 3] and room_of(board).open_numbers[0] == 5

    top = Board(slot=1)
    room = room_of(top.with_picks([typed_pick(room_of(top), third, None, mine=False)]))
    assert room.open_numbers[0] == 1 and third.athlete_id in room.preferences.avoid


def test_a_paste_corrects_a_typo_and_can_be_undone(room_of):
    typed = Board(slot=2, teams=4).with_picks([Pick(1, "", "Wrong", 1), Pick(2, "", "Mine", 2)])
    pasted = with_page(typed, [Pick(1, "Ash", "Right", 3), Pick(2, "Birch", "Mine", 2)])
    assert [pick.name for pick in pasted.picks] == ["Right", "Mine"] and room_of(pasted).team().name == "Birch"
    assert pasted.undone() == typed


def test_the_middle_of_a_history_places_its_teams(room_of):
    room = room_of(with_page(Board(slot=4, teams=4), [Pick(5, "Dogwood", "A", 1), Pick(6, "Cedar", "B", 2)]))
    assert room.team().name == "Dogwood" and room.untold == [1, 2, 3, 4] and room.own_numbers[0] == 12


def test_an_auction_page_in_another_order_adds_only_what_is_new(room_of):
    sales = [Pick(1, "Ash", "A", 1, 50), Pick(2, "Birch", "B", 2, 40)]
    board = with_page(with_page(Board(), sales), [Pick(1, "Ash", "C", 3, 5), replace(sales[0], number=2)])
    assert [pick.name for pick in board.picks] == ["A", "B", "C"] and room_of(board).own_team is None
    assert [pick.price for pick in room_of(replace(board, team="Ash")).own_picks] == [50, 5]


def test_a_name_stays_text_in_a_spreadsheet_and_a_number_a_number():
    assert csv_bytes([["=1+1", -1.5]]) == b"'=1+1,-1.5\r\n"
