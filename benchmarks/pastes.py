"""How long a paste of 2,000 lines takes to read: python -m benchmarks.pastes DATA_DIR"""

import sys
from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks.timing import p95, row, table, timed
from engine.domain.players import Player
from engine.domain.teams import team_code
from engine.sources.pages import read_page
from engine.store.matching import stored_players
from engine.store.seasons import SeasonStore
from engine.store.tables import BOX, GAMES, PLAYERS

LINES, RUNS = 2000, 20
SLOTS = ("PG", "SG", "G", "SF", "PF", "F", "C", "C", "UTIL", "UTIL", "BN", "BN", "IR")
LAYOUTS = {
    "ESPN": "{slot}\n{name}{name}\n{name}\n{team}\nPG, SG\nMOVE\n@Bos\n7:00 PM\n",
    "Yahoo": "{slot}\t\n{name}\n{name}Player Note\n{team} - PG,SG\n7:00 pm vs POR\t91%\t.467\t18.5\t4.1\t6.0\n",
    "Sleeper": "{slot}\n{short}\nPG - {team}\nWed 7:00 PM\n31.5\n-\n",
}


def league_page(layout: str, players: list[Player]) -> str:
    text = ""
    for number, (slot, player) in enumerate(zip(cycle(SLOTS), players)):
        text += f"Team {number}\nSlot\tPlayer\n" if number % len(SLOTS) == 0 else ""
        short = f"{player.name[0]}. {player.name.partition(' ')[2]}"
        text += layout.format(slot=slot, name=player.name, short=short, team=team_code(player.team_id))
    return "\n".join(text.splitlines()[:LINES])


def main() -> None:
    store = SeasonStore(Path(sys.argv[1]))
    box = store.read_all(BOX).merge(store.read_all(GAMES)[["game_id", "season"]])
    index, _ = stored_players(box, store.read_all(PLAYERS).drop_duplicates("athlete_id", keep="last"))
    players = [player for player in index.by_id.values() if player.current and player.team_id][: 30 * len(SLOTS)]
    table(f"A league's rosters in {LINES:,} lines", "Layout", "Players read", "Unmatched", "p95 ms")
    for site, layout in LAYOUTS.items():
        read = partial(read_page, index, league_page(layout, players))
        page, seconds = read(), p95([timed(read) for _ in range(RUNS)])
        row(site, sum(len(team.roster) for team in page.teams), len(page.unmatched), f"{1000 * seconds:.0f}")


if __name__ == "__main__":
    main()
