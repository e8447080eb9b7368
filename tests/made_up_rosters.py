"""Rosters for made-up leagues, drafted from a forecast's best players."""


def draft(forecast, teams, size=13):
    best = [player for player in forecast.snapshot.people if player.athlete_id in forecast.projections.row_of]
    return [best[team : teams * size : teams] for team in range(teams)]
