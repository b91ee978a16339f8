"""Django's settings, derived from the environment. docs/settings.md describes each variable."""

import os
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from studio.config import data_folder, logs, oauth, sign_in
from studio.config.environment import read_environment
from studio.secrets import key_file

_environment = read_environment()

VERSION = version("genui-studio")
DATA_DIR = data_folder.prepare(_environment.data_dir)
PUBLIC_URL = _environment.public_url
SANDBOX_URL = _environment.sandbox_url
PROXY_COUNT = _environment.proxy_count
STATELESS = _environment.stateless
PROCESSES_PER_SERVER = _environment.processes_per_server
REDIS_URL = _environment.redis_url
ALLOWED_NETWORKS = _environment.allowed_networks
JOB_LEASE_SECONDS = _environment.job_lease_seconds
BROWSER = _environment.browser
UNSANDBOXED_CODE = _environment.unsandboxed_code
PROMPTS_DIR = _environment.prompts_dir
CACHE_ENTRIES = _environment.cache_entries
LLM_PROVIDER = _environment.llm_provider
LLM_BASE_URL = _environment.llm_base_url
LLM_MODEL = _environment.llm_model
LLM_API_KEY = _environment.llm_api_key
LLM_TIMEOUT_SECONDS = _environment.llm_timeout_seconds
LLM_CONCURRENCY = _environment.llm_concurrency
LLM_MONTHLY_TOKENS = _environment.llm_monthly_tokens
DRAIN_SECONDS = _environment.drain_seconds
METRICS_TOKEN = _environment.metrics_token
ENDPOINT_TOKEN = _environment.token
KEEP_CALLS_DAYS = _environment.keep_calls_days
KEEP_SCREENSHOTS_DAYS = _environment.keep_screenshots_days
KEEP_JOBS_DAYS = _environment.keep_jobs_days
KEEP_AUDIT_DAYS = _environment.keep_audit_days
# Set by `wrap` for its own processes: the "team/endpoint" that also answers at /mcp.
WRAPPED_ENDPOINT = os.environ.get("GENUI_WRAPPED_ENDPOINT", "")
WRAP_SECRET = data_folder.wrap_secret(DATA_DIR) if WRAPPED_ENDPOINT else ""
WRAP_NEEDS_SECRET = bool(WRAPPED_ENDPOINT) and not os.environ.get("GENUI_WRAP_NO_SECRET")

DEBUG = False
SECRET_KEY = _environment.secret_key or data_folder.generated_secret(DATA_DIR)
SECRET_KEY_FILE = None if _environment.secret_key else DATA_DIR / data_folder.KEY_FILE
_fallbacks = [_environment.fallback_secret_key, key_file.fallback_of(DATA_DIR / data_folder.KEY_FILE)]
SECRET_KEY_FALLBACKS = [key for key in _fallbacks if key]

LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS]
_public_host = urlsplit(PUBLIC_URL).hostname
for _host in filter(None, [_public_host, urlsplit(SANDBOX_URL).hostname]):
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
_is_loopback = _public_host in ("127.0.0.1", "localhost", "::1")
_is_local = PUBLIC_URL.startswith("http:") and _is_loopback
EXTERNAL_URL = "" if _is_local else PUBLIC_URL
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
    # HSTS on localhost would apply to every port.
    SECURE_HSTS_SECONDS = 0 if _is_loopback else _environment.hsts_days * 24 * 60 * 60
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
# Cookies ignore ports, so studios that run side by side on loopback need names of their own.
_cookie_prefix = f"genui_{DATA_DIR.name[-12:]}" if WRAPPED_ENDPOINT else "genui"
SESSION_COOKIE_NAME = f"{_cookie_prefix}_session"
CSRF_COOKIE_NAME = f"{_cookie_prefix}_csrf"

INSTALLED_APPS = [
    "studio",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "oauth2_provider",
]
MIDDLEWARE = [
    "studio.web.proxy.PublicAddressMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "studio.web.middleware.PageHeadersMiddleware",
    "studio.web.repeated_forms.RepeatedFormsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "studio.config.urls"
ASGI_APPLICATION = "studio.config.asgi.application"

# A wheel has templates/ and static/ inside the app, where Django finds them; a checkout has them beside it.
_checkout = Path(__file__).parents[2]
_is_checkout = not (_checkout / "studio" / "templates").is_dir()
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_checkout / "templates"] if _is_checkout else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "studio.web.sign_in.sign_in_context",
            ]
        },
    }
]
FORM_RENDERER = "studio.web.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [("genui", _checkout / "genui" / "host"), *([_checkout / "static"] if _is_checkout else [])]
SERVESTATIC_USE_FINDERS = True

DATABASES: dict[str, Any]
if _environment.database_url:
    DATABASES = {"default": dj_database_url.parse(_environment.database_url, engine="studio.database.postgresql")}
    DATABASES["default"]["OPTIONS"] = {
        # These detect a dead server in seconds, where TCP's defaults would take a quarter of an hour.
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        **DATABASES["default"].get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": 20, "timeout": 0.5, "reconnect_timeout": 1},
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "studio.sqlite3",
            # Several processes write: WAL lets them read meanwhile, and IMMEDIATE makes writers queue, not fail.
            "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 30},
        }
    }

CHANNEL_LAYERS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    # By itself, kombu waits forever for a Redis that has gone silent, and checks no certificate.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5, "max_retries": 0}
    CELERY_BROKER_USE_SSL = REDIS_URL.startswith("rediss:") and {"ssl_cert_reqs": "required"}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "health_check_interval": 10}], "prefix": "genui"},
        }
    }
else:
    CELERY_BROKER_TRANSPORT = "studio.messaging.broker:Transport"
    CELERY_BROKER_URL = "database://localhost"  # Unused, but kombu warns without a host.
    CHANNEL_LAYERS = {"default": {"BACKEND": "studio.messaging.channel_layer.DatabaseChannelLayer"}}

CELERY_IMPORTS = ["studio.jobs.tasks"]
CELERY_TASK_IGNORE_RESULT = True
# The sweeper sends a lost message again, so a request need not wait for a broker that is down.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 8
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

AUTH_USER_MODEL = "studio.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{validator}"}
    for validator in ("UserAttributeSimilarityValidator", "MinimumLengthValidator", "CommonPasswordValidator")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 60 * 60
ACCOUNT_ADAPTER = "studio.web.sign_in.PasswordRules"
ACCOUNT_DEFAULT_HTTP_PROTOCOL = urlsplit(PUBLIC_URL).scheme or "http"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = SOCIALACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_RATE_LIMITS = {"register_client": "30/m/ip"}
ALLAUTH_TRUSTED_PROXY_COUNT = PROXY_COUNT
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
SOCIALACCOUNT_ADAPTER = "studio.web.sign_in.SingleSignOnRules"
SOCIALACCOUNT_PROVIDERS = sign_in.identity_providers(_environment)
globals().update(sign_in.mail_settings(_environment))
OAUTH2_PROVIDER = oauth.provider_settings(EXTERNAL_URL)
SILENCED_SYSTEM_CHECKS = [
    "oauth2_provider.W008",  # Desktop clients need `http` redirects to return to loopback (RFC 8252).
    "security.W005",  # HSTS leaves out subdomains, which other services may use,
    "security.W021",  # and so it cannot ask for preloading.
]
# Counts sign-in attempts across processes. An attacker could flood a small cache to evict the counts.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "studio_attempts",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024
TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = logs.logging_settings(_environment, SECRET_KEY)
