# The studio on PostgreSQL and Redis, behind HAProxy.
# docs/deployment.md#docker-compose says what to put in compose.env.
x-studio: &studio
  build: .
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Longer than GENUI_DRAIN_SECONDS, so that calls and generations can finish.
  stop_grace_period: 30s
  env_file: [compose.env]
  environment:
    GENUI_SECRET_KEY: ${GENUI_SECRET_KEY:?set it in compose.env}
    GENUI_DATABASE_URL: postgres://genui:${POSTGRES_PASSWORD:?set it in compose.env}@postgres/genui
    GENUI_REDIS_URL: redis://redis:6379/0
    GENUI_PUBLIC_URL: ${GENUI_PUBLIC_URL:-http://127.0.0.1:8000}
    GENUI_PROXY_COUNT: ${GENUI_PROXY_COUNT:-1}
    GENUI_LOG_FORMAT: ${GENUI_LOG_FORMAT:-json}
  depends_on:
    migrate: { condition: service_completed_successfully }

x-web: &web
  <<: *studio
  command: [daphne, --bind, 0.0.0.0, --port, "8000", --verbosity, "0", "studio.config.asgi:application"]
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
    interval: 10s
    start_period: 60s

services:
  proxy:
    image: haproxy:3.2-alpine
    restart: unless-stopped
    # The proxy is stopped first, and needs time to finish the calls that are still open.
    stop_grace_period: 20s
    command: [haproxy, -f, /usr/local/etc/haproxy/haproxy.cfg]
    volumes: ["./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      web-1: { condition: service_healthy }
      web-2: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8000/proxyz"]
      interval: 10s

  web-1: *web
  web-2: *web

  worker:
    <<: *studio
    command:
      [celery, --quiet, --app, studio.config.celery, worker, --without-gossip, --without-mingle, --without-heartbeat]
    deploy: { replicas: 2 }
    healthcheck:
      test: [CMD, genui-studio, status, --here, worker]
      interval: 30s
      start_period: 60s

  scheduler:
    <<: *studio
    command: [genui-studio, schedule]
    healthcheck:
      test: [CMD, genui-studio, status, --here, scheduler]
      interval: 30s
      start_period: 60s

  migrate:
    <<: *studio
    command: [genui-studio, prepare]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    # Each process of the studio keeps up to 20 connections.
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: genui
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in compose.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, genui]
      interval: 5s

  # Redis persists nothing: jobs are rows in PostgreSQL, and their messages are sent again if they are lost.
  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  postgres:
