# A team server on PostgreSQL, reachable from this machine alone. See docs/running-a-server.md.
services:
  gatelog:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:4400:4400"]
    environment:
      GATELOG_URL: ${GATELOG_URL:-http://localhost:4400}
      GATELOG_DATABASE: postgres://gatelog@postgres/gatelog
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      GATELOG_VAULT_KEY: ${GATELOG_VAULT_KEY:?Set GATELOG_VAULT_KEY in .env}
      GATELOG_SMTP_URL: ${GATELOG_SMTP_URL:-}
      GATELOG_MAIL_FROM: ${GATELOG_MAIL_FROM:-}
      GATELOG_OIDC_ISSUER: ${GATELOG_OIDC_ISSUER:-}
      GATELOG_OIDC_CLIENT: ${GATELOG_OIDC_CLIENT:-}
      GATELOG_OIDC_SECRET: ${GATELOG_OIDC_SECRET:-}
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: gatelog
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=gatelog"]
      interval: 2s
      retries: 30

volumes:
  postgres:
