"""The tables. A change here needs a migration: docs/architecture.md says how to make one."""

from datetime import UTC, date, datetime, time
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    MetaData,
    Text,
    TypeDecorator,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

# Stored in place of a host's key for a league that is pasted.
MANUAL = "manual"


class Moment(TypeDecorator[datetime]):
    """Stored as UTC with no zone, which SQLite and PostgreSQL treat alike."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s", "ix": "ix_%(column_0_label)s"}
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        int: BigInteger,
        float: Double,
        str: Text,
        datetime: Moment,
        list[str]: JSON,
        list[Any]: JSON,
        dict[str, Any]: JSON(none_as_null=True),
    }


def part_of_key() -> Any:
    return mapped_column(primary_key=True, autoincrement=False)


def deleted_with_league(table: str) -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        ["guild_id", "number"],
        ["league_links.guild_id", "league_links.number"],
        name=f"fk_{table}_league",
        ondelete="CASCADE",
    )


class Server(Base):
    __tablename__ = "servers"

    guild_id: Mapped[int] = part_of_key()
    channel_id: Mapped[int | None]
    post_time: Mapped[time]
    time_zone: Mapped[str]
    # A key of SYSTEMS, or "league" for `league_scoring`.
    scoring: Mapped[str]
    league_scoring: Mapped[dict[str, Any] | None]
    posts: Mapped[list[str]]
    failure: Mapped[str | None]
    failed_at: Mapped[datetime | None]
    # When the bot first found itself no longer in the server.
    absent_since: Mapped[datetime | None]


class OfServer(Base):
    """Rows that are deleted with their server."""

    __abstract__ = True

    guild_id: Mapped[int] = mapped_column(
        ForeignKey("servers.guild_id", ondelete="CASCADE"), primary_key=True, sort_order=-1
    )


class Post(OfServer):
    """The claim on a post, made before it is sent. Whoever holds the lease may send it."""

    __tablename__ = "posts"
    __table_args__ = (deleted_with_league("posts"),)

    key: Mapped[str] = part_of_key()
    claimed_at: Mapped[datetime] = mapped_column(index=True)
    lease_until: Mapped[datetime]
    # Set just before each send, so that after a crash the message can be looked for.
    attempt_channel_id: Mapped[int | None]
    attempt_title: Mapped[str | None]
    attempt_at: Mapped[datetime | None]
    message_id: Mapped[int | None]
    # Only for a direct message: its member and league, with either of which it is deleted.
    user_id: Mapped[int | None] = mapped_column(index=True)
    number: Mapped[int | None]


class PostedDay(OfServer):
    __tablename__ = "posted_days"

    day: Mapped[date] = part_of_key()
    season: Mapped[int]
    scoring: Mapped[dict[str, Any]]
    stored_at: Mapped[datetime]
    # Until its post is known to have arrived, a day's picks do not count and may be replaced.
    posted: Mapped[bool]
    # The day of the post that reported its grades.
    reported_on: Mapped[date | None]


class PostedPlayer(OfServer):
    __tablename__ = "posted_players"

    day: Mapped[date] = part_of_key()
    athlete_id: Mapped[int] = part_of_key()
    game_id: Mapped[int]
    name: Mapped[str]
    mean: Mapped[float]
    p10: Mapped[float]
    p90: Mapped[float]
    average: Mapped[float | None]
    # The grade: void when it is `graded` and has no `actual`.
    graded: Mapped[bool]
    actual: Mapped[float | None]


class PostedGame(OfServer):
    __tablename__ = "posted_games"

    day: Mapped[date] = part_of_key()
    game_id: Mapped[int] = part_of_key()
    # As scheduled when it was posted, and the real one once it is graded.
    tip: Mapped[datetime]
    home_id: Mapped[int]
    away_id: Mapped[int]
    home_chance: Mapped[float]
    graded: Mapped[bool]
    winner_id: Mapped[int | None]


class MemberPick(OfServer):
    __tablename__ = "member_picks"

    day: Mapped[date] = part_of_key()
    game_id: Mapped[int] = part_of_key()
    user_id: Mapped[int] = mapped_column(primary_key=True, index=True)
    name: Mapped[str]
    team_id: Mapped[int]
    # A pick counts only if this is before the real tip-off. None for one stored before times were kept.
    picked_at: Mapped[datetime | None]


class Follow(OfServer):
    __tablename__ = "follows"

    user_id: Mapped[int] = part_of_key()
    # "team" or "player".
    kind: Mapped[str] = part_of_key()
    subject_id: Mapped[int] = part_of_key()


class Watch(OfServer):
    """What a server was last told about a player who is followed there."""

    __tablename__ = "watches"

    athlete_id: Mapped[int] = part_of_key()
    # As told, by the injury list that was fetched at `told_at`. No status means that he was not on it.
    status: Mapped[str | None]
    chance: Mapped[float]
    told_at: Mapped[datetime]
    # How far his teammates' injuries have moved his projection since, in DraftKings points.
    untold_points: Mapped[float]
    # What an alert says, from the attempt to send it until it is known to have arrived.
    sending: Mapped[dict[str, Any] | None]
    # His `Outlook` when it last changed, from which the next move is measured.
    seen_at: Mapped[datetime]
    game_id: Mapped[int]
    team_id: Mapped[int | None]
    teammates: Mapped[str | None]
    mean: Mapped[float | None]


class LeagueLink(OfServer):
    """One of a server's leagues."""

    __tablename__ = "league_links"

    # From 1 in each server.
    number: Mapped[int] = part_of_key()
    name: Mapped[str]
    # Its channel once the server has several leagues. None for the channel of /setup.
    channel_id: Mapped[int | None]
    # A host's key, or MANUAL.
    host: Mapped[str]
    league_id: Mapped[str]
    sealed_cookies: Mapped[str | None]
    # Its `TypedRules`.
    rules: Mapped[dict[str, Any]]
    # Its `PastedLeague`, which is kept but not used while a host is linked. Loaded only on request, being large.
    pasted: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    # Its scoring or categories as last read, so that player commands need not wait for the host.
    measure: Mapped[Any | None] = mapped_column(JSON(none_as_null=True))

    @property
    def hosted(self) -> bool:
        return self.host != MANUAL


class Manager(OfServer):
    """A member's team and preferences in one league."""

    __tablename__ = "managers"
    __table_args__ = (deleted_with_league("managers"),)

    number: Mapped[int] = part_of_key()
    user_id: Mapped[int] = part_of_key()
    # Empty if he has no team. The name finds it again in the next season's league.
    team_key: Mapped[str]
    team_name: Mapped[str]
    # The keys of the teams whose rosters he pasted as his own, which /forget deletes.
    pasted_keys: Mapped[list[str]]
    # His `Preferences`.
    preferences: Mapped[dict[str, Any]]


class LeagueNote(OfServer):
    """What a league's posts remember from one round to the next."""

    __tablename__ = "league_notes"
    __table_args__ = (deleted_with_league("league_notes"),)

    number: Mapped[int] = part_of_key()
    key: Mapped[str] = part_of_key()
    value: Mapped[Any] = mapped_column(JSON)
    saved_at: Mapped[datetime]


class Subscription(OfServer):
    """The direct messages that a member has asked for, about his team in one league."""

    __tablename__ = "subscriptions"
    __table_args__ = (deleted_with_league("subscriptions"),)

    number: Mapped[int] = part_of_key()
    user_id: Mapped[int] = part_of_key()
    # Empty once he has stopped them.
    kinds: Mapped[list[str]]
    time_zone: Mapped[str]
    # Equal if he has no quiet hours.
    quiet_from: Mapped[time]
    quiet_until: Mapped[time]
    # When Discord refused a message. None is tried until he asks again.
    closed_at: Mapped[datetime | None]
    # How many have arrived, which numbers the next one's claim.
    sent: Mapped[int]
    # The day on which he was told each recent fact, by its key.
    told: Mapped[dict[str, Any]]
    # Likewise for a message's facts, from the attempt to send it until it is known to have arrived.
    sending: Mapped[dict[str, Any]]


class DraftBoard(OfServer):
    """One member's record of a draft. It needs no league, so it is deleted with its league by hand."""

    __tablename__ = "draft_boards"

    # The league's, or 1 in a server that has none.
    number: Mapped[int] = part_of_key()
    user_id: Mapped[int] = part_of_key()
    # In any other season the board is empty.
    season: Mapped[int]
    # His `Board`.
    board: Mapped[dict[str, Any]]


class SalaryFile(OfServer):
    """The last salary list uploaded in a server, with nobody's contest entries in it."""

    __tablename__ = "salary_files"

    uploaded_at: Mapped[datetime]
    slate: Mapped[dict[str, Any]]
