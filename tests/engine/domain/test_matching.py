from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.names import PlayerIndex
from engine.domain.players import Player


def test_matching_takes_short_names_but_not_brothers_or_namesakes():
    ours = ["Nic Claxton", "Jalen Williams", "Gary Payton II", "Bub Carrington"]
    index = PlayerIndex(Player(number, name, 1, "G", 2025, True) for number, name in enumerate(ours))
    theirs = [
        ExternalPlayer(name, 1)
        for name in ("Nicolas Claxton", "Jaylin Williams", "Gary Payton II", "Carlton Carrington")
    ]
    matches = match_players(index, [*theirs, ExternalPlayer("Gary Payton")])
    assert [player and player.name for player in matches] == [ours[0], None, ours[2], ours[3], None]
