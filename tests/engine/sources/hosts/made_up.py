"""An NBA of forty made-up players, and hosts that ask the loopback server."""

from datetime import date, timedelta
from functools import partial
from itertools import product

from engine.domain.names import PlayerIndex
from engine.domain.nba import NbaData
from engine.domain.players import Player
from engine.sources.http import HttpClient
from tests.conftest import NOW

_NAMES = product(
    ("Abel", "Boris", "Cyrus", "Dmitri", "Egon"), ["Ash", "Birch", "Cedar", "Elm", "Fir", "Larch", "Oak", "Yew"]
)
PLAYERS = [Player(number, " ".join(name), 1, "C", 2025, current=True) for number, name in enumerate(_NAMES, 1)]
NBA = NbaData(NOW, PlayerIndex(PLAYERS), {}, [date(2024, 10, 22) + timedelta(days=day) for day in range(174)])


def connected(host, loopback, data_dir):
    return host(loopback.url, partial(HttpClient, timeout=5, attempts=1), data_dir)
