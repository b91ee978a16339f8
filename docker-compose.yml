# The studio on PostgreSQL and Redis. docs/deployment.md says what to put in compose.env.
x-studio: &studio
  build: .
  restart: unless-stopped
  environment:
    GENUI_SECRET_KEY: ${GENUI_SECRET_KEY:?set it in compose.env}
    GENUI_DATABASE_URL: postgres://genui:${POSTGRES_PASSWORD:?set it in compose.env}@postgres/genui
    GENUI_REDIS_URL: redis://redis:6379/0
    GENUI_PUBLIC_URL: ${GENUI_PUBLIC_URL:-http://127.0.0.1:8000}
    GENUI_PROXY_COUNT: ${GENUI_PROXY_COUNT:-}
    GENUI_EMAIL_URL: ${GENUI_EMAIL_URL:-}
    GENUI_EMAIL_FROM: ${GENUI_EMAIL_FROM:-}
    GENUI_OIDC_URL: ${GENUI_OIDC_URL:-}
    GENUI_OIDC_CLIENT_ID: ${GENUI_OIDC_CLIENT_ID:-}
    GENUI_OIDC_CLIENT_SECRET: ${GENUI_OIDC_CLIENT_SECRET:-}
    GENUI_OIDC_NAME: ${GENUI_OIDC_NAME:-}
    GENUI_ALLOWED_NETWORKS: ${GENUI_ALLOWED_NETWORKS:-}
    GENUI_LLM_BASE_URL: ${GENUI_LLM_BASE_URL:-}
    GENUI_LLM_MODEL: ${GENUI_LLM_MODEL:-}
    GENUI_LLM_API_KEY: ${GENUI_LLM_API_KEY:-}

services:
  web:
    <<: *studio
    command: [genui-studio, serve, --host, 0.0.0.0, --web-processes, "2", --workers, "0"]
    init: true
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *studio
    command: [celery, --app, studio.config.celery, worker, --without-gossip, --without-mingle, --without-heartbeat]
    depends_on:
      web: { condition: service_healthy } # It applies the migrations.

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: genui
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in compose.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, genui]
      interval: 5s

  # It needs no volume: jobs are rows in PostgreSQL, and their messages are sent again if they are lost.
  redis:
    image: redis:8
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  postgres:
