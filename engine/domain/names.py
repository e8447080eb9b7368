"""Players by name, as people type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.core.errors import AmbiguousNameError, InputError, UnknownPlayerError
from engine.domain.nicknames import NICKNAMES
from engine.domain.players import Player

MAX_NAME_LENGTH = 80
MAX_CHOICES = 10

_PUNCTUATION = re.compile(r"[^\w\s-]")
_SUFFIX = re.compile(r" (jr|sr|ii|iii|iv|v)$")
# Letters that Unicode does not build from a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"đ": "d", "ø": "o", "ł": "l", "\N{LATIN SMALL LETTER DOTLESS I}": "i"})


def fold(name: str) -> str:
    """A name without case, accents or punctuation."""
    letters = name.casefold()
    if not letters.isascii():
        letters = unicodedata.normalize("NFKD", letters.translate(_PLAIN_LETTERS))
    return " ".join(_PUNCTUATION.sub("", letters).replace("-", " ").split())


def bare(name: str) -> str:
    """A folded name without its Jr. or III."""
    return _SUFFIX.sub("", fold(name))


def split_names(text: str) -> list[str]:
    """Names with commas, semicolons or line breaks between. A comma before Jr. is not a separator."""
    parts = re.split(r"[;\n]|,(?!\s*(?:jr|sr|ii|iii|iv)\b\.?\s*(?:[,;\n]|$))", text, flags=re.IGNORECASE)
    return [part.strip() for part in parts if part.strip()]


class PlayerIndex:
    """Looks players up by name. Pass the best known first: choices and suggestions keep that order."""

    def __init__(self, players: Iterable[Player]) -> None:
        self._players = list(players)
        self.by_id = {player.athlete_id: player for player in self._players}
        self._folded = [fold(player.name) for player in self._players]
        self._bare = [_SUFFIX.sub("", name) for name in self._folded]
        self._by_bare: dict[str, list[Player]] = {}
        for player, name in zip(self._players, self._bare, strict=True):
            self._by_bare.setdefault(name, []).append(player)
        self._rows_with: dict[str, list[int]] = {}
        for row, name in enumerate(self._bare):
            for word in name.split():
                self._rows_with.setdefault(word, []).append(row)
        self._words = list(self._rows_with)
        self._namesakes = Counter(self._folded)

    def label(self, player: Player) -> str:
        """Text that finds this player and no other."""
        if self._namesakes[fold(player.name)] == 1:
            return player.name
        about = player.position + (f", last seen {player.last_season}" if player.last_season else "")
        return f"{player.name} ({about}) #{player.athlete_id}"

    def find(self, typed: str, *, prefer_current: bool = True) -> Player:
        """The one player meant. With `prefer_current`, current players take priority over former ones."""
        if len(typed) > MAX_NAME_LENGTH:
            raise InputError(f"A player's name can be at most {MAX_NAME_LENGTH} characters.")
        fits = next((found for found in self._candidates(typed) if found), [])
        if prefer_current:
            fits = [player for player in fits if player.current] or fits
        if not fits:
            raise UnknownPlayerError(f"No player is called “{typed}”. Check the spelling, or try just his last name.")
        if len(fits) > 1:
            raise AmbiguousNameError(typed, [self.label(player) for player in fits[:MAX_CHOICES]])
        return fits[0]

    def named(self, name: str) -> list[Player]:
        """Everyone with exactly this name, give or take accents and suffix. For feeds, which make no typos."""
        return list(self._by_bare.get(bare(name), ()))

    def suggest(self, typed: str, limit: int = 25) -> list[Player]:
        text = fold(typed[:MAX_NAME_LENGTH])
        if not text:
            return self._players[:limit]
        found = self.named(NICKNAMES.get(text, text)) + self._starting_with(text)[:limit]
        return list(dict.fromkeys(found or self._misspelt(text)))[:limit]

    def _candidates(self, typed: str) -> Iterator[list[Player]]:
        """Who the text could mean, from the strictest match to the loosest."""
        if (tagged := re.search(r"#(\d+)$", typed.strip())) and int(tagged[1]) in self.by_id:
            yield [self.by_id[int(tagged[1])]]
        if not (text := fold(typed)):
            return
        yield [player for player in self.named(text) if fold(player.name) == text]
        yield self.named(text)
        yield self.named(NICKNAMES.get(text, text))
        text = _SUFFIX.sub("", text)
        yield [
            self._players[row]
            for row in self._rows_with.get(text.split()[0], ())
            if f" {text} " in f" {self._bare[row]} "
        ]
        if len(text) >= 3:
            yield self._starting_with(text)
        yield self._misspelt(text)

    def _starting_with(self, text: str) -> list[Player]:
        starts, first = re.compile(r"\b" + r".*\b".join(map(re.escape, text.split()))), text.split()[0]
        return [self._players[row] for row, name in enumerate(self._folded) if first in name and starts.search(name)]

    def _misspelt(self, text: str) -> list[Player]:
        """The nearest names by edit distance (optimal string alignment).

        Every word must be near, so that an unknown player is not matched to one who shares only part of his name.
        """
        edits: dict[int, int] | None = None
        for word in text.split():
            allowed = (len(word) >= 4) + (len(word) >= 7) + (len(word) >= 11)
            near = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=allowed, limit=None)
            own = {row: int(distance) for known, distance, _ in reversed(near) for row in self._rows_with[known]}
            edits = own if edits is None else {row: edits[row] + own[row] for row in edits.keys() & own.keys()}
        whole = process.extract(text, self._bare, scorer=OSA.distance, score_cutoff=1, limit=None)
        edits = (edits or {}) | {row: int(distance) for _, distance, row in whole}
        fewest = min(edits.values(), default=0)
        return [self._players[row] for row in sorted(edits) if edits[row] == fewest]
