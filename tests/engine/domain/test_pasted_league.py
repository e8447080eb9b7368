from datetime import date, datetime, timedelta

import pytest
from pydantic import TypeAdapter

from engine.core.clock import NEW_YORK
from engine.core.errors import InputError
from engine.domain.league import Rostered
from engine.domain.nba import NbaData
from engine.domain.pasted_league import PastedLeague
from engine.domain.typed_rules import parse_rules
from engine.sources.pages import read_page
from tests.pasted_pages import ESPN_MOVES, INDEX, OTHERS, YAHOO_MOVES, league_page, other_roster, roster_page

NOW, DAY = datetime(2025, 3, 5, 15, tzinfo=NEW_YORK), timedelta(days=1)
OURS = "Reid It and Weep"


def seen(pasted, now=NOW):
    days = [date(2025, 1, 1) + DAY * number for number in range(100)]
    return pasted.league(NbaData(now, INDEX, {}, days), parse_rules("yahoo", None))


def paste(pasted, text, now=NOW, key=None):
    return pasted.with_page(read_page(INDEX, text, [team.name for team in pasted.teams]), now, key)[0]


def spots(*names):
    return [Rostered.of(INDEX.find(name)) for name in names]


def rosters(pasted):
    return {team.name: [spot.name for spot in team.roster] for team in pasted.teams}


def two_teams(at=NOW - 3 * DAY):
    pasted, _ = PastedLeague().with_roster("1", OURS, spots("Naz Reid", "Jokic"), at)
    return pasted.with_roster("2", "Team 2", spots("Boris Ashby", "Kevin Love"), at)[0]


def test_a_shared_player_and_a_shared_name_are_settled():
    pasted, notices = two_teams().with_roster("3", "team 2", spots("Jokic", "Towns", "OG"), NOW)
    assert list(rosters(pasted)) == [OURS, "Team 2", "team 2 (2)"] and rosters(pasted)[OURS] == ["Naz Reid"]
    assert "Another team is called" in notices[0] and f"Nikola Jokić moved to team 2 (2) from {OURS}" in notices[1]


def test_a_members_paste_and_the_leagues_page_are_one_team():
    page = league_page("espn", ["Ants", "Bees", "Cats"])
    pasted = paste(paste(PastedLeague(), page), roster_page("yahoo", other_roster(1)), key="7")
    assert [team.key for team in paste(pasted, page).teams] == [team.key for team in pasted.teams]
    assert len(pasted.teams) == 3 and pasted.team("7").name == "Bees"


@pytest.mark.parametrize("text", [YAHOO_MOVES, ESPN_MOVES])
def test_transactions_apply_once_and_count_against_limits(text):
    recorded, _ = two_teams().with_move("1", INDEX.find("Abel Ashby"), None, None, None, NOW)
    pasted = paste(recorded, text)
    assert rosters(pasted) == {OURS: ["Abel Ashby", "Boris Ashby"], "Team 2": ["Kevin Love", "Nikola Jokić"]}
    assert paste(pasted, text, NOW + DAY) == pasted
    league = seen(pasted)
    assert (league.team("1").adds_this_period, league.team("1").budget_spent) == (1, 7)
    assert league.on_waivers == {INDEX.find("Naz Reid").athlete_id: date(2025, 3, 6)}
    assert seen(pasted, NOW + 7 * DAY).team("1").adds_this_period == 0
    adapter = TypeAdapter(PastedLeague)
    assert adapter.validate_json(adapter.dump_json(pasted)) == pasted


def test_an_old_move_does_not_undo_a_newer_roster():
    assert rosters(paste(two_teams(NOW), YAHOO_MOVES)) == rosters(two_teams())


def test_a_move_is_checked_and_recorded():
    reid, towns = INDEX.find("Naz Reid"), INDEX.find("Towns")
    pasted, _ = two_teams().with_move("1", towns, None, reid, None, NOW)
    assert [spot.slot for spot in pasted.team("1").roster] == ["IR", None, None]
    with pytest.raises(InputError, match="Naz Reid is not on Team 2"):
        pasted.with_move("2", None, reid, None, None, NOW)


def test_a_growing_draft_adds_only_its_new_picks_and_later_moves_apply():
    lines = [f"{at + 1}.\t{OTHERS[at + 1]}\t{team}" for at, team in enumerate(["Team 2", OURS, OURS, "Team 2"])]
    early, whole = "\n".join(["Round 1", *lines[:3]]), "\n".join(["Round 1", *lines])
    pasted = paste(paste(PastedLeague(), early), whole)
    assert rosters(pasted) == {"Team 2": [OTHERS[1], OTHERS[4]], OURS: OTHERS[2:4]}
    assert paste(pasted, whole) == pasted and len(seen(pasted).draft.order) == 2
    assert all(spot.positions for spot in seen(pasted).teams[0].roster)
    moved = paste(pasted, YAHOO_MOVES)
    assert "Abel Ashby" in rosters(moved)[OURS] and rosters(paste(moved, whole)) == rosters(moved)


def test_a_score_expires_with_its_period():
    pasted = paste(two_teams(), f"Team 2\n101.5\n{OURS}\n88")
    assert [(side.team_key, side.points) for side in seen(pasted).period.matchups[0].sides] == [("2", 101.5), ("1", 88)]
    later = seen(pasted, NOW + 7 * DAY)
    assert seen(pasted).scored_at == NOW and not later.scored_at and not later.period.matchups


def test_free_agents_come_off_rosters_until_they_are_taken():
    love = INDEX.find("Kevin Love").athlete_id
    pasted = paste(two_teams(), "Kevin Love\nBOS - C\nFA\nGus Hale\nBOS - C\nFA")
    assert rosters(pasted)["Team 2"] == ["Boris Ashby"] and love in seen(pasted).known_free
    league = seen(pasted.with_taken(love, NOW)[0])
    assert love in league.taken - league.known_free
