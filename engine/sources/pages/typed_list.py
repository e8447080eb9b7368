"""Names that a person typed, one a line or with commas. Typos are forgiven, and the rest is reported."""

import re
from collections.abc import Sequence

from engine.core.errors import AmbiguousNameError, InputError
from engine.domain.league import Rostered
from engine.domain.names import PlayerIndex, split_names
from engine.domain.pasted_league import MOST_PLAYERS
from engine.domain.spelling import MAX_NAME_LENGTH, Name
from engine.domain.teams import team_spelt
from engine.sources.pages.cells import Cell, slot_in
from engine.sources.pages.rows import Row

# Each name that is not spelt in full is searched for among all players.
MOST_SEARCHES = 1000
_NOT_A_NAME = re.compile(r"(?i)(players?|names?|pos|team|roster|starters|[\d\W])+")


def read_list(index: PlayerIndex, cells: Sequence[Cell], rows: Sequence[Row]) -> list[Rostered]:
    """`rows` are the entries that are already understood."""
    starts, covered = {row.start: row for row in rows}, {at for row in rows for at in range(row.start, row.end)}
    # Where most names are "Last, First", so is a misspelt one, whose halves would each find somebody else.
    reversed_names = sum(_is_pair(cells[row.start].text) for row in rows if row.spot.athlete_id)
    last_first = 2 * reversed_names > len(rows)
    spots, searches, section, joined = [], 0, None, set[int]()
    for at, cell in enumerate(cells):
        if at in joined:
            continue
        if at in starts and (starts[at].spot.athlete_id is not None or starts[at].detailed):
            spot = starts[at].spot
            # A slot on a line of its own heads all the names below it, unless it came with a row copied from a page.
            copied = starts[at].end - at > 2
            heads = spot.slot and not spot.starting and slot_in(cell.text) and cells[at + 1].line != cell.line
            section = spot.slot if heads and not copied else section
            spots.append(Rostered(spot.name, spot.athlete_id, spot.positions, spot.slot or section))
        elif at in starts or at not in covered:
            text = starts[at].spot.name if at in starts else re.sub(r"^\W*\d*[.)]?\s", "", cell.text)
            if slot := slot_in(text):
                section = slot if not Rostered("", None, frozenset(), slot).starting else None
                continue
            # A surname and a given name may be in two columns.
            if at + 1 < len(cells) and cells[at + 1].line == cell.line and at + 1 not in covered:
                text += f", {cells[at + 1].text}"
                joined.add(at + 1)
            whole = last_first and _is_pair(text)
            names = [text] if whole else [part.strip('" ') for part in split_names(text)]
            if (searches := searches + len(names)) > MOST_SEARCHES:
                raise InputError(f"That is over {MOST_SEARCHES:,} names, and a roster may have {MOST_PLAYERS}.")
            names = [name for name in names if not _NOT_A_NAME.fullmatch(name[:20])]
            spots += filter(None, (_typed(index, name, section) for name in index.rejoin(names)))
    return spots


def _is_pair(text: str) -> bool:
    """Whether it is two parts, at least one of them a single word."""
    parts = split_names(text)
    return len(parts) == 2 and any(len(Name.read(part).words) == 1 for part in parts)


def _typed(index: PlayerIndex, text: str, slot: str | None) -> Rostered | None:
    """None for a team or a position that stands beside a name."""
    label, _, rest = text.partition(" ")
    if rest and slot_in(label):
        text, slot = rest.lstrip("-: "), slot_in(label)
    if all(slot_in(word) or (len(word) <= 4 and team_spelt(word)) for word in re.findall(r"\w+", text)):
        return None
    # Only a nickname needs its position taken off: after a surname, it tells namesakes apart.
    bare = re.sub(r"[\s(-]+[PSGFC/]{1,11}\)?$", "", text[:MAX_NAME_LENGTH])
    try:
        spot = Rostered.of(index.find_in_paste(bare if bare != text and len(index.could_mean(bare)) == 1 else text))
    except AmbiguousNameError as error:
        return Rostered(f"{text} ({' or '.join(error.choices[:3])}?)", None, frozenset())
    except InputError:
        return Rostered(text[:40], None, frozenset())
    return Rostered(spot.name, spot.athlete_id, spot.positions, slot)
