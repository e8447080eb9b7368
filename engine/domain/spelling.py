"""How names are written: case and accents, "Last, First", suffixes, and short forms of given names."""

import re
import unicodedata
from typing import NamedTuple

from engine.domain.nicknames import GIVEN_NAMES

MAX_NAME_LENGTH = 80
SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "v"})
# A given name may be cut to this many letters (Nic for Nicolas). Anything shorter is an initial.
SHORTEST_FORM = 3

_PUNCTUATION = re.compile(r"[^\w\s-]")
_GLUED_INITIAL = re.compile(r"\.(?=[^\W\d]{2})")
# Letters that Unicode does not build from a plain letter and an accent, and dashes that stand for a hyphen.
_PLAIN_LETTERS = str.maketrans(
    {"đ": "d", "ø": "o", "ł": "l", "\N{LATIN SMALL LETTER DOTLESS I}": "i"} | dict.fromkeys("\u2010\u2011\u2013", "-")
)
_SAME_GIVEN_NAME = {(one, other) for forms in GIVEN_NAMES for one in forms.split() for other in forms.split()}


def fold(name: str) -> str:
    """A name without case, accents or punctuation."""
    letters = name.casefold()
    if not letters.isascii():
        letters = unicodedata.normalize("NFKD", letters.translate(_PLAIN_LETTERS))
    return " ".join(_PUNCTUATION.sub("", letters).replace("-", " ").split())


class Name(NamedTuple):
    """A person's name as folded words, the given name first, and his Jr. or III apart."""

    words: tuple[str, ...]
    suffix: str

    @classmethod
    def read(cls, text: str) -> "Name":
        """Takes "Jaren Jackson Jr.", "Jackson Jr., Jaren", "Jackson, Jaren, Jr." and "J.Jackson" alike."""
        parts, suffix = [], ""
        for number, part in enumerate(_GLUED_INITIAL.sub(" ", text[:MAX_NAME_LENGTH]).split(",")):
            words = fold(part).split()
            # The V of "Wembanyama, V." is an initial.
            if words and words[-1] in SUFFIXES and (len(words) > 1 or (number and words != ["v"])):
                suffix = words.pop()
            parts.append(words)
        return cls(tuple(word for words in (*parts[1:], parts[0]) for word in words), suffix)

    @property
    def letters(self) -> str:
        """Without spaces, on which sites disagree: VanVleet, Van Vleet."""
        return "".join(self.words)

    def is_form_of(self, other: "Name") -> bool:
        """Nic for Nicolas, Steven for Stephen, or with a middle name or half of a double surname left out."""
        short, long = sorted((self.words[0], other.words[0]), key=len)
        shortened = short == long or (len(short) >= SHORTEST_FORM and long.startswith(short))
        return (shortened or (short, long) in _SAME_GIVEN_NAME) and self._shares_surname(other)

    def is_initial_of(self, other: "Name") -> bool:
        given = self.words[0]
        return len(given) < SHORTEST_FORM and other.words[0].startswith(given) and self._shares_surname(other)

    def _shares_surname(self, other: "Name") -> bool:
        own, theirs = set(self.words[1:]), set(other.words[1:])
        extra = own - theirs
        # One more word can be a second surname, unless it is as short as a team's code.
        return bool(own & theirs) and (not extra or (theirs < own and len(extra) == 1 and len(min(extra)) > 3))
