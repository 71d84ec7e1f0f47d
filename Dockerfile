# Untested: this image has never been built.
FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1
RUN useradd --uid 10001 --user-group --no-create-home dingning \
    && install -d -o dingning -g dingning -m 0700 /data

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
# The defaults, config.yaml and data, then suit every command: `docker compose exec dingning python robot.py trace 7`.
RUN ln -s /data data && python -m compileall -q .

USER dingning
VOLUME /data
ENTRYPOINT ["python", "robot.py"]
CMD ["run"]
