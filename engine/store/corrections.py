"""Corrections for the feed's known faults. They apply when seasons are read, so they reach what is already stored."""

from dataclasses import replace
from itertools import combinations

import pandas as pd

from engine.domain.teams import TEAMS
from engine.store.history import History

# A side from outside the thirty with fewer games than this in a season is an All-Star team, not an expansion team.
FEWEST_TEAM_GAMES = 10


def without_exhibitions(games: pd.DataFrame) -> pd.DataFrame:
    """The rows of GAMES less the All-Star and Rising Stars games that the feed types as ordinary."""
    sides = games.melt(["game_id", "season"], ["home_id", "away_id"], value_name="team_id")
    few_games = sides.groupby(["season", "team_id"]).game_id.transform("size") < FEWEST_TEAM_GAMES
    exhibitions = sides.game_id[few_games & ~sides.team_id.isin(TEAMS)]
    return games[~games.game_id.isin(exhibitions)].reset_index(drop=True)


def without_blanks(box: pd.DataFrame) -> pd.DataFrame:
    """The rows of BOX for games in which both teams scored. The feed lists some games with every stat at zero."""
    teams_scoring = box[box.pts > 0].groupby("game_id").team_id.nunique()
    return box[box.game_id.isin(teams_scoring.index[teams_scoring >= 2])].reset_index(drop=True)


def with_one_id_each(history: History) -> History:
    """Joins the records of a player who is under two ids. Listed twice in a game, he keeps his fuller line."""
    main_ids = _main_ids(history)
    if not main_ids:
        return history

    def renumbered(table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(athlete_id=table.athlete_id.replace(main_ids))

    key = ["game_id", "athlete_id"]
    box = renumbered(history.box).sort_values(["played", "minutes", "pts"], ascending=False).drop_duplicates(key)
    main_first = history.players.sort_values("athlete_id", key=lambda ids: ids.isin(main_ids))
    return replace(
        history,
        box=box.sort_values(["day", "game_id", "team_id", "athlete_id"], ignore_index=True),
        players=renumbered(main_first).groupby("athlete_id", as_index=False).first(),
        salaries=renumbered(history.salaries).drop_duplicates(key, ignore_index=True),
        rosters=renumbered(history.rosters).drop_duplicates(key, ignore_index=True),
        player_states=renumbered(history.player_states).drop_duplicates([*key, "seconds"], ignore_index=True),
        adp=renumbered(history.adp).drop_duplicates(["season", "athlete_id"], ignore_index=True),
    )


def _main_ids(history: History) -> dict[int, int]:
    """For each second id, the one to keep. Namesakes are one man if they share a birthday, or a team in a season."""
    players = history.players[history.players.athlete_id.isin(history.box.athlete_id)]
    namesakes = players[players.duplicated("name", keep=False)]
    rows = dict(list(history.box[history.box.athlete_id.isin(namesakes.athlete_id)].groupby("athlete_id")))
    main_ids: dict[int, int] = {}
    for _, group in namesakes.groupby("name"):
        for (one, one_born), (other, other_born) in combinations(zip(group.athlete_id, group.born, strict=True), 2):
            if one in main_ids or other in main_ids:
                continue
            if pd.notna(one_born) and pd.notna(other_born):
                same_man = one_born == other_born
            else:
                stints = [set(zip(rows[id_].season, rows[id_].team_id, strict=True)) for id_ in (one, other)]
                same_man = bool(stints[0] & stints[1])
            if same_man:
                second, main = (one, other) if _is_main(rows[other], rows[one]) else (other, one)
                main_ids = {id_: main if kept == second else kept for id_, kept in main_ids.items()} | {second: main}
    return main_ids


def _is_main(box: pd.DataFrame, other: pd.DataFrame) -> bool:
    """Whether live rosters will use the id of `box`: the more used of two side by side, or the later of two in turn."""
    if box.game_id.isin(other.game_id).any():
        return len(box) > len(other)
    return bool(box.day.max() > other.day.max())
