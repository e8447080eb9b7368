"""Cards for /lineup and /value."""

from collections import Counter
from collections.abc import Sequence

from bot.cards.card import Card, Tone
from bot.cards.words import counted, day_name, freshness_note, injury_status, listed, plain, span
from engine.advice.lineups.lineup import Lineup, LineupPlayer, Lineups
from engine.advice.lineups.value import SalaryList, Value
from engine.core.clock import slate_day
from engine.forecast.freshness import Freshness

UPLOAD_NAME, SUMMARY_NAME = "lineups.csv", "lineups.txt"
SHOWN, EXPOSURES_SHOWN = 3, 8


def lineups_card(answer: Lineups, freshness: Freshness | None, upload: bytes | None = None) -> Card:
    """`freshness` is None when the site's averages were used."""
    lineups = answer.lineups
    sections = {
        f"{number}. {_total(lineup)}": [_player_line(player) for player in lineup.players]
        for number, lineup in enumerate(lineups[:SHOWN], 1)
    }
    players_used = [player for lineup in lineups for player in lineup.players]
    files = {UPLOAD_NAME: upload} if upload else {}
    if len(lineups) > SHOWN:
        uses = Counter(player.name for player in players_used).most_common(EXPOSURES_SHOWN)
        sections[f"{len(lineups)}. {_total(lineups[-1])}"] = [
            ", ".join(plain(player.name) for player in lineups[-1].players)
        ]
        sections["Most used"] = [f"{plain(name)} {times / len(lineups):.0%}" for name, times in uses]
        files |= {SUMMARY_NAME: _summary(lineups)} if upload else {}
    sections["In doubt"] = list(
        dict.fromkeys(f"{plain(player.name)}: {player.doubt}" for player in players_used if player.doubt)
    )
    sections["Unmatched, so left out"] = listed(answer.unmatched)
    lines = [*map(plain, answer.notes), *([f"Upload **{UPLOAD_NAME}** to the site as it is."] if upload else [])]
    footer = freshness_note(freshness) if freshness else "By the file's own averages"
    title = f"{counted(len(lineups), 'lineup')} for {answer.contest}"
    return Card(title, lines, sections, footer, Tone.WARNING if answer.notes else Tone.PLAIN, files=files)


def value_card(values: Sequence[Value], salaries: SalaryList, freshness: Freshness) -> Card:
    lines = [value_line(value) for value in values] or ["Nobody in the file has a game still to start."]
    if salaries.day is None:
        lines.insert(0, "**These salaries are not for today's games.**")
    elif salaries.day != slate_day(freshness.now):
        lines.insert(0, f"**These salaries are for {day_name(salaries.day)}, not today.**")
    sections = {"Unmatched, so left out": listed(salaries.unmatched)}
    return Card(f"{salaries.site} points per $1,000", lines, sections, freshness_note(freshness))


def value_line(value: Value) -> str:
    doubt = f" · {injury_status(value.injury)}" if value.injury else ""
    return f"**{value.per_thousand:.1f}×** {plain(value.player)} · {value.mean:.1f} for ${value.salary:,}{doubt}"


def _total(lineup: Lineup) -> str:
    points_range = "" if lineup.p10 is None or lineup.p90 is None else f" ({span(lineup.p10, lineup.p90)})"
    return f"{lineup.projection:.1f} points{points_range} · ${lineup.salary:,}{' · unchanged' * lineup.kept}"


def _player_line(player: LineupPlayer) -> str:
    flags = "".join(f" · {flag}" for flag in (player.doubt, player.locked and "locked") if flag)
    return f"**{player.slot}** {plain(player.name)} · {player.projection:.1f} · ${player.salary:,}{flags}"


def _summary(lineups: Sequence[Lineup]) -> bytes:
    rows = (
        f"{number}. {_total(lineup)}: {', '.join(f'{player.slot} {player.name}' for player in lineup.players)}\n"
        for number, lineup in enumerate(lineups, 1)
    )
    return "".join(rows).encode()
