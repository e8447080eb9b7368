"""A made-up ESPN league."""

from tests.made_up_rosters import draft

_SLOT_IDS = {"PG": [0, 5], "SG": [1, 5], "SF": [2, 6], "PF": [3, 6], "C": [4], "G": [0, 1, 5], "F": [2, 3, 6]}
ESPN_PATH = "/seasons/2025/segments/0/leagues/77"
SETTINGS_PATH = f"{ESPN_PATH}?view=mSettings&view=mTeam&view=mRoster"
SCORES_PATH = f"{ESPN_PATH}?view=mMatchupScore&view=mScoreboard"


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
