import pytest

from engine.domain.names import PlayerIndex
from engine.domain.players import Player
from engine.domain.spelling import fold
from engine.models.records import RECORDS
from engine.sources.pages import read_roster
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared


@pytest.fixture(scope="module")
def everyone(real_history):
    return PlayerIndex(Player(*row) for row in RECORDS["people"](real_history).itertuples(index=False))


@pytest.mark.parametrize(
    ("file", "players", "on_ir", "last", "positions"),
    [
        ("espn_page.txt", 8, 1, "Kyrie Irving", "PG SG"),
        ("espn_page_long.txt", 9, 1, "Tyler Kolek", "PG SG"),
        ("espn_table.txt", 8, 1, "Kyrie Irving", "PG SG"),
        ("yahoo_page.txt", 14, 1, "Anthony Davis", "PF C"),
        ("yahoo_glued_a.txt", 8, 1, "Paul George", "SG SF PF"),
        ("fantrax.csv", 6, 0, "Alex Sarr", "PF C"),
        ("last_first.txt", 6, 0, "Scottie Barnes", "SF"),
    ],
)
def test_each_sample_gives_its_players_and_nothing_else(everyone, file, players, on_ir, last, positions):
    text = (SHARED / "cases" / f"paste_{file}").read_text(encoding="utf-8")
    spots = read_roster(everyone, text)
    assert len(spots) == players and all(spot.athlete_id and fold(spot.name).split()[1] in fold(text) for spot in spots)
    assert sum(spot.slot == "IR" for spot in spots) == on_ir
    assert (spots[-1].name, spots[-1].positions) == (last, set(positions.split()))
    assert read_roster(everyone, text.replace("\n", "\r\n")) == spots
