"""The one place where a written name becomes a player, for typing, pastes, files, feeds and hosts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.core.clock import season_label
from engine.core.errors import AmbiguousNameError, InputError, UnknownPlayerError
from engine.domain.nicknames import NICKNAMES, OTHER_NAMES
from engine.domain.players import Player, position_groups
from engine.domain.spelling import MAX_NAME_LENGTH, SHORTEST_FORM, SUFFIXES, Name, fold
from engine.domain.teams import TEAMS, team_spelt

__all__ = ["MAX_CHOICES", "MAX_NAME_LENGTH", "Fit", "PlayerIndex", "fold", "split_names"]

# As many as a Discord menu holds.
MAX_CHOICES = 25
# One word means a man whose `peak` is at least STAR, and FAR_BETTER times that of anyone else whom it fits.
STAR, FAR_BETTER = 30, 1.8
# People go by surnames, so a peak counts for less when the word is only his given name.
GIVEN_NAME_WEIGHT = 0.75
# A short word is often one letter from somebody's name by chance: Navi and Naji, trade and Trae. Alone, a word needs
# this many letters to be taken for a typo: of anyone but a star, and of anyone at all in a paste.
SHORTEST_TYPO, SHORTEST_PASTED_TYPO = 5, 7

_OTHER_NAME = {
    Name.read(one).letters: Name.read(other).letters for pair in OTHER_NAMES for one, other in (pair, pair[::-1])
}


class Fit(IntEnum):
    """How a text fits a player's name, from the loosest to the strictest."""

    # Close enough to offer, but not to assume.
    DOUBTFUL = 0
    TYPO = 1
    PART = 2
    INITIAL = 3
    FORM = 4
    WHOLE = 5


class PlayerIndex:
    """Looks players up by name. Pass the best known first: choices and suggestions keep that order.

    In an index that is not `complete`, such as one night's players, a seeming typo may be the name of a man who is
    not listed (Jović, Jokić), so it is asked about.
    """

    def __init__(self, players: Iterable[Player], *, complete: bool = True) -> None:
        self._players, self._complete = list(players), complete
        self.by_id = {player.athlete_id: player for player in self._players}
        self.latest_season = max((player.last_season for player in self._players), default=0)
        self._names = {player.athlete_id: Name.read(player.name) for player in self._players}
        self._by_letters: dict[str, list[Player]] = defaultdict(list)
        self._rows_with: dict[str, list[int]] = defaultdict(list)
        for row, player in enumerate(self._players):
            name = self.name_of(player)
            self._by_letters[name.letters].append(player)
            for word in dict.fromkeys(name.words):
                self._rows_with[word].append(row)
        self._words, self._spellings = list(self._rows_with), list(self._by_letters)

    def name_of(self, player: Player) -> Name:
        return self._names[player.athlete_id]

    def label(self, player: Player) -> str:
        """Text that finds this player and no other."""
        name = self.name_of(player)
        namesakes = [other for other in self._whole(name) if other != player]
        if all(name.suffix not in ("", self.name_of(other).suffix) for other in namesakes):
            return player.name
        seen = f"last seen {player.last_season}" if player.last_season else _about(player)
        return f"{player.name} ({seen}) #{player.athlete_id}"

    def find(self, typed: str, *, prefer_current: bool = True, among: Callable[[Player], bool] | None = None) -> Player:
        """The one player meant by what a person typed, or else an error that offers the choices.

        Of those whom it fits, the ones that pass `among` come first, and with `prefer_current` so do current players.
        """
        if len(typed) > MAX_NAME_LENGTH:
            raise InputError(f"A player's name can be at most {MAX_NAME_LENGTH} characters.")
        name = Name.read(typed)
        fit, fits = self._best_fit(typed)
        if not fits:
            raise UnknownPlayerError(self._unknown(typed))
        fits = _narrowed(fits, among) if among else fits
        father_and_son = fit == Fit.WHOLE and len({self.name_of(player) for player in fits}) > 1
        if prefer_current or father_and_son:
            fits = _narrowed(fits, lambda player: player.current)
        if fit != Fit.DOUBTFUL:
            if len(fits) == 1:
                return fits[0]
            if fit <= Fit.PART and (star := self._far_best_known(name, fits)):
                return star
        shown = fits[:MAX_CHOICES]
        labels, notes = [self.label(player) for player in shown], [_about(player) for player in shown]
        raise AmbiguousNameError(typed, labels, notes, len(fits) - len(shown))

    def find_in_paste(self, text: str) -> Player:
        """As `find`, for text that may be no name at all. A short word alone must be spelt right and in full."""
        player, name = self.find(text), Name.read(text)
        spelt = name.letters in (*self.name_of(player).words, self.name_of(player).letters) or _nicknamed(name)
        if len(name.words) == 1 and len(name.letters) < SHORTEST_PASTED_TYPO and not spelt:
            raise AmbiguousNameError(text, [self.label(player)], [_about(player)])
        return player

    def could_mean(self, typed: str) -> list[Player]:
        """Those among whom `find` chooses."""
        return self._best_fit(typed)[1]

    def named(self, name: str) -> list[Player]:
        """Everyone who goes by this whole name, give or take accents, its suffix and "Last, First"."""
        written = Name.read(name)
        return [player for player in self._whole(written) if not self._may_be_his_father(player, written)]

    def written_as(self, name: Name) -> Iterator[tuple[Fit, list[Player]]]:
        """Who a site could mean by a given name and a surname, the strictest fit first. Sites make no typos."""
        yield Fit.WHOLE, self._whole(name)
        rows = sorted({row for word in name.words[1:] for row in self._rows_with.get(word, ())})
        relatives = [self._players[row] for row in rows]
        yield Fit.FORM, [player for player in relatives if name.is_form_of(self.name_of(player))]
        yield Fit.INITIAL, [player for player in relatives if name.is_initial_of(self.name_of(player))]

    def suggest(self, typed: str, limit: int = MAX_CHOICES) -> list[Player]:
        name = Name.read(typed)
        if not name.words:
            return self._players[:limit]
        fit, fits = self._best_fit(typed[:MAX_NAME_LENGTH])
        begun = self._starting_with(name)
        found = fits + begun if fit > Fit.PART else begun or fits
        return list(dict.fromkeys(found))[:limit]

    def rejoin(self, parts: Sequence[str]) -> list[str]:
        """Undoes the splitting of "Last, First" at its comma, wherever two neighbours make one player's name."""
        names: list[str] = []
        for part in parts:
            if names and "," not in names[-1] and self._is_last_and_first(names[-1], part):
                names[-1] += f", {part}"
            else:
                names.append(part)
        return names

    def _is_last_and_first(self, last: str, first: str) -> bool:
        if self.named(last) or self.named(first):
            return False
        return any(players for _, players in self.written_as(Name.read(f"{last}, {first}")))

    def _best_fit(self, typed: str) -> tuple[Fit, list[Player]]:
        if (tagged := re.search(r"#(\d+)$", typed.strip())) and int(tagged[1]) in self.by_id:
            return Fit.WHOLE, [self.by_id[int(tagged[1])]]
        name = Name.read(typed)
        if len(set(name.letters)) < 2:
            return Fit.DOUBTFUL, []
        if (meant := _nicknamed(name)) and not self._whole(name):
            if players := self.named(meant):
                return Fit.WHOLE, players
            return Fit.DOUBTFUL, [player for player in self._with_words(name) if player.current]
        fit, players = self._spelt(name) or self._with_team_or_position(typed) or (Fit.TYPO, self._misspelt(name))
        if fit == Fit.PART and not any(player.current or self._by_surname(name, player) for player in players):
            # Luca is more likely a slip for Luka than a forgotten player's given name.
            near = list(dict.fromkeys(players + self._misspelt(name, nearest_only=False)))
            if (star := self._far_best_known(name, near)) and star not in players:
                fit, players = Fit.TYPO, [star]
        if name.suffix:
            players = _narrowed(players, lambda player: self.name_of(player).suffix == name.suffix)
        likely = [one for one in players if not (self._may_be_his_father(one, name) or self._is_his_son(one, name))]
        if fit == Fit.TYPO and not (self._complete and any(self._is_plain_typo(name, one) for one in likely)):
            likely = []
        return (fit, likely) if likely else (Fit.DOUBTFUL, players)

    def _spelt(self, name: Name) -> tuple[Fit, list[Player]] | None:
        """The strictest fit that needs no typo."""
        for fit, players in self.written_as(name):
            if players:
                return fit, players
        players = self._with_words(name) or self._with_words(Name((name.letters,), ""))
        if not players and len(name.letters) >= SHORTEST_FORM:
            players = self._starting_with(name)
        return (Fit.PART, players) if players else None

    def _with_team_or_position(self, typed: str) -> tuple[Fit, list[Player]] | None:
        """For "Williams OKC" and "J. Williams (OKC - C)"."""
        words = re.sub(r"[()/|·]| - ", " ", typed).split()
        teams, positions = set(), set[str]()
        while len(words) > 1 and ((team := team_spelt(words[-1])) or position_groups(words[-1])):
            if team and fold(words[-1]) == fold(team.city):
                # Cleveland and Washington are surnames too.
                return None
            teams |= {team.team_id} if team else set()
            positions |= position_groups(words.pop())
            name = Name.read(" ".join(words))
            if name.words and (found := self._spelt(name)):
                fit, players = found
                on_team = [player for player in players if not teams or player.team_id in teams]
                # A whole name is enough, since he may have been traded.
                fit = fit if on_team or fit == Fit.WHOLE else Fit.DOUBTFUL
                players = on_team or players
                return fit, [player for player in players if player.plays_any(positions)] or players
        return None

    def _whole(self, name: Name) -> list[Player]:
        spellings = (name.letters, _OTHER_NAME.get(name.letters))
        return [player for letters in spellings if letters for player in self._by_letters.get(letters, ())]

    def _with_words(self, name: Name) -> list[Player]:
        run = f" {' '.join(name.words)} "
        players = (self._players[row] for row in self._rows_with.get(name.words[0], ()))
        return [player for player in players if run in f" {' '.join(self.name_of(player).words)} "]

    def _starting_with(self, name: Name) -> list[Player]:
        def begins(player: Player) -> bool:
            rest = iter((*self.name_of(player).words, self.name_of(player).suffix))
            return all(any(word.startswith(start) for word in rest) for start in name.words)

        rows = {row for word in self._words if word.startswith(name.words[0]) for row in self._rows_with[word]}
        return [self._players[row] for row in sorted(rows) if begins(self._players[row])]

    def _misspelt(self, name: Name, *, nearest_only: bool = True) -> list[Player]:
        """The nearest names by edit distance (optimal string alignment).

        Every word must be near, so that an unknown player is not matched to one who shares only part of his name.
        """
        edits: dict[int, int] | None = None
        for word in name.words:
            allowed = (len(word) >= 4) + (len(word) >= 7) + (len(word) >= 11)
            near = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=allowed, limit=None)
            own = {row: int(distance) for known, distance, _ in reversed(near) for row in self._rows_with[known]}
            edits = own if edits is None else {row: edits[row] + own[row] for row in edits.keys() & own.keys()}
            if not edits:
                break
        distances = {self._players[row]: count for row, count in sorted((edits or {}).items())}
        if len(name.letters) > SHORTEST_FORM:
            whole = process.extract(name.letters, self._spellings, scorer=OSA.distance, score_cutoff=1, limit=None)
            distances |= {player: int(count) for letters, count, _ in whole for player in self._by_letters[letters]}
        fewest = min(distances.values(), default=0)
        return [player for player, count in distances.items() if count == fewest or not nearest_only]

    def _is_plain_typo(self, name: Name, player: Player) -> bool:
        """Not so for Bryce Brown or Kam Jones, who may be newcomers rather than slips for Bruce and Kai."""
        if player.peak >= STAR:
            return True
        if len(name.words) == 1:
            return len(name.letters) >= SHORTEST_TYPO
        his = self.name_of(player).words
        other_name = any(word in self._rows_with or len(word) <= SHORTEST_FORM for word in set(name.words) - set(his))
        return not other_name and any(word[0] == his[0][0] for word in name.words)

    def _far_best_known(self, name: Name, players: Sequence[Player]) -> Player | None:
        def renown(player: Player) -> float:
            return player.peak * (1 if self._by_surname(name, player) else GIVEN_NAME_WEIGHT)

        first, *others = sorted(players, key=renown, reverse=True)
        ahead = all(renown(first) >= FAR_BETTER * renown(other) for other in others)
        return first if len(name.words) == 1 and first.peak >= STAR and ahead else None

    def _by_surname(self, name: Name, player: Player) -> bool:
        return name.words[-1] in self.name_of(player).words[1:]

    def _may_be_his_father(self, player: Player, name: Name) -> bool:
        """A Jr. of whom we know nothing yet is not the retired player of that name."""
        return name.suffix not in ("", "sr", self.name_of(player).suffix) and not player.current

    def _is_his_son(self, player: Player, name: Name) -> bool:
        return name.suffix == "sr" and self.name_of(player).suffix not in ("", "sr")

    def _unknown(self, typed: str) -> str:
        first = min((player.first_season for player in self._players if player.first_season), default=0)
        start = f" The data starts in {season_label(first)}, so anyone who retired before then is not in it."
        meant = _nicknamed(Name.read(typed))
        missing = f"I found no {meant}." if meant else f"No player is called “{typed}”."
        advice = "" if meant else " Check the spelling, or try just his last name."
        return missing + advice + (start if first else "")


def split_names(text: str) -> list[str]:
    """Names with commas, semicolons or line breaks between. A comma before Jr. is not a separator.

    "Jokic, Nikola; Murray, Jamal" is two names. With only commas it takes `PlayerIndex.rejoin` to tell.
    """
    groups = []
    for line in re.split(r"[;\n]", text):
        parts: list[str] = []
        for part in filter(None, map(str.strip, line.split(","))):
            if parts and fold(part) in SUFFIXES - {"v"}:
                parts[-1] += f", {part}"
            else:
                parts.append(part)
        groups += [parts] if parts else []
    pairs = all(len(parts) == 2 and all(_is_one_word(part) for part in parts) for parts in groups)
    return [", ".join(parts) for parts in groups] if pairs and len(groups) > 1 else [*chain.from_iterable(groups)]


def _is_one_word(text: str) -> bool:
    return sum(fold(word) not in SUFFIXES for word in text.split()) <= 1


def _nicknamed(name: Name) -> str | None:
    return NICKNAMES.get(" ".join(name.words))


def _narrowed(players: list[Player], keep: Callable[[Player], bool]) -> list[Player]:
    return [player for player in players if keep(player)] or players


def _about(player: Player) -> str:
    """What tells him from others in a menu."""
    if not player.current:
        return f"last played {season_label(player.last_season)}"
    return " ".join(filter(None, [TEAMS[player.team_id].code if player.team_id in TEAMS else "", player.position]))
