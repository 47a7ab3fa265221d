"""Django's settings. docs/operating.md lists what the environment can change."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from league import environment

django_stubs_ext.monkeypatch()  # Lets Django's classes take type arguments at run time.

PACKAGE = Path(__file__).resolve().parent

# The league's own settings
DATA_FOLDER = environment.read_data_folder()
SITE_URL = environment.read_site_url()
REDIS_URL = environment.read_url("REDIS_URL", "redis", "rediss")
HEALTH_URL = environment.read_url("HEALTH_URL", "http", "https")
OUTAGE_SECONDS = environment.read_whole_number("OUTAGE_SECONDS", 30)
API_REQUESTS_PER_MINUTE = environment.read_whole_number("API_REQUESTS_PER_MINUTE", 300, least=1)
MAX_GUESTS = environment.read_whole_number("MAX_GUESTS", 200)
PUSH_HOSTS = environment.read_hosts("PUSH_HOSTS")
WEBHOOK_HOSTS = environment.read_hosts("WEBHOOK_HOSTS")
TABLE_HOOKS = "league.hooks"
WORK_STEPS = "league.steps"
IDENTITY_SECONDS = 3  # How long each process keeps the league's name and looks.
FRONT_PAGE_SECONDS = 10  # And the league's part of the front page.

DEBUG = environment.read_switch("DEBUG")
SECRET_KEY = environment.read_secret_key(DATA_FOLDER)
ROOT_URLCONF = "league.urls"
WSGI_APPLICATION = "league.wsgi.application"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English")]

INSTALLED_APPS = [
    "league",
    "league.competitions",
    "league.fair_play",
    "league.nights",
    "league.standings",
    "league.submissions",
    "league.transfer",
    "games.audience",
    "games.clock",
    "games.identity",
    "games.moderation",
    "games.notices",
    "games.talk",
    "games.tables",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "allauth.socialaccount.providers.google",
    "django_htmx",
    "ninja",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "league.middleware.forbid_caching",
    "league.middleware.LimitsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "league.middleware.answer_polls_early",
    "league.submissions.middleware.SubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "league.sign_in.middleware.SecondStepMiddleware",
    "accounts.middleware.TimeZoneMiddleware",
    "league.middleware.name_member",
    "league.views.guests.GuestMiddleware",
]

# A wheel carries the templates and the manual inside the package; a checkout has them at the top.
_FILES = PACKAGE.parent if (PACKAGE.parent / "manage.py").exists() else PACKAGE
MANUAL = _FILES / "docs"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_FILES / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    [
                        "django.template.loaders.filesystem.Loader",
                        "django.template.loaders.app_directories.Loader",
                        "games.tables.plugins.TemplateLoader",
                    ],
                )
            ],
            "builtins": [
                "django.templatetags.i18n",
                "games.tables.rendering.languages",
                "games.tables.rendering.tags",
                "league.common.tags",
                "league.previews.tags",
                "league.submissions.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "league.views.context_processors.add_waiting_tables",
                "league.views.context_processors.add_providers",
                "league.views.context_processors.add_sends_mail",
                "league.views.context_processors.add_identity",
                "games.notices.inbox.add_unread_count",
            ],
        },
    }
]

# Served straight from the package, so there is nothing to collect.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 300

DATABASES = {"default": environment.read_database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES: dict[str, dict[str, Any]] = {
    # For `{% cache %}`. A fragment's key holds all that it shows, so none is ever stale.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 8000},
    },
    # Sign-in limits live here, so every process must share it.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    "rates": {
        "BACKEND": "league.common.counts.SharedCounts",
        "LOCATION": str(DATA_FOLDER / "rates.sqlite3"),
    },
}
if REDIS_URL:
    # Every move is counted in "rates", so it has little patience.
    for _name, _seconds in {"default": 2, "rates": 0.25}.items():
        CACHES[_name] = {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": _seconds, "socket_timeout": _seconds},
        }

# Mail
_MAIL = environment.read_mail()
SENDS_MAIL = bool(_MAIL)
EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
globals().update(_MAIL)
EMAIL_FILE_PATH = DATA_FOLDER / "mail"
EMAIL_TIMEOUT = 20
_HOST = urlsplit(SITE_URL).hostname or ""
DEFAULT_FROM_EMAIL = os.environ.get("EMAIL_FROM") or f"Bluffhouse <bluffhouse@{_HOST}>"

# Accounts
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "accounts.backends.ModelBackend",
    "accounts.backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # Longer than any game.
ACCOUNT_ADAPTER = "league.adapter.Adapter"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signup.SignupExtras"
ACCOUNT_FORMS = {
    "add_email": "accounts.forms.ChangeAddressForm",
    "login": "accounts.forms.LoginForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "league.views.desk.forms.NewPasswordForm",
    "signup": "accounts.forms.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if _MAIL else "optional"
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_SESSION_REMEMBER = True
# A whole club may share one room's network, so the tight limits are those for one account.
ACCOUNT_RATE_LIMITS = {
    "signup": "60/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
    "reset_password": "60/m/ip,5/h/key",
    "reset_password_from_key": "60/m/ip",
    "manage_email": "10/h/user",
}
MFA_ADAPTER = "accounts.second_step.Adapter"
MFA_FORMS = {
    "activate_totp": "league.sign_in.forms.ActivateAppForm",
    "add_webauthn": "league.sign_in.forms.AddPasskeyForm",
    "edit_webauthn": "league.sign_in.forms.RenamePasskeyForm",
    "authenticate_webauthn": "league.sign_in.forms.PasskeyStepForm",
    "login_webauthn": "league.sign_in.forms.PasskeyLoginForm",
    "reauthenticate_webauthn": "league.sign_in.forms.PasskeyAgainForm",
}
MFA_SUPPORTED_TYPES = ["recovery_codes", "totp", "webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_RATE_LIMITS = {"webauthn_login": "120/m/ip"}
MFA_TOTP_TOLERANCE = 1  # For a phone whose clock is a little out.
# A site without mail confirms no address, and one with mail lets nobody in before it has.
MFA_ALLOW_UNVERIFIED_EMAIL = True
SOCIALACCOUNT_ADAPTER = "league.sign_in.adapter.Adapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # A newcomer chooses their name.
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5
SOCIALACCOUNT_PROVIDERS = {
    _provider: {"APP": _keys}
    for _provider in ("discord", "google")
    if (_keys := environment.read_client_keys(_provider.upper()))
}

# Security
_HTTPS = SITE_URL.startswith("https://")
ALLOWED_HOSTS = [f"[{_HOST}]" if ":" in _HOST else _HOST, "localhost", "127.0.0.1", "[::1]"]
CSRF_FAILURE_VIEW = "league.views.errors.csrf_failure"
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HTTPS else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _HTTPS else None
SECURE_REDIRECT_EXEMPT = [r"^health/"]
# The site speaks no TLS itself, so an https address means a proxy in front.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.read_whole_number(
    "ALLAUTH_TRUSTED_PROXY_COUNT", int(_HTTPS)
)
# LimitsMiddleware allows the larger size only at and beneath UPLOAD_PATHS.
LARGEST_REQUEST = 128 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024 + LARGEST_REQUEST
IMPORT_PATHS = ["/desk/import/", "/desk/roster/"]
CREST_PATH = "/desk/league/crest/"
UPLOAD_PATHS = (*IMPORT_PATHS, CREST_PATH, "/formats/")
# The editor of a hosted format sends about 25 for each poll.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Django logs the path of a refused request, which would show that someone tried to move.
    # So it logs no 4xx and no 503. `render_service_down` logs an outage without the path.
    "filters": {
        "not_503": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: getattr(record, "status_code", None) != 503,
        }
    },
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["not_503"]},
        "django.security.csrf": {"level": "ERROR"},
    },
}
