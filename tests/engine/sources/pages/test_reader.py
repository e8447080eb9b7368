import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.domain.pasted_league import PastedLeague
from engine.domain.pasted_page import PageKind
from engine.sources.pages import MAX_BYTES, read_page, read_roster
from tests.engine.domain.test_pasted_league import NOW
from tests.pasted_pages import (
    ESPN_MOVES,
    INDEX,
    LAYOUTS,
    MENUS,
    OTHERS,
    ROSTER,
    SIDEBAR,
    YAHOO_MOVES,
    league_page,
    other_roster,
    roster_page,
)

EXPECTED = [(slot, name, set(positions.split(","))) for slot, name, _, positions in ROSTER]
NAMES = ["Reid It and Weep", "Team 2", "LeBron James Gang", "🏀🏀"]


def read(text):
    return [(spot.slot, spot.name, spot.positions) for spot in read_roster(INDEX, text)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_roster_page_gives_its_players_and_nothing_else(layout):
    assert read(roster_page(layout)) == EXPECTED
    assert read(MENUS + roster_page(layout) + "IR\nEmpty\n--" + SIDEBAR) == EXPECTED
    assert read(SIDEBAR + MENUS + roster_page(layout)) == EXPECTED


def test_headings_give_the_bench_and_ir():
    text = roster_page("cbs", ROSTER[:5]) + "Reserves\n" + roster_page("cbs", [("C", *row[1:]) for row in ROSTER[5:7]])
    assert read(text + "Injured\n" + roster_page("cbs", [("F", *ROSTER[7][1:])])) == EXPECTED


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_fantrax_file_gives_slots_by_its_status_column(separator):
    rows = [("ID", "Pos", "Player", "Team", "Eligible", "Status", "Age")]
    for slot, name, team, positions in ROSTER:
        status = {"BN": "Res", "IR": "IR"}.get(slot, "Act")
        rows.append(("*1*", slot if status == "Act" else "Flx", name, team, f"{positions},Flx", status, "25"))
    assert read("\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows)) == EXPECTED
    assert read("\n".join(separator.join(f'"{cell}"' for cell in row[::-1]) for row in rows)) == EXPECTED


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_stranger_or_a_typo_in_a_page_is_reported(layout):
    roster = [("PG", "Zed Newcomer", "SA", "PG"), *ROSTER, ("BN", "Kevin Lvoe", "BOS", "C")]
    spots = read_roster(INDEX, roster_page(layout, roster))
    assert [spot.athlete_id is None for spot in spots] == [False] * 8 + [True] * 2


def test_a_typed_list_forgives_and_reports():
    spots = read_roster(INDEX, "OG\nNikola Jokci, towns\nT. McConnell INJ\nIND - PG\nwho knows\nIR: Naz Reid")
    assert [spot.name for spot in spots] == [
        *("OG Anunoby", "Nikola Jokić", "Karl-Anthony Towns", "T.J. McConnell", "Naz Reid", "who knows")
    ]
    assert spots[4].slot == "IR"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_leagues_rosters_are_told_apart(layout):
    page = read_page(INDEX, league_page(layout, NAMES) + SIDEBAR)
    assert page.kind == PageKind.ROSTERS
    assert [(team.name, team.record) for team in page.teams] == [(name, (5, 3, 1)) for name in NAMES]
    assert [spot.name for team in page.teams for spot in team.roster] == OTHERS[:52]


def test_a_leagues_rosters_may_be_bare_names():
    text = "\n\n".join("\n".join([name, *OTHERS[13 * at : 13 * at + 13]]) for at, name in enumerate(NAMES))
    assert [(team.name, len(team.roster)) for team in read_page(INDEX, text).teams] == [(name, 13) for name in NAMES]


@pytest.mark.parametrize(
    "line",
    [
        "{pick}.\t{name}\t{team}",
        "{pick}.\t{name} (BOS - PG,SG)\t{team}",
        "{overall}\n{name} Bos, PG\n{team}",
        "{name} / Bos PG\nR{round}, P{pick} - {team}",
    ],
)
def test_draft_results(line):
    order, text = NAMES + NAMES[::-1][:3], MENUS
    for at, team in enumerate(order):
        text += f"Round {at // 4 + 1}\n" if at % 4 == 0 else ""
        text += line.format(pick=at % 4 + 1, overall=at + 1, round=at // 4 + 1, name=OTHERS[at], team=team) + "\n"
    picks = read_page(INDEX, text).picks
    assert [(pick.number, pick.team_key, pick.name) for pick in picks] == [
        *zip(range(1, 8), order, OTHERS, strict=False)
    ]


@pytest.mark.parametrize("text", [YAHOO_MOVES, ESPN_MOVES])
def test_transactions(text):
    claim, trade = read_page(INDEX, MENUS + text).transactions
    assert (claim.when[:4], claim.bid, trade.when[:4]) == ((3, 4, 3, 12), 7, (3, 3, 13, 5))
    assert [(move.name, move.from_team, move.to_team) for move in claim.moves + trade.moves] == [
        ("Abel Ashby", None, NAMES[0]),
        ("Naz Reid", NAMES[0], None),
        ("Nikola Jokić", NAMES[0], NAMES[1]),
        ("Boris Ashby", NAMES[1], NAMES[0]),
    ]


def test_free_agents_leave_out_those_on_a_team():
    owners = ["FA", "W (Mar 6)", "Team 2", "WA (Thu)", "FA"]
    text = "\n".join(
        f"{name}Player Note\nBOS - C\n{owner}\t55\t12%" for name, owner in zip(OTHERS, owners, strict=False)
    )
    assert [spot.name for spot in read_page(INDEX, MENUS + text).free_agents] == [*OTHERS[:2], *OTHERS[3:5]]


def test_a_category_matchup():
    text = "Team\tFGM/A*\tFG%\t3PTM\tPTS\tREB\tST\tTO\tScore\nTeam 2\t90/200\t.450\t20\t250\t80\t9\t30\t3\n"
    text += "Reid It and Weep\t80/160\t.500\t15\t210\t85\t9\t25\t2\n"
    one, other = read_page(INDEX, MENUS + text).teams
    assert (one.name, one.points, other.points) == ("Team 2", 2, 3)
    assert one.totals == {"FGM": 90, "FGA": 200, "3PM": 20, "PTS": 250, "REB": 80, "STL": 9, "TO": 30}


@pytest.mark.parametrize("known", [(), NAMES])
@pytest.mark.parametrize("top", ["Team 2\n1,012.5\nReid It and Weep\n988", "Team 2\n1012.5\nvs\n988\nReid It and Weep"])
def test_a_points_matchup(top, known):
    pairs = zip(other_roster(0), other_roster(1), strict=True)
    lineups = "\n".join(f"{one[1]} BOS - PG\t31.5\t{one[0]}\t{other[1]} BOS - C\t12.0" for one, other in pairs)
    for below in ("", lineups, roster_page("espn", other_roster(0)) + roster_page("espn", other_roster(1))):
        page = read_page(INDEX, f"{MENUS}{top}\n{below}", known)
        assert [(team.name, team.points) for team in page.teams] == [("Team 2", 1012.5), (NAMES[0], 988)]
    assert read_page(INDEX, f"{MENUS}{top}\n{roster_page('yahoo')}", known).kind == PageKind.ROSTER


def test_a_page_past_the_limits_or_of_another_kind_is_refused():
    with pytest.raises(InputError, match="may have 500,000"):
        read_page(INDEX, "x" * (MAX_BYTES + 1))
    with pytest.raises(InputError, match="page of transactions"):
        read_roster(INDEX, ESPN_MOVES)


_PIECES = re.split(r"[\n\t]", roster_page("espn") + roster_page("yahoo") + YAHOO_MOVES + ESPN_MOVES + MENUS)
_PIECES += [
    "Round 1",
    "1.",
    "R1, P2 - A",
    "FA",
    "vs",
    "12.5",
    "PTS\tREB\tAST\tFG%",
    "1\t2\t3\t-",
    "Feb 31, 1:00 pm",
    '"',
]


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(_PIECES) | st.text(max_size=3), st.sampled_from("\n\n\t ,")), max_size=40))
def test_any_page_is_read_or_refused_and_leaves_each_player_on_one_team(pieces):
    try:
        page = read_page(INDEX, "".join(text + gap for text, gap in pieces), NAMES)
    except InputError as error:
        assert len(str(error)) < 700
        return
    league, _ = PastedLeague().with_page(page, NOW)
    held = [spot.athlete_id for team in league.teams for spot in team.roster if spot.athlete_id]
    assert len(held) == len(set(held))


def test_a_nickname_among_copied_rows_is_kept():
    text = "Naz Reid\nMIN - C\nN. Jokic INJ\nDEN - C\nOG"
    assert [name for _, name, _ in read(text)] == ["Naz Reid", "Nikola Jokić", "OG Anunoby"]


def test_a_list_may_be_in_two_columns_or_a_code_block():
    assert [name for _, name, _ in read("```txt\nAshby\tAbel\nHale\tGus\n```")] == ["Abel Ashby", "Gus Hale"]


def test_a_note_under_a_row_does_not_end_a_roster_without_slots():
    rows = [f"{name}\n{team} - {positions}" for _, name, team, positions in ROSTER]
    rows.insert(6, "Has a sore knee")
    assert read(MENUS + "\n".join(rows) + SIDEBAR) == [(None, *spot[1:]) for spot in EXPECTED]


@pytest.mark.parametrize("game", ["Final L 99-101 @ MIA", "Final W 101-99 MIA", "End Qtr @ MIA"])
def test_a_game_is_not_taken_for_a_player(game):
    assert read(roster_page("yahoo").replace("7:00 pm vs POR\t91%", game)) == EXPECTED


@pytest.mark.parametrize("layout", ["espn", "yahoo", "sleeper"])
def test_a_page_may_have_one_player(layout):
    assert read("My Team\nStandings\n" + roster_page(layout, ROSTER[3:4]) + "MIN\nFG%") == EXPECTED[3:4]


def test_tables_that_share_a_player_are_one_roster():
    later = [*other_roster(0)[:7], ROSTER[7]]
    names = [name for _, name, _ in read(roster_page("espn") + roster_page("espn", later))]
    assert names == [row[1] for row in ROSTER + later[:7]]


@pytest.mark.parametrize("name", ["Zzyzx", "naz ried", "???", "Nikola JokiÄ‡", "Zed Newcomer"])
@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("Pos,Player,Team,Eligible,Status", "C,{},(N/A),C,Act"),
        ("Name,Pos,Notes", "{},C,note {}"),
        ("No;Player;Team", "1;{};"),
    ],
)
def test_a_files_row_that_cannot_be_read_is_reported(heading, line, name):
    names = [*OTHERS[:3], name, OTHERS[3]]
    lines = [line.format(one, letter) for one, letter in zip([*names, "Totals"], "uvwxyz", strict=False)]
    spots = read_roster(INDEX, "\r\n".join([heading, *lines]))
    assert [spot.name for spot in spots] == [*OTHERS[:4], name] and spots[-1].athlete_id is None


def test_a_last_first_line_is_one_name_even_when_misspelt_or_unknown():
    spots = read_roster(INDEX, "Reid, Naz\nJackson Jr., Jaren\nJokci, Nikola\nNewcomer, Kevin\nTowns, Karl-Anthony")
    assert [spot.name for spot in spots] == [
        *("Naz Reid", "Jaren Jackson Jr.", "Nikola Jokić", "Karl-Anthony Towns", "Newcomer, Kevin")
    ]


@pytest.mark.parametrize("copied", [1, 2])
def test_typed_names_outnumbering_copied_rows_are_kept(copied):
    rows = "".join(f"BN\n{name}\nBOS - PG\n" for name in OTHERS[:copied])
    assert [spot[:2] for spot in read(rows + "OG\nJokic\ntowns")[copied:]] == [(None, ROSTER[n][1]) for n in (1, 3, 5)]
