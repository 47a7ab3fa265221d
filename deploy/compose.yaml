# Put SITE_URL and POSTGRES_PASSWORD in a file named .env beside this one: see docs/deploying.md.
# For signing in with Discord, add DISCORD_CLIENT_ID and DISCORD_CLIENT_SECRET; likewise GOOGLE_.
name: bluffhouse

x-bluffhouse: &bluffhouse
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://bluffhouse:${POSTGRES_PASSWORD:?}@postgres/bluffhouse
    REDIS_URL: redis://redis:6379/0
    HEALTH_URL: http://proxy:8080/health/
  # Shared, so that every part has the same secret key and push key.
  volumes: [data:/data]

x-part: &part
  <<: *bluffhouse
  restart: unless-stopped
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

x-web: &web
  <<: *part
  command: bluffhouse serve --only web --host 0.0.0.0 --port 8000

services:
  migrate:
    <<: *bluffhouse
    command: bluffhouse migrate
    depends_on:
      postgres: { condition: service_healthy }

  web-1: *web
  web-2: *web

  worker:
    <<: *part
    command: bluffhouse serve --only worker
    deploy: { replicas: 2 }

  beat:
    <<: *part
    command: bluffhouse serve --only beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: bluffhouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, which the server that sets up a new database does not answer.
      test: pg_isready --host 127.0.0.1 --username bluffhouse
      interval: 2s
      retries: 60

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

  proxy:
    image: caddy:2
    restart: unless-stopped
    # SITE_URL is cut after its host. Caddy would take a last slash to mean the home page alone.
    command: sh -c 'exec env SITE_URL=$$(echo $$SITE_URL | cut -d/ -f1-3) caddy run --config /etc/caddy/Caddyfile'
    environment:
      SITE_URL: ${SITE_URL:?}
      WEB_SERVERS: web-1:8000 web-2:8000
      HEALTH_LISTENS_ON: 0.0.0.0
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

networks:
  default:
    # Without it Docker relays IPv6 visitors from one address, and they share one sign-in limit.
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd6b:1f0c:95e2::/64" }]

volumes:
  data:
  postgres:
  certificates:
