"""ESPN's numbers for stats, slots, positions and times. espn-api supplies the tables."""

from datetime import UTC, datetime, timedelta

from espn_api.basketball.constant import POSITION_MAP, STATS_MAP

from engine.domain.league_rules import BENCH, INJURED, POSITIONS

# By `defaultPositionId`.
MAIN_POSITIONS = dict(enumerate(POSITIONS, 1))
_SLOT_NAMES = {"UT": "UTIL", "Rookie": "UTIL", "BE": BENCH, "IR": INJURED}


def stat_name(stat_id: int | str) -> str:
    name = STATS_MAP.get(str(stat_id), "")
    return name if name and not name.isdigit() else f"ESPN stat {stat_id}"


def slot_name(slot_id: int | str) -> str:
    name = str(POSITION_MAP.get(int(slot_id)) or "UT")
    return _SLOT_NAMES.get(name, name)


def moment(milliseconds: float) -> datetime:
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds)
