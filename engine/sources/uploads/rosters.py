"""Rosters that people paste or type."""

import re
from dataclasses import replace

from engine.core.errors import AmbiguousNameError, InputError
from engine.domain.league import Rostered
from engine.domain.league_rules import POSITIONS, positions_in
from engine.domain.names import PlayerIndex, split_names
from engine.domain.players import Player
from engine.domain.spelling import SUFFIXES, fold
from engine.domain.teams import team_spelt

MOST_PLAYERS, MAX_TEXT_LINES = 40, 400
MAX_BYTES = 100_000
# Each name that is not spelt in full is searched for among all players.
MOST_SEARCHES = 1000
# Words in a pasted page that are not names, though some are nicknames.
_NOT_A_NAME = re.compile(
    r"(?i)(pg|sg|sf|pf|c|g|f|ut|util|bn|be|bench|il|ir|inj|o|out|dtd|gtd|players?|names?|pos|team|[\d\W])+"
)


def read_roster(index: PlayerIndex, text: str) -> list[Rostered]:
    """Names one per line or comma-separated; a full name may be among other words. Unmatched names come last."""
    text_lines = [line for line in text.splitlines() if line.strip()]
    if len(text_lines) > MAX_TEXT_LINES:
        raise InputError(f"That is {len(text_lines)} lines, and a roster may have {MAX_TEXT_LINES}.")
    found: dict[int, Rostered] = {}
    unknown: list[str] = []
    searches = 0
    for line in text_lines:
        players = _whole_names(index, line)
        parts = [] if players else split_names(re.sub(r"^\W*\d*[.)]?\s", "", line.replace("\t", ";")))
        names = [
            part for part in parts if not (_NOT_A_NAME.fullmatch(part[:20]) or (len(part) <= 4 and team_spelt(part)))
        ]
        if (searches := searches + len(names)) > MOST_SEARCHES:
            raise InputError(f"That is over {MOST_SEARCHES:,} names, and a roster may have {MOST_PLAYERS}.")
        for typed in index.rejoin(names):
            try:
                players.append(index.find_in_paste(typed.strip('"')))
            except AmbiguousNameError as error:
                unknown.append(f"{typed} ({' or '.join(error.choices[:3])}?)")
            except InputError:
                unknown.append(typed[:40])
        if len(players) == 1 and (written := set(re.findall(r"\b(?:[PS]G|[SP]F|C)\b(?!\.)", line)) & set(POSITIONS)):
            found[players[0].athlete_id] = replace(Rostered.of(players[0]), positions=positions_in("/".join(written)))
        found |= {player.athlete_id: Rostered.of(player) for player in players if player.athlete_id not in found}
    if not found:
        raise InputError(
            "I found no player's name in that. Put one name on each line."
            + (f" Not found: {unknown[0]}" if unknown else "")
        )
    if len(found) > MOST_PLAYERS:
        raise InputError(f"That is {len(found)} players, and a roster may have {MOST_PLAYERS}.")
    return [*found.values(), *(Rostered(name, None, frozenset()) for name in unknown[:MOST_PLAYERS])]


def _whole_names(index: PlayerIndex, line: str) -> list[Player]:
    """The player whose full name is on a text line. Empty if it has several: splitting it then misses none."""
    words = fold(re.sub(r"[,;|/()\t]", " ", line[:300])).split()
    spans = ((start, start + size) for start in range(len(words)) for size in (2, 3, 4))
    # A name cut off from its Jr. could be his father's.
    runs = (" ".join(words[start:end]) for start, end in spans if SUFFIXES.isdisjoint(words[end : end + 1]))
    named = (index.named(run) for run in runs)
    players = list(
        dict.fromkeys(current[0] for fits in named if len(current := [one for one in fits if one.current] or fits) == 1)
    )
    others = [part for part in split_names(line) if not _NOT_A_NAME.fullmatch(part[:20]) and not team_spelt(part)]
    return players if len(players) == 1 and len(others) <= 1 else []
