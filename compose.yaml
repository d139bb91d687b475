# Two replicas on one PostgreSQL, behind a proxy. docs/operations.md describes this layout.
# It needs Docker Compose 2.23.1 or later, which reads the proxy's settings from this file.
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
    stop_grace_period: 15s # Docker's usual 10 leave a busy machine nothing to spare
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
        # nginx would log paths, even with errors, and a table's path lets anyone watch it.
        access_log off;
        error_log stderr emerg;
        large_client_header_buffers 4 16k;
        client_max_body_size 1m;
        client_header_timeout 20s;
        client_body_timeout 20s;
        # Docker's DNS. nginx looks a name up again only if it is in a variable.
        resolver 127.0.0.11 valid=2s ipv6=off;
        resolver_timeout 5s;
        set $$replicas referee:8000;
        location / {
          proxy_pass http://$$replicas;
          proxy_connect_timeout 2s;
          proxy_http_version 1.1;
          proxy_set_header X-Forwarded-For $$remote_addr;
          proxy_set_header X-Forwarded-Host $$http_host;
          proxy_set_header X-Forwarded-Proto $$scheme;
          proxy_set_header X-Forwarded-Prefix "";
        }
        # nginx's own refusals, in the referee's form.
        error_page 400 405 414 494 501 505 =400 /.problem/400;
        error_page 413 /.problem/413;
        error_page 500 502 504 =503 /.problem/503;
        location /.problem/ {
          internal;
          client_max_body_size 0;
          default_type application/problem+json;
          add_header Access-Control-Allow-Origin * always;
          if ($$uri = /.problem/400) {
            return 400 '{"title":"Bad Request","status":400,"code":"bad_request","detail":"The request is malformed, or its address or a header is too long."}';
          }
          if ($$uri = /.problem/413) {
            return 413 '{"title":"Request Entity Too Large","status":413,"code":"body_too_large","detail":"The body is over the limit of 1 MB."}';
          }
          add_header Retry-After 5 always;
          return 503 '{"title":"Service Unavailable","status":503,"code":"busy","detail":"No replica of the referee is answering. Try again shortly."}';
        }
      }

volumes:
  lexicon:
  games:
