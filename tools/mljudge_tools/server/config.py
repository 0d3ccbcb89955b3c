"""Where a site keeps its data and how it is reached. Workers inherit this in the environment."""

import ipaddress
import json
import os
import secrets
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from mljudge.errors import UserError

_VARIABLE = "MLJUDGE_SERVER_CONFIG"
KEY_FILE = "secret_key"
SITE_FILE = "site.sqlite3"
QUEUE_FILE = "queue.sqlite3"
_OWN_FILES = (KEY_FILE, SITE_FILE, QUEUE_FILE, ".gitignore")


class Config(NamedTuple):
    """`database` is a PostgreSQL URL, or empty for SQLite. A remote worker has no `data` folder."""

    data: str = ""
    database: str = ""
    host: str = "127.0.0.1"
    url: str = ""

    @property
    def local(self) -> bool:
        """Whether only this machine can reach the site."""
        return not self.url and is_loopback(self.host)

    @property
    def https(self) -> bool:
        return self.url.startswith("https:")

    @property
    def queue_url(self) -> str:
        if self.database:
            return "postgresql:" + self.database.partition(":")[2]
        return f"sqlite:///{self.data}/{QUEUE_FILE}"


def is_loopback(host: str) -> bool:
    """Whether a name or an address stands for this machine alone."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def current() -> Config:
    """The configuration of this process."""
    return Config(*json.loads(os.environ.get(_VARIABLE, "[]")))


def activate(config: Config, settings: str = "settings") -> None:
    """Set Django up. Modules that use the models can be imported only after this."""
    import django

    if config.database and not config.database.startswith(("postgresql://", "postgres://")):
        raise UserError("the database URL must look like postgresql://USER:PASSWORD@HOST/NAME")
    os.environ[_VARIABLE] = json.dumps(config)
    os.environ["DJANGO_SETTINGS_MODULE"] = f"{__package__}.deploy.{settings}"
    try:
        django.setup()
    except ValueError as error:
        raise UserError(f"the database URL is not valid: {error}") from None


def public_url(url: str) -> str:
    """The origin that `--url` names."""
    try:
        parts = urlsplit(url.lower())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or parts.path.strip("/") or parts.query or parts.username:
        raise UserError(f"--url {url}: give a scheme and a host, like https://judge.example.org")
    return f"{parts.scheme}://{parts.netloc}"


def prepare_folder(path: str) -> str:
    """Make the data folder and its secret key, for this user's eyes only. Returns its real path."""
    folder = Path(path).resolve()
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{path}: not a folder")
    if "?" in str(folder) or "%" in str(folder):
        raise UserError(f"{folder}: SQLite's address cannot hold ? or %; choose another folder")
    os.umask(0o077)
    folder.mkdir(parents=True, exist_ok=True)
    entries = list(folder.iterdir())
    own = [entry for entry in entries if entry.name.startswith(_OWN_FILES[:3])]
    # A folder that also holds other things, such as a home, is not ours to change.
    if all(entry.name.startswith(_OWN_FILES) for entry in entries):
        folder.chmod(0o700)
    if not entries:
        (folder / ".gitignore").write_text("*\n")
    for entry in own:
        entry.chmod(0o600)
    key = folder / KEY_FILE
    if not (key.exists() and key.stat().st_size):
        key.write_text(secrets.token_urlsafe(48))
    return str(folder)
