"""Made-up ESPN and Sleeper leagues, drafted from an forecast's best players."""

from engine.domain.teams import team_code

_SLOT_IDS = {"PG": [0, 5], "SG": [1, 5], "SF": [2, 6], "PF": [3, 6], "C": [4], "G": [0, 1, 5], "F": [2, 3, 6]}
ESPN_PATH = "/seasons/2025/segments/0/leagues/77"
SETTINGS_PATH = f"{ESPN_PATH}?view=mSettings&view=mTeam&view=mRoster"
SCORES_PATH = f"{ESPN_PATH}?view=mMatchupScore&view=mScoreboard"


def draft(forecast, teams, size=13):
    best = [player for player in forecast.snapshot.people if player.athlete_id in forecast.projections.row_of]
    return [best[team : teams * size : teams] for team in range(teams)]


def espn_league(forecast, teams=5, categories=False):
    """Every player but each team's last three starts, in a utility slot. An odd team out has a bye."""

    def entry(number, player):
        person = {"id": player.athlete_id, "fullName": player.name, "eligibleSlots": _SLOT_IDS.get(player.position, [])}
        return {"lineupSlotId": 11 if number < 10 else 12, "playerPoolEntry": {"player": person}}

    def side(team, points):
        totals = {stat: {"score": points + 1, "result": None} for stat in (0, 6, 3, 13, 14, 15, 16)}
        return {"teamId": team, "totalPoints": points, "cumulativeScore": {"wins": 0, "scoreByStat": totals}}

    weights = (
        dict.fromkeys((0, 1, 2, 3, 6, 11, 17, 19, 20), 1)
        if categories
        else {0: 1, 6: 1.2, 3: 1.5, 11: -1, 37: 2, 10: -1}
    )
    return {
        "scoringPeriodId": 86,
        "status": {"currentMatchupPeriod": 13, "finalScoringPeriod": 174},
        "settings": {
            "name": "The @everyone League",
            "scoringSettings": {
                "scoringType": "H2H_CATEGORY" if categories else "H2H_POINTS",
                "scoringItems": [
                    {"statId": stat, "points": points, "isReverseItem": stat == 11} for stat, points in weights.items()
                ],
            },
            "rosterSettings": {"lineupSlotCounts": {"11": 10, "12": 3, "13": 1}},
            "scheduleSettings": {"matchupPeriods": {str(week): [week] for week in range(1, 23)}},
        },
        "teams": [
            {"id": team, "name": f"Team {team}", "roster": {"entries": [entry(*pair) for pair in enumerate(players)]}}
            for team, players in enumerate(draft(forecast, teams), 1)
        ],
        "schedule": [
            {"matchupPeriodId": period, "home": side(home, 100)}
            | ({"away": side(home + 1, 90)} if home < teams else {})
            for period in (12, 13)
            for home in range(1, teams + 1, 2)
        ],
    }


def serve_espn_league(loopback, payload):
    loopback.routes |= {SETTINGS_PATH: payload, SCORES_PATH: payload}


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
