# Two replicas on one PostgreSQL, behind a proxy. docs/operations.md describes this layout.
services:
  proxy:
    image: nginx:1.28-alpine
    ports: ["8000:80"]
    configs:
      - source: proxy
        target: /etc/nginx/conf.d/default.conf
    depends_on: [referee]
    restart: unless-stopped

  referee:
    build: .
    deploy:
      replicas: 2
    environment:
      MOLSCRABBLE_DATABASE_URL: postgresql://molscrabble@database/molscrabble
      MOLSCRABBLE_PROXIES: "1"
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["lexicon:/data"] # shared, so that both replicas follow the same house rulings
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: molscrabble
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["games:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --username molscrabble
      interval: 5s
    restart: unless-stopped

configs:
  proxy:
    content: |
      server {
        listen 80;
        large_client_header_buffers 4 16k;
        location / {
          proxy_pass http://referee:8000;
          proxy_http_version 1.1;
          proxy_set_header X-Forwarded-For $$remote_addr;
          proxy_set_header X-Forwarded-Host $$http_host;
          proxy_set_header X-Forwarded-Proto $$scheme;
          proxy_set_header X-Forwarded-Prefix "";
        }
      }

volumes:
  lexicon:
  games:
