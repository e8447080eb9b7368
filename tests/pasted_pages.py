"""Made-up pages, laid out as each site's are when copied."""

from itertools import product

from engine.domain.names import PlayerIndex
from engine.domain.players import Player

# Slot, name, NBA team and positions.
ROSTER = [
    ("PG", "T.J. McConnell", "IND", "PG"),
    ("SG", "OG Anunoby", "NY", "SG,SF"),
    ("F", "P.J. Washington", "DAL", "SF,PF"),
    ("C", "Nikola Jokić", "DEN", "C"),
    ("UTIL", "Trey Murphy III", "NO", "SF"),
    ("BN", "Karl-Anthony Towns", "NY", "PF,C"),
    ("BN", "Naz Reid", "MIN", "C"),
    ("IR", "Jaren Jackson Jr.", "MEM", "PF,C"),
]
_TEAM_IDS = {"IND": 11, "NY": 18, "DAL": 6, "DEN": 7, "NO": 3, "MIN": 16, "MEM": 29}
OTHERS = [
    f"{given} {surname}"
    for surname, given in product(
        ("Ashby", "Brandt", "Corwin", "Dunmore", "Ellery", "Falk", "Garrow", "Hale", "Ingle", "Jarvis"),
        ("Abel", "Boris", "Cyrus", "Dario", "Emil", "Felix", "Gus", "Hugo", "Ivo", "Jonas", "Kurt", "Lars", "Milo"),
    )
]
_PEOPLE = [(name, _TEAM_IDS[team]) for _, name, team, _ in ROSTER]
_PEOPLE += [(name, 2) for name in ("Kevin Love", "LeBron James", "Derrick Rose", *OTHERS)]
INDEX = PlayerIndex(Player(number, name, team, "G", 2025, True) for number, (name, team) in enumerate(_PEOPLE, 1))

MENUS = "Fantasy Home\nMy Team\nMatchup\nFree Agents\nDraft Results\nLeBron James Fan Club\nKevin Love\n"
SIDEBAR = (
    "\nLatest News\nLeBron James scores 40 in win\nDerrick Rose\nMost Added\n"
    "Kevin Love\nBOS - PF,C\n+12%\nAbel Ashby\nBOS - PG\n+9%\nTerms of Use\n"
)


def _short(name):
    return f"{name[0]}. {name.split(' ', 1)[1]}"


def _espn(slot, name, team, positions):
    slot = slot.replace("BN", "Bench")
    return f"{slot}\n{name}{name}\n{name}\nDTD\n{team.title()}\n{positions.replace(',', ', ')}\n\nMOVE\n@Bos\n7:00 PM"


def _yahoo(slot, name, team, positions):
    return f"{slot.replace('IR', 'IL+')}\t\n{name}\n{name}GTDNew Player Note\n{team} - {positions}\n7:00 pm vs POR\t91%"


LAYOUTS = {
    "espn": _espn,
    "espn phone": lambda slot, name, team, positions: f"{slot}\n{_short(name)}\nO\n{team}{positions}\n31.5",
    "espn glued": lambda slot, name, team, positions: f"{slot}\t{name}DTD{team.title()}{positions}\tMin\t7:00 PM",
    "yahoo": _yahoo,
    "yahoo phone": lambda slot, name, team, positions: f"{slot}\n{_short(name)} INJ\n{team} - {positions}\n22.10",
    "yahoo one line": lambda slot, name, team, positions: f"{slot} {name} {team} - {positions} W, 110-99 vs BOS 4 7",
    "sleeper": lambda slot, name, team, positions: f"{slot}\n{_short(name)}\n{positions} - {team}\nWed 7:00 PM\n-",
    "fantrax": lambda slot, name, team, positions: f"{slot}\n{name}\n{positions},Flx\n- {team}\n(R)\n@BOS\n24",
    "cbs": lambda slot, name, team, positions: f"{slot}\t{name} {positions} | {team}\tBOS\t98%\t12.1",
    "last first": lambda slot, name, team, positions: "{}\t{}, {}\t{}\t{}".format(
        slot, *name.split(" ", 1)[::-1], team, positions
    ),
}


def roster_page(layout, roster=ROSTER):
    return "Slot\tPlayer\tOpp\n" + "\n".join(LAYOUTS[layout](*row) for row in roster) + "\n"


def other_roster(number):
    slots = ("PG", "SG", "G", "SF", "PF", "F", "C", "C", "UTIL", "UTIL", "BN", "BN", "IR")
    return [(slot, name, "BOS", "PG,SG") for slot, name in zip(slots, OTHERS[13 * number :], strict=False)]


def league_page(layout, names):
    tables = (
        f"{name}\n(5-3-1)\n{roster_page(layout, other_roster(at))}Propose Trade\n" for at, name in enumerate(names)
    )
    return MENUS + "".join(tables)


YAHOO_MOVES = """Recent Transactions
Abel Ashby BOS - PG
$7 Waiver
Naz Reid MIN - C
To Waivers
Reid It and Weep
Mar 4, 3:12 am
Nikola Jokić DEN - C
Traded to
Team 2
Mar 3, 1:05 pm
Boris Ashby BOS - SG
Traded to
Reid It and Weep
Mar 3, 1:05 pm
"""
ESPN_MOVES = """Recent Activity
DATE\tTYPE\tDETAIL
Tue Mar 4
3:12 am
Transaction
Reid It and Weep added Abel Ashby, Bos PG from Waivers to Bench ($7)
Reid It and Weep dropped Naz Reid, Min C to Waivers
Mon Mar 3
1:05 pm
Trade Processed
Reid It and Weep traded Nikola Jokic, Den C to Team 2
Team 2 traded Boris Ashby, Bos SG to Reid It and Weep
"""
