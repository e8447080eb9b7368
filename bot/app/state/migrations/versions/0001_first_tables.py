"""Servers, posts, picks and leagues."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("post_time", sa.Time(), nullable=False),
        sa.Column("time_zone", sa.Text(), nullable=False),
        sa.Column("scoring", sa.Text(), nullable=False),
        sa.Column("league_scoring", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("posts", sa.JSON(), nullable=False),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("failed_at", sa.DateTime(), nullable=True),
        sa.Column("absent_since", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_servers")),
    )
    op.create_table(
        "watches",
        sa.Column("athlete_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("injuries", sa.Text(), nullable=False),
        sa.Column("injuries_at", sa.DateTime(), nullable=False),
        sa.Column("mean", sa.Double(), nullable=False),
        sa.Column("chance", sa.Double(), nullable=False),
        sa.Column("moved_at", sa.DateTime(), nullable=True),
        sa.Column("mean_before", sa.Double(), nullable=True),
        sa.Column("chance_before", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("athlete_id", name=op.f("pk_watches")),
    )
    op.create_table(
        "follows",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("subject_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_follows"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "kind", "subject_id", name=op.f("pk_follows")),
    )
    op.create_table(
        "league_links",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("league_id", sa.Text(), nullable=False),
        sa.Column("sealed_cookies", sa.Text(), nullable=True),
        sa.Column("rules", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_league_links"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_league_links")),
    )
    op.create_table(
        "managers",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("team_key", sa.Text(), nullable=False),
        sa.Column("team_name", sa.Text(), nullable=False),
        sa.Column("pasted", sa.JSON(), nullable=False),
        sa.Column("punts", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_managers"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "user_id", name=op.f("pk_managers")),
    )
    op.create_table(
        "member_picks",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("team_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_member_picks"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "day", "game_id", "user_id", name=op.f("pk_member_picks")),
    )
    with op.batch_alter_table("member_picks", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_member_picks_user_id"), ["user_id"], unique=False)

    op.create_table(
        "posted_days",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("season", sa.BigInteger(), nullable=False),
        sa.Column("scoring", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("stored_at", sa.DateTime(), nullable=False),
        sa.Column("posted", sa.Boolean(), nullable=False),
        sa.Column("reported_on", sa.Date(), nullable=True),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_posted_days"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "day", name=op.f("pk_posted_days")),
    )
    op.create_table(
        "posted_games",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("tip", sa.DateTime(), nullable=False),
        sa.Column("home_id", sa.BigInteger(), nullable=False),
        sa.Column("away_id", sa.BigInteger(), nullable=False),
        sa.Column("home_chance", sa.Double(), nullable=False),
        sa.Column("graded", sa.Boolean(), nullable=False),
        sa.Column("winner_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_posted_games"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "day", "game_id", name=op.f("pk_posted_games")),
    )
    op.create_table(
        "posted_players",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("athlete_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("mean", sa.Double(), nullable=False),
        sa.Column("p10", sa.Double(), nullable=False),
        sa.Column("p90", sa.Double(), nullable=False),
        sa.Column("average", sa.Double(), nullable=True),
        sa.Column("graded", sa.Boolean(), nullable=False),
        sa.Column("actual", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_posted_players"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "day", "athlete_id", name=op.f("pk_posted_players")),
    )
    op.create_table(
        "posts",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("claimed_at", sa.DateTime(), nullable=False),
        sa.Column("lease_until", sa.DateTime(), nullable=False),
        sa.Column("attempt_channel_id", sa.BigInteger(), nullable=True),
        sa.Column("attempt_title", sa.Text(), nullable=True),
        sa.Column("attempt_at", sa.DateTime(), nullable=True),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_posts"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "key", name=op.f("pk_posts")),
    )
    with op.batch_alter_table("posts", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_posts_claimed_at"), ["claimed_at"], unique=False)

    op.create_table(
        "salary_files",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("uploaded_at", sa.DateTime(), nullable=False),
        sa.Column("slate", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_salary_files"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_salary_files")),
    )
