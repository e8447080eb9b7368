from engine.sources.pages import read_roster


def test_a_roster_is_read_however_it_is_written(forecast):
    a, b, c, d, e = (player.name for player in forecast.snapshot.people[:5])
    text = f'Player\n\n 1) {a.upper()}\r\n- {b}, {c}\n"{d}"\nUTIL\t{e} Bos - PG,SG\n{a}\nNobody Atall\n'
    roster = read_roster(forecast.players, text)
    assert [spot.name for spot in roster] == [a, b, c, d, e, "Nobody Atall"]
    assert (roster[4].positions, roster[5].athlete_id) == ({"PG", "SG"}, None)
