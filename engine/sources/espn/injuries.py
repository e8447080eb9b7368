"""An entry of ESPN's injury list, read as an `Injury`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any

from engine.core.clock import night_of, slate_day
from engine.domain.injuries import MAX_AILMENT, OFFICIAL_WORDS, Cause, Injury, Region, Status, injury_from
from engine.domain.news import LiveGame, Phase
from engine.domain.spelling import Name, fold
from engine.store.history import GAME_LENGTH

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SITS = (
    r"ruled out|(?:is|as|to|be|remains?) out|(?:won't|will not|not expected to) (?:play|suit up|be available)"
    r"|(?:isn't|not) available|unavailable|will (?:miss|rest|be rested|sit)|sidelined|inactive"
)
_WORD = re.compile(
    rf"(?<!from )(?<!not )(?<!no longer )\b(?:(?P<out>{_SITS})|(?P<word>doubtful|questionable|probable|available))\b"
    # The game is the first day named after the word. "To return" is about a game that is under way.
    rf"(?! to return)[^.;,]*?\b(?P<day>{'|'.join(_WEEKDAYS)}|tonight|today)"
)
# ESPN's `location`, for a `type` that names no part that we know. Its "Leg" is too wide to use.
_LOCATIONS = {"Head": Region.HEAD, "Arm": Region.ARM, "Torso": Region.BACK, "Groin": Region.THIGH}


@dataclass(frozen=True)
class Word:
    """An official status from a comment, and the game that it is for."""

    status: Status
    day: date
    team_id: int | None


@dataclass(frozen=True)
class Entry:
    # With ESPN's own status.
    injury: Injury
    word: Word | None


def read_entry(team_id: Any, entry: Any) -> Entry:
    details = entry.get("details") or {}
    tag = (details.get("fantasyStatus") or {}).get("abbreviation")
    listed = entry["status"].lower()
    ruled_out = tag in ("OUT", "OFS") or listed == "suspension"
    status = Status.OUT if ruled_out else OFFICIAL_WORDS.get(listed, Status.DAY_TO_DAY)
    ailment = details.get("type") or ""
    injury = injury_from(status, f"{ailment}; {details.get('detail') or ''}")
    if listed == "suspension":
        injury = replace(injury, cause=Cause.SUSPENSION)
    elif injury.cause in (None, Cause.INJURY) and ailment:
        region = injury.region or _LOCATIONS.get(details.get("location") or "")
        injury = replace(injury, cause=Cause.INJURY, region=region)
    injury = replace(injury, ailment=ailment[:MAX_AILMENT], out_for_season=tag == "OFS")
    # His status matters more than a date or a comment that cannot be read.
    with suppress(KeyError, TypeError, ValueError):
        injury = replace(injury, back_on=datetime.fromisoformat(details["returnDate"]).replace(tzinfo=UTC))
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        return Entry(injury, None if ruled_out else _official_word(entry, int(team_id) if team_id else None))
    return Entry(injury, None)


def with_official_word(injury: Injury, word: Word | None, games: Iterable[LiveGame], now: datetime) -> Injury:
    """The word becomes his status while it is about his team's next game. `games` is the scoreboard."""
    if word is None or word.day < night_of(now):
        return injury
    for game in games:
        if word.team_id in (game.home_id, game.away_id):
            over = game.phase in (Phase.FINAL, Phase.POSTPONED) or game.tip <= now - GAME_LENGTH
            if slate_day(game.tip) == word.day if over else slate_day(game.tip) < word.day:
                return injury
    return replace(injury, status=word.status)


def _official_word(entry: Any, team_id: int | None) -> Word | None:
    comment, athlete = entry["shortComment"].lower().replace("’", "'"), entry["athlete"]
    if not (found := _WORD.search(comment)):
        return None
    # The word is his if he is the subject of its clause: "With Smith out Friday, Jones will start" is not about Jones.
    clause = re.split(r"\b(?:but|while|after|because|with|since|who|if)\b|;", comment[: found.start()])[-1]
    surname = Name.read(athlete.get("displayName") or athlete["lastName"]).words[-1]
    if surname not in (*Name.read(clause).words, *fold(clause).split()) and not re.match(
        r"\s*(he\b|is|will|$)", clause
    ):
        return None
    # ESPN stamps an entry again after the game, which can be past midnight.
    written = night_of(datetime.fromisoformat(entry["date"]))
    ahead = (_WEEKDAYS.index(found["day"]) - written.weekday()) % 7 if found["day"] in _WEEKDAYS else 0
    # Reports come out a day or two before a game, so a later weekday is last week's.
    if ahead > 3:
        return None
    return Word(Status.OUT if found["out"] else OFFICIAL_WORDS[found["word"]], written + timedelta(ahead), team_id)
