"""Several leagues in a server. Pasted rosters move from their members to their league, and punts into preferences."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    old_links = {row["guild_id"]: row for row in _read("league_links", "rules")}
    old_managers = _read("managers", "pasted", "punts")
    scorings = {row["guild_id"]: row["league_scoring"] for row in _read("servers", "league_scoring")}
    # When a roster was pasted was not kept, so its age counts from the upgrade.
    now = datetime.now(UTC).isoformat()
    teams: dict[int, list[dict[str, Any]]] = {guild_id: [] for guild_id in old_links}
    for row in old_managers:
        team = {"key": _own_key(row), "name": row["team_name"], "roster": row["pasted"], "pasted_at": now}
        teams.setdefault(row["guild_id"], []).extend([team] if row["pasted"] else [])

    op.drop_table("managers")
    op.drop_table("league_links")
    links, managers = _create_tables()
    op.bulk_insert(links, [_link(key, old_links.get(key), teams[key], scorings[key]) for key in teams])
    op.bulk_insert(managers, [_manager(row) for row in old_managers])


def _read(table: str, *json_columns: str) -> list[Any]:
    query = sa.text(f"SELECT * FROM {table}").columns(**dict.fromkeys(json_columns, sa.JSON()))
    return list(op.get_bind().execute(query).mappings())


def _own_key(manager: Any) -> str:
    return f"member-{manager['user_id']}"


def _link(guild_id: int, old: Any, teams: list[dict[str, Any]], league_scoring: Any) -> dict[str, Any]:
    """Rosters could be pasted with no link at all."""
    old = old or {"host": "manual", "league_id": "", "sealed_cookies": None, "rules": {}}
    typed = _typed_rules(old["rules"]["rules"]) | {"teams": old["rules"]["teams"]} if old["rules"] else {}
    return {
        **{name: old[name] for name in ("host", "league_id", "sealed_cookies")},
        "guild_id": guild_id,
        "number": 1,
        "name": "Your league",
        "channel_id": None,
        "rules": typed,
        "pasted": {"teams": teams},
        "measure": typed.get("categories") or typed.get("scoring") or league_scoring,
    }


def _typed_rules(rules: dict[str, Any]) -> dict[str, Any]:
    # Categories that cannot be projected were kept apart, under these descriptions.
    unprojected = {
        **{"technical fouls": "TF", "flagrant fouls": "FF", "ejections": "EJ", "disqualifications": "DQ"},
        **{"games started": "GS", "team wins": "TW"},
    }
    others = [{"name": unprojected.get(name, name)} for name in rules["unprojected"]]
    return {
        "scoring": rules["scoring"],
        "categories": None if rules["scoring"] else rules["categories"] + others,
        "format": "roto" if rules["roto"] else "Lock-In" if rules["lock_in"] else None,
        "slots": rules["slots"],
        "bench": rules["bench"],
    }


def _manager(old: Any) -> dict[str, Any]:
    return {
        **{name: old[name] for name in ("guild_id", "user_id", "team_key")},
        "number": 1,
        "team_name": old["team_name"],
        "pasted_keys": [_own_key(old)] if old["pasted"] else [],
        "preferences": {"punts": old["punts"]},
    }


def _create_tables() -> tuple[sa.Table, sa.Table]:
    links = op.create_table(
        "league_links",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("league_id", sa.Text(), nullable=False),
        sa.Column("sealed_cookies", sa.Text(), nullable=True),
        sa.Column("rules", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("pasted", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("measure", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_league_links"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "number", name=op.f("pk_league_links")),
    )
    managers = op.create_table(
        "managers",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("team_key", sa.Text(), nullable=False),
        sa.Column("team_name", sa.Text(), nullable=False),
        sa.Column("pasted_keys", sa.JSON(), nullable=False),
        sa.Column("preferences", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_managers"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["guild_id", "number"],
            ["league_links.guild_id", "league_links.number"],
            name=op.f("fk_managers_league"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("guild_id", "number", "user_id", name=op.f("pk_managers")),
    )
    return links, managers
