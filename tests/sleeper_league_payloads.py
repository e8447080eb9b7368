"""A made-up Sleeper league."""

from engine.domain.teams import team_code
from tests.made_up_rosters import draft


def serve_sleeper_league(loopback, forecast, banked=(80.0, 3.0), season="2024"):
    rosters = [[str(player.athlete_id) for player in players] for players in draft(forecast, 2, 6)]
    scores = [dict(zip(roster, banked, strict=False)) for roster in rosters]
    league = {
        "name": "Sleepers",
        "sport": "nba",
        "season": season,
        "status": "in_season",
        "settings": {"leg": 13, "game_mode": 1},
    }
    league |= {
        "roster_positions": ["UTIL"] * 4 + ["BN"] * 2,
        "scoring_settings": {"pts": 1, "reb": 1, "bonus_pt_40p": 2, "tf": -2},
    }
    loopback.routes |= {
        "/league/88": league,
        "/league/88/users": [{"user_id": "a", "display_name": "Early"}, {"user_id": "b", "display_name": "Late"}],
        "/league/88/rosters": [
            {
                "roster_id": number,
                "owner_id": owner,
                "players": [*players, "unknown"][: 6 + number - 1],
                "starters": [*players[:3], "0"],
            }
            for number, owner, players in zip((1, 2), "ab", rosters, strict=True)
        ],
        "/league/88/matchups/13": [
            {"roster_id": number, "matchup_id": 1, "points": sum(banked), "players_points": points}
            for number, points in enumerate(scores, 1)
        ],
        "/league/88/matchups/12": [],
        "/players/nba": {
            str(player.athlete_id): {
                "full_name": player.name,
                "team": team_code(player.team_id),
                "fantasy_positions": [player.position],
            }
            for player in forecast.snapshot.people
        },
    }
