import pytest

from engine.core.errors import AmbiguousNameError, InputError
from engine.domain.names import PlayerIndex
from engine.domain.players import Player
from engine.domain.teams import TEAMS, find_team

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
