from string import ascii_lowercase

import pandas as pd
import pytest

from engine.core.errors import AmbiguousNameError, InputError, UnknownPlayerError
from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.names import PlayerIndex, split_names
from engine.domain.players import Player
from engine.domain.teams import TEAMS, find_team, team_spelt
from engine.models.records import RECORDS
from engine.sources.pages import read_roster
from tests.shared import SHARED

NAMES = [
    *("Nikola Jokić", "Shai Gilgeous-Alexander", "Victor Wembanyama", "Stephen Curry", "Seth Curry", "Nikola Jovic"),
    *("Jaren Jackson Jr.", "De'Aaron Fox", "P.J. Washington", "Devin Booker", "Giannis Antetokounmpo"),
    *("Jalen Williams", "Jaylin Williams", "DeAndre Jordan", "Michael Porter Jr."),
]
INDEX = PlayerIndex(
    [Player(number, name, 1, "G", 2025, True) for number, name in enumerate(NAMES)]
    + [Player(90, "Trevor Booker", 1, "F", 2018, False)]
    + [Player(91, "Chris Johnson", 1, "F", 2016, False), Player(92, "Chris Johnson", 1, "C", 2015, False)]
)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("jokic", "Nikola Jokić"),
        ("  NIKOLA   JOKIĆ ", "Nikola Jokić"),
        ("jokci", "Nikola Jokić"),
        ("SGA", "Shai Gilgeous-Alexander"),
        ("gilgeous alexander", "Shai Gilgeous-Alexander"),
        ("Wemby", "Victor Wembanyama"),
        ("steph curry", "Stephen Curry"),
        ("jaren jackson", "Jaren Jackson Jr."),
        ("Devin Booker Jr", "Devin Booker"),
        ("deaaron fox", "De'Aaron Fox"),
        ("pj washington", "P.J. Washington"),
        ("giannis antetokoumpo", "Giannis Antetokounmpo"),
        ("booker", "Devin Booker"),
    ],
)
def test_names_are_forgiving(typed, name):
    assert INDEX.find(typed).name == name


@pytest.mark.parametrize("typed", ["curry", "nikola", "j williams", "Chris Johnson", "joxic"])
def test_an_ambiguous_name_offers_choices_that_each_find_one_player(typed):
    with pytest.raises(AmbiguousNameError) as raised:
        INDEX.find(typed)
    assert len({INDEX.find(choice) for choice in raised.value.choices}) == 2


@pytest.mark.parametrize("typed", ["Michael Jordan", "", "???", "zz", "x" * 500])
def test_a_stranger_is_not_taken_for_someone_else(typed):
    with pytest.raises(InputError) as raised:
        INDEX.find(typed)
    assert not isinstance(raised.value, AmbiguousNameError)


def test_suggestions_follow_the_typing():
    assert [player.name for player in INDEX.suggest("cur")] == ["Stephen Curry", "Seth Curry"]
    assert INDEX.suggest("sga")[0].name == "Shai Gilgeous-Alexander"


def test_every_team_is_found_by_code_and_name():
    for team in TEAMS.values():
        assert find_team(team.code.lower()) == find_team(team.nickname) == find_team(team.name) == team
    assert find_team("the cavs").code == find_team("Clevland").code == "CLE"
    with pytest.raises(InputError, match="Clippers or Los Angeles Lakers"):
        find_team("LA")


def man(number, name, team="DEN", position="G", last=2025, peak=15):
    return Player(number, name, find_team(team).team_id, position, last, last >= 2024, 2015, peak)


LEAGUE = PlayerIndex(
    man(number, *about)
    for number, about in enumerate(
        [
            ("Luka Dončić", "LAL", "G", 2025, 65),
            ("Stephen Curry", "GSW", "G", 2025, 53),
            ("Anthony Davis", "DAL", "F", 2025, 55),
            ("Jalen Williams", "OKC", "F", 2025, 41),
            ("Mark Williams", "CHA", "C", 2025, 35),
            ("Jaylin Williams", "OKC", "C"),
            *[(name,) for name in ("Seth Curry", "Dean Wade", "Duncan Robinson", "Bruce Brown", "Kai Jones")],
            *[(name,) for name in ("GG Jackson", "Nic Claxton", "Fred VanVleet", "Jaren Jackson Jr.", "Paul George")],
            *[(name,) for name in ("Glen Rice Jr.", "Shaquille Harrison", "Karl-Anthony Towns", "Bryce McGowens")],
            ("Matthew Dellavedova", "CLE"),
            ("Dwyane Wade", "MIA", "G", 2019, 35),
            ("Tim Duncan", "SAS", "C", 2016, 35),
            ("Luca Vildoza", "MIL", "G", 2022, 2),
            ("Glen Rice", "MIA", "F", 2015, 30),
            ("Jameer Nelson", "DEN", "G", 2018, 22),
        ]
    )
)


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        (
            "Jaren Jackson Jr.",
            "Jackson Jr., Jaren|Jackson, Jaren Jr.|Jackson, Jr., Jaren|Jaren Jackson, Jr.|jackson jr",
        ),
        ("Anthony Davis", "A. Davis|A.Davis|Davis, A.|Davis,Anthony|Tony Davis"),
        ("GG Jackson", "Gregory Jackson|G.G. Jackson II|Jackson, Gregory"),
        ("Nic Claxton", "Nicolas Claxton|Nick Claxton"),
        ("Stephen Curry", "Steven Curry|curry"),
        ("Luka Dončić", "Luca|Luka Doncic LAL PG|Luka Doncic (DAL)"),
        ("Fred VanVleet", "Fred Van Vleet|van vleet"),
        ("Karl-Anthony Towns", "Karl Towns|K. Towns"),
        ("Mark Williams", "williams cha|Williams Hornets"),
        ("Jaylin Williams", "J. Williams (OKC - C)"),
        ("Glen Rice Jr.", "Glen Rice"),
    ],
)
def test_every_way_of_writing_a_name_finds_the_man(name, ways):
    assert {LEAGUE.find(typed).name for typed in ways.split("|")} == {name}


def test_one_word_means_the_far_better_known_man_of_those_who_can_be_meant():
    typed = ("wade", "duncan", "Glen Rice")
    assert [LEAGUE.find(one, prefer_current=False).name for one in typed] == [
        "Dwyane Wade",
        "Tim Duncan",
        "Glen Rice Jr.",
    ]
    assert LEAGUE.find("wade").name == "Dean Wade"
    assert LEAGUE.find("williams", among=lambda player: player.position == "F").name == "Jalen Williams"


@pytest.mark.parametrize(
    "typed",
    ["S. Curry", "williams", "williams bos", "Bryce Brown", "Kam Jones", "Jameer Nelson Jr.", "Jaren Jackson Sr."],
)
def test_what_may_be_another_man_is_asked_about(typed):
    with pytest.raises(AmbiguousNameError):
        LEAGUE.find(typed)


@pytest.mark.parametrize("typed", ["michael jordan", "shaq", "Matthew Cleveland", "a " * 40])
def test_someone_unknown_is_told_when_the_data_starts(typed):
    with pytest.raises(UnknownPlayerError, match="starts in 2014-15"):
        LEAGUE.find(typed)


def test_every_label_finds_its_player():
    assert all(LEAGUE.find(LEAGUE.label(player)) == player for player in LEAGUE.by_id.values())


def test_a_menu_shows_teams_and_counts_those_left_off():
    with pytest.raises(AmbiguousNameError, match=r"Aa Smith \(BOS C\).*or one of 1 more") as raised:
        PlayerIndex(man(ord(letter), f"A{letter} Smith", "BOS", "C") for letter in ascii_lowercase).find("smith")
    assert len(raised.value.choices) == 25


@pytest.mark.parametrize("typed", ["Nikola Jovic", "luka"])
def test_one_nights_players_do_not_stand_in_for_a_man_who_is_not_listed(typed):
    slate = PlayerIndex([man(1, "Nikola Jokic"), man(2, "Luka Garza"), man(3, "Gregory Jackson")], complete=False)
    assert slate.find("GG Jackson").athlete_id == 3
    with pytest.raises(AmbiguousNameError):
        slate.find(typed)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Curry, Seth, George, Paul, towns", ["Curry, Seth", "George, Paul", "towns"]),
        ("Curry, Seth; Jackson Jr., Jaren", ["Curry, Seth", "Jackson Jr., Jaren"]),
        ("curry, towns, Jaren Jackson, Jr.", ["curry", "towns", "Jaren Jackson, Jr."]),
        ("Seth Curry, Paul George\nwade", ["Seth Curry", "Paul George", "wade"]),
    ],
)
def test_a_list_is_split_between_players_and_not_within_a_name(text, names):
    assert LEAGUE.rejoin(split_names(text)) == names


@pytest.mark.parametrize(
    ("listed", "name"),
    [
        (ExternalPlayer("Claxton, Nicolas", 7), "Nic Claxton"),
        (ExternalPlayer("Claxton, Nicolas", 2), None),
        (ExternalPlayer("Claxton, Nicolas", 17, season=2021), "Nic Claxton"),
        (ExternalPlayer("Nic Claxten", 7), None),
        (ExternalPlayer("J. Williams", 25), None),
        (ExternalPlayer("J. Williams", 25, position="C"), "Jaylin Williams"),
        (ExternalPlayer("Glen Rice", 14), "Glen Rice Jr."),
        (ExternalPlayer("Rice, Glen", 14, season=2015), "Glen Rice"),
        (ExternalPlayer("Jameer Nelson Jr."), None),
        (ExternalPlayer("Jameer Nelson", 7), None),
        (ExternalPlayer("Nelson, Jameer", 7, season=2017), "Jameer Nelson"),
    ],
)
def test_a_sites_player_is_matched_by_name_team_position_and_season(listed, name):
    (match,) = match_players(LEAGUE, [listed], past_teams={(LEAGUE.find("claxton").athlete_id, 2021, 17)})
    assert (match and match.name) == name


def test_a_paste_takes_last_first_and_does_not_take_a_son_for_his_father():
    roster = read_roster(LEAGUE, "George, Paul\nClaxton, Nicolas\nGlen Rice Jr. MIA SF\nJameer Nelson Jr.")
    assert [spot.name for spot in roster if spot.athlete_id] == ["Paul George", "Nic Claxton", "Glen Rice Jr."]
    assert roster[-1].name.startswith("Jameer Nelson Jr.")


def test_a_stray_word_in_a_paste_is_not_taken_for_a_player():
    roster = read_roster(LEAGUE, "Kay ✅\nLuck 👨‍💻 ✅\n% Tow\nCarry\nclaxton\nKAT\nDelavedova\nSeth Cury")
    held = ["Nic Claxton", "Karl-Anthony Towns", "Matthew Dellavedova", "Seth Curry"]
    assert [spot.name for spot in roster if spot.athlete_id is not None] == held
    assert "Carry (Stephen Curry?)" in [spot.name for spot in roster]


def test_a_short_word_near_a_little_known_players_name_is_asked_about():
    with pytest.raises(AmbiguousNameError, match="Paul George"):
        LEAGUE.find("Saul")


def test_the_official_injury_reports_names_are_matched_and_none_wrongly(real_history):
    everyone = PlayerIndex(Player(*row) for row in RECORDS["people"](real_history).itertuples(index=False))
    report = SHARED / "releases/nba_stats_injury_report/injury_report_2025.parquet"
    rows = pd.read_parquet(report, columns=["report_player_name", "team", "person_id"]).dropna().drop_duplicates()
    truth = pd.read_csv(SHARED / "tables/nba_id_to_athlete_id.csv").set_index("nba_id").athlete_id
    listed = [ExternalPlayer(name, team_spelt(team).team_id, season=2025) for name, team, _ in rows.to_numpy()]
    expected = [everyone.by_id.get(truth.get(int(person))) for person in rows.person_id]
    assert len(listed) > 500
    assert match_players(everyone, listed) == expected
