# Write DOMAIN=games.example.org into a file named .env, then run: docker compose up --detach --build
name: spieltisch

services:
  spieltisch:
    build: .
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    environment:
      SPIELTISCH_PUBLIC_URL: https://${DOMAIN:?Write DOMAIN=games.example.org into .env}
      SPIELTISCH_PASSWORD: ${PASSWORD:-}
      # It has no published port, so only Caddy reaches it.
      SPIELTISCH_TRUSTED_PROXIES: "*"
    volumes:
      - data:/data

  caddy:
    build:
      dockerfile_inline: |
        FROM caddy:2
        RUN chown -R 10001 /data /config
        USER 10001
    restart: unless-stopped
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: spieltisch:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
