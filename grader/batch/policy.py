"""Due dates and late penalties: what stands between a score and a mark."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from decimal import ROUND_DOWN, Decimal
from typing import Any, Protocol
from zoneinfo import ZoneInfo

from grader.batch.adjustments import Adjustment
from grader.batch.times import BadTime, parse_time
from grader.errors import KitError
from grader.messages import _

DAY = timedelta(days=1)


class Timed(Protocol):
    @property
    def entry(self) -> str: ...
    @property
    def submitted(self) -> datetime | None: ...
    @property
    def late(self) -> bool | None: ...


@dataclass(frozen=True, slots=True)
class Terms:
    """What applies to one student, whatever their score."""

    adjustment: Adjustment
    submitted: datetime | None
    # None: there is no due date, no work, or no usable time.
    days_late: int | None = None
    percent_off: Decimal = Decimal(0)
    time_unknown: bool = False

    def penalty(self, raw: Decimal) -> Decimal:
        return (raw * self.percent_off / 100).quantize(Decimal("0.01"), ROUND_DOWN)


@dataclass(frozen=True)
class LatePolicy:
    due: datetime | None = None
    timezone: str = ""
    percent_per_day: float = 0
    grace_minutes: float = 0
    max_days: int | None = None
    # Which attempt counts: latest, best or last_on_time.
    attempt: str = "latest"

    @classmethod
    def read(cls, settings: Mapping[str, Any], assignment: str) -> "LatePolicy":
        own = settings.get("assignments", {}).get(assignment, {})
        due = own.get("due")
        if isinstance(due, date) and not isinstance(due, datetime):
            due = datetime.combine(due, time(23, 59, 59))
        try:
            due = None if due is None else parse_time(str(due))[0]
        except BadTime as error:
            why = _(str(error), text=f"due = {own['due']}")
            raise KitError(f"course.toml: {why}") from None
        try:
            zone = ZoneInfo(settings["timezone"]).key if "timezone" in settings else ""
        except (KeyError, ValueError, OSError):
            raise KitError(
                _(
                    "course.toml: unknown timezone {name}. Write one like 'Asia/Shanghai'.",
                    name=repr(settings["timezone"]),
                )
            ) from None
        attempt = own.get("attempt", settings.get("attempt", cls.attempt))
        return cls(due, zone, attempt=attempt, **settings.get("late", {}) | own.get("late", {}))

    @property
    def zone(self) -> tzinfo | None:
        if self.timezone:
            return ZoneInfo(self.timezone)
        return self.due.tzinfo if self.due else None

    def terms(self, work: Timed | None, adjustment: Adjustment) -> Terms:
        submitted = adjustment.submitted or (work.submitted if work else None)
        due = adjustment.due or self.due
        if not (work and due):
            return Terms(adjustment, submitted)
        if not submitted:
            if work.late is False:
                return Terms(adjustment, None, days_late=0)
            return Terms(adjustment, None, time_unknown=True)
        if not self.zone and bool(submitted.tzinfo) != bool(due.tzinfo):
            raise KitError(
                _(
                    "{work}: {submitted} and the due date {due} cannot be compared. "
                    'Add a line such as timezone = "Asia/Shanghai" at the top of course.toml.',
                    work=work.entry,
                    submitted=submitted,
                    due=due,
                )
            )
        days = self._days_late(self._local(submitted), self._local(due))
        is_too_late = self.max_days is not None and days > self.max_days
        percent = 100 if is_too_late else days * Decimal(str(self.percent_per_day))
        return Terms(adjustment, submitted, days, Decimal(min(percent, 100)))

    def _days_late(self, submitted: datetime, due: datetime) -> int:
        """When the clocks change, the clock or the hours that passed count, whichever is kinder."""
        passed = submitted.astimezone(UTC) - due.astimezone(UTC)
        if passed <= timedelta(minutes=self.grace_minutes):
            return 0
        on_the_clock = submitted.replace(tzinfo=None) - due.replace(tzinfo=None)
        return max(1, math.ceil(min(passed, on_the_clock) / DAY))

    def is_before_due(self, moment: datetime) -> bool:
        return bool(self.due and self._local(moment) < self._local(self.due) - timedelta(minutes=1))

    def _local(self, moment: datetime) -> datetime:
        zone = self.zone or UTC
        return moment.replace(tzinfo=moment.tzinfo or zone, microsecond=0).astimezone(zone)
