"""Django's settings, derived from the configuration."""

import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from mljudge_tools.server import config

_config = config.current()

# A remote worker signs nothing.
SECRET_KEY = (
    Path(_config.data, config.KEY_FILE).read_text() if _config.data else secrets.token_urlsafe()
)

_database: dict[str, Any]
if _config.database:
    _database = dict(dj_database_url.parse(_config.database))
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": Path(_config.data, config.SITE_FILE) if _config.data else ":memory:",
        "OPTIONS": {
            # A commit is on the disk before a submission is acknowledged.
            # Each thread has a cache of its own, here 256 KiB, of what the kernel caches anyway.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            " PRAGMA cache_size=-256",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }
_database.update(CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=True)
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Naming the hosts keeps another site from reaching a loopback server by rebinding its own name.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _config.host]
if _config.url:
    _name = urlsplit(_config.url).hostname or ""
    ALLOWED_HOSTS.append(f"[{_name}]" if ":" in _name else _name)
    CSRF_TRUSTED_ORIGINS = [_config.url]
elif not _config.local:
    ALLOWED_HOSTS = ["*"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _config.https
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if _config.https else 0
SESSION_COOKIE_NAME = "mljudge_session"
CSRF_COOKIE_NAME = "mljudge_csrf"
CSRF_FAILURE_VIEW = "mljudge_tools.server.deploy.middleware.csrf_failure"

INSTALLED_APPS = [
    "mljudge_tools.server",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_ace",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "mljudge_tools.server.deploy.middleware.Guard",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "mljudge_tools.server.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "mljudge_tools.server.rounds.access.frame",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600
# An organiser may select a whole page of rows.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

AUTH_USER_MODEL = "server.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "problems"

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},
    },
}
