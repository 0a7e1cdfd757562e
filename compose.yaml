# Matinee on PostgreSQL. `.env` must hold MATINEE_TELEGRAM_TOKEN, and a POSTGRES_PASSWORD of letters and digits.
# More workers: docker compose up --detach --scale bot=3
services:
  bot:
    build: .
    env_file: .env
    environment:
      MATINEE_HOME: /data
      MATINEE_DATABASE_URL: postgresql://matinee:${POSTGRES_PASSWORD:?add it to .env}@database/matinee
    volumes:
      - bot:/data
    depends_on:
      database:
        condition: service_healthy
    init: true
    restart: unless-stopped
    stop_grace_period: 40s
    logging:
      driver: local # It rotates the logs; the default driver does not.

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: matinee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add it to .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, matinee]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging:
      driver: local

volumes:
  bot:
  database:
