"""Tonight's scores, a box score and the best lines."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from bot.cards.card import Card, Tone
from bot.cards.scores import unit, value_note
from bot.cards.words import counted, data_ages, day_name, moment, percent, plain
from bot.extensions.league.wording import NO_BREAK
from engine.advice.best_lines import BestLines, Span
from engine.advice.box_scores import BoxLine
from engine.advice.scores import BoxScore, GameScore, Scores
from engine.core.clock import night_of
from engine.domain.game_state import QUARTERS
from engine.domain.news import Phase
from engine.domain.scoring import score_text
from engine.forecast.freshness import Freshness

ON_FLOOR = "\N{BASKETBALL AND HOOP}"
FOUL_TROUBLE, LONGEST_HOLDER = 4, 24
_TITLES = {Span.TONIGHT: "tonight", Span.YESTERDAY: "yesterday", Span.WEEK: "of the week"}


def feed_notes(live: bool, trouble: str | None) -> list[str]:
    if not live:
        return ["Live scores are off, so results are from stored box scores."]
    return [f"Scores may be behind. {plain(trouble)}"] if trouble else []


def scores_card(scores: Scores, notes: Sequence[str] = ()) -> Card:
    """`notes` say what is wrong with the live feed, or what was left out."""
    now = scores.freshness.now
    on = [game for game in scores.games if game.phase in (Phase.IN_PROGRESS, Phase.HALFTIME)]
    over = [game for game in scores.games if game.phase in (Phase.FINAL, Phase.POSTPONED)]
    waiting = [game for game in scores.games if game.phase == Phase.SCHEDULED]
    groups = {
        "Live": on,
        "No score yet": [game for game in waiting if game.tip <= now],
        "To come": [game for game in waiting if game.tip > now],
        "Over": over,
        "Last night": scores.last_night,
    }
    lines = [*notes, *_updated(game.fetched_at for game in on + waiting)]
    if not scores.games:
        lines.insert(0, "No games tonight." + (f" The next is {moment(scores.next_tip)}." if scores.next_tip else ""))
    sections = {heading: [_game_line(game) for game in games] for heading, games in groups.items()}
    chances = "Away team first · % is the favourite's chance to win · " if on or waiting else ""
    return Card(f"Scores, {day_name(scores.day, scores.day)}", lines, sections, chances + data_ages(scores.freshness))


def box_card(box: BoxScore, notes: Sequence[str] = ()) -> Card:
    game, now = box.game, box.freshness.now
    status = [f"**{game_status(game)}**", *(f"{chance} to win" for chance in _favourite(game))]
    if night_of(game.tip) != night_of(now):
        status.append(day_name(night_of(game.tip), now.date()))
    lines = [" · ".join(status), *notes, *_updated([game.fetched_at])]
    projecting = any(player.projected is not None for player in box.players)
    if box.players:
        lines.append(_heading(box.scoring, box.baseline) + (" → projected final" if projecting else ""))
    else:
        lines.append("I have no box score for it yet.")
    sections = {
        team: [_player_lines(player, box.baseline) for player in box.players if player.team == team]
        for team in (game.away, game.home)
    }
    sections["Did not play" if game.phase == Phase.FINAL else "Yet to play"] = [
        plain(player.name) + _holder(player) for player in box.unused
    ]
    key = f"{ON_FLOOR} On the floor · " if any(player.on_floor for player in box.players) else ""
    return Card(matchup_text(game), lines, sections, key + _footer(box.freshness, box.baseline))


def best_lines_card(best: BestLines, span: Span, notes: Sequence[str] = ()) -> Card:
    lines = [*notes, *_updated([best.live_at])]
    if best.games_missing:
        lines.append(f"I have no box score yet for {counted(best.games_missing, 'game')}.")
    elif not best.lines:
        lines.append("No game has begun yet." if span == Span.TONIGHT else "There were no games.")
    rows = []
    for one in best.lines:
        when = " · live" if one.playing else f" · {day_name(one.day, best.last_day)}" if span == Span.WEEK else ""
        rows.append(_player_lines(one.player, best.baseline, f" {one.player.team}{when}", floor=False))
    sections = {_heading(best.scoring, best.baseline): rows}
    tone = Tone.PLAIN if rows else Tone.WARNING
    return Card(f"Best lines {_TITLES[span]}", lines, sections, _footer(best.freshness, best.baseline), tone)


def matchup_text(game: GameScore) -> str:
    if game.home_score is None:
        return f"{game.away} at {game.home}"
    return f"{game.away} {game.away_score}, {game.home} {game.home_score}"


def game_status(game: GameScore) -> str:
    extra = game.period - QUARTERS
    period = f"Q{game.period}" if extra < 1 else f"{extra if extra > 1 else ''}OT"
    if game.phase == Phase.FINAL:
        return f"Final/{period}" if extra > 0 else "Final"
    if game.phase == Phase.POSTPONED:
        return "Postponed"
    if game.phase == Phase.SCHEDULED:
        return "Delayed" if game.delayed else "No score yet"
    left = game.seconds_left or 0
    clock = f"{period} {int(left // 60)}:{int(left % 60):02d}" if left >= 1 else f"{period} {left:.1f}s"
    clock = "Half" if game.phase == Phase.HALFTIME else clock if left else f"End {period}"
    return f"Delayed, {clock}" if game.delayed else clock


def _game_line(game: GameScore) -> str:
    if game.home_score is None or game.away_score is None:
        when = moment(game.tip, "t") if game.phase == Phase.SCHEDULED and not game.delayed else game_status(game)
        return " · ".join([matchup_text(game), when, *_favourite(game)])
    sides = ((game.away, game.away_score, game.home_score), (game.home, game.home_score, game.away_score))
    score = ", ".join(f"**{team} {own}**" if own > other else f"{team} {own}" for team, own, other in sides)
    return " · ".join([score, _joined(game_status(game)), *_favourite(game)])


def _heading(scoring: str, baseline: float | None) -> str:
    text = unit(scoring, baseline)
    return text[0].upper() + text[1:]


def _favourite(game: GameScore) -> list[str]:
    if game.home_win is None:
        return []
    team, chance = (game.home, game.home_win) if game.home_win >= 0.5 else (game.away, 1 - game.home_win)
    return [_joined(f"{team} {percent(chance)}")]


def _player_lines(player: BoxLine, baseline: float | None, after_name: str = "", *, floor: bool = True) -> str:
    points = f"**{score_text(player.points, baseline)}**"
    if player.projected is not None:
        points += f" → {score_text(player.projected, baseline)}"
    mark = f" {ON_FLOOR}" if floor and player.on_floor else ""
    stats = {stat: round(amount) for stat, amount in player.stats.items()}
    counts = [f"{stats[stat]} {stat}" for stat in ("pts", "reb", "ast", "stl", "blk") if stats[stat] or stat == "pts"]
    if baseline is not None:
        counts += [f"{stats[stat]} {name}" for stat, name in (("fg3m", "3pm"), ("tov", "to")) if stats[stat]]
        counts += [f"{stats[f'{kind}m']}/{stats[f'{kind}a']} {kind}" for kind in ("fg", "ft") if stats[f"{kind}a"]]
    if player.projected is not None and stats["pf"] >= FOUL_TROUBLE:
        counts.append(f"{stats['pf']} fouls")
    counts.append(f"{stats['minutes']} min")
    return f"{points} {plain(player.name)}{after_name}{mark}{_holder(player)}\n{', '.join(map(_joined, counts))}"


def _holder(player: BoxLine) -> str:
    return f" · **{_joined(plain(player.holder[:LONGEST_HOLDER]))}**" if player.holder else ""


def _joined(text: str) -> str:
    return text.replace(" ", NO_BREAK)


def _updated(moments: Iterable[datetime | None]) -> list[str]:
    """The oldest. Discord keeps counting its age while the message stands."""
    oldest = min(filter(None, moments), default=None)
    return [f"Updated {moment(oldest, 'R')}"] if oldest else []


def _footer(freshness: Freshness, baseline: float | None) -> str:
    return data_ages(freshness) + value_note(baseline)
