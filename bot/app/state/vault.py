"""Encrypts the credentials of private leagues. The key is not in the database, so a backup cannot reveal them."""

import base64
import hashlib
import json
import os
import secrets
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock, Timeout

from engine.core.errors import InputError, NotReadyError
from engine.sources.hosts.host import Credentials
from engine.store.files import replacing

KEY_FILE = "secret.key"
LOCK_SECONDS = 5.0


class Vault:
    def __init__(self, data_dir: Path, key: str | None) -> None:
        self._file, self._key = data_dir / KEY_FILE, key

    def seal(self, guild_id: int, credentials: Credentials) -> str:
        return self._cipher(guild_id).encrypt(json.dumps(dict(credentials.values)).encode()).decode()

    def open(self, guild_id: int, sealed: str, what: str) -> Credentials:
        """Decrypts credentials. `what` names them in the error."""
        try:
            return Credentials(json.loads(self._cipher(guild_id).decrypt(sealed)))
        except InvalidToken:
            raise InputError(
                f"My secret key has changed, so the {what} are lost. An admin can /league link again."
            ) from None

    def _cipher(self, guild_id: int) -> Fernet:
        """A key for each server, so that credentials copied to another's row are useless."""
        material = f"{self._key or self._key_from_file()}:{guild_id}".encode()
        return Fernet(base64.urlsafe_b64encode(hashlib.sha256(material).digest()))

    def _key_from_file(self) -> str:
        if not self._file.exists():
            try:
                with FileLock(self._file.with_suffix(".lock"), timeout=LOCK_SECONDS):
                    self._make_key_file()
            except Timeout:
                raise NotReadyError(f"Another process is still making {KEY_FILE}. Try again in a minute.") from None
        return self._file.read_text().strip()

    def _make_key_file(self) -> None:
        if not self._file.exists():
            with (
                replacing(self._file) as draft,
                os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file,
            ):
                file.write(secrets.token_urlsafe(32))
