# Untested. config.yaml must name an account, and user 10001 must be able to read it: see docs/operation.md.
services:
  dingning:
    build: .
    restart: unless-stopped
    init: true
    env_file:
      - path: .env # NAME=value lines, for each ${NAME} in the settings
        required: false
    volumes:
      - data:/data
      - type: bind
        source: ./config.yaml
        target: /app/config.yaml
        read_only: true
    # For the dashboard, with `listen: 0.0.0.0:8700` and a token in the settings:
    # ports: ["127.0.0.1:8700:8700"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # It rotates.

volumes:
  data:
