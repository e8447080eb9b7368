"""Logging for long-lived processes, with secrets redacted."""

import logging
import re
from collections.abc import Iterable

# ESPN's cookies, a password in a URL, and the token in an interaction's address.
_SECRET_PATTERNS = re.compile(
    r"(?i)((?:espn_s2|swid)\W{1,4})[^\s;'\"]+|(://[^\s:/@]+:)\S+(?=@)|(/(?:webhooks|interactions)/\d+/)[\w.-]+"
)


class Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return _SECRET_PATTERNS.sub(lambda found: f"{found[1] or found[2] or found[3]}[secret]", text)


def start_logging(secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    for chatty in ("httpx", "apscheduler", "alembic", "matplotlib"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
