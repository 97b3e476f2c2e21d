# docs/deployment.md says how to use this file.
x-twinset: &twinset
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://twinset:${POSTGRES_PASSWORD:?Put a password of letters and digits in .env}@postgres/twinset
    REDIS_URL: redis://redis/0
    TWINSET_URL: ${TWINSET_URL:-}
  volumes:
    # The secret, which is made on first start, and the spool that hands uploads to the workers.
    - data:/data
    - cache:/cache
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  migrate:
    <<: *twinset
    command: twinset setup
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *twinset
    command: gunicorn twinset.wsgi --bind 0.0.0.0:8000 --workers 2 --threads 4 --timeout 120
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s

  worker:
    <<: *twinset
    command: twinset worker --no-sweep
    healthcheck:
      test: [CMD-SHELL, "celery -A twinset.celery inspect ping | grep -q @$$(hostname)"]
      interval: 60s

  sweeper:
    <<: *twinset
    command: twinset worker --sweep-only

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: twinset
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a password of letters and digits in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, twinset]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Messages are only job ids, which the sweeper sends again, so nothing needs saving.
    command: redis-server --save ""
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  cache:
  postgres:
