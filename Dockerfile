FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/twinset uv sync --frozen --no-dev --no-editable --extra gunicorn --no-cache

FROM python:3.11-slim
RUN useradd --uid 1000 --create-home twinset && install -d -o twinset -m 700 /data /cache
COPY --from=build /opt/twinset /opt/twinset
ENV PATH=/opt/twinset/bin:$PATH TWINSET_HOME=/data TWINSET_CACHE=/cache HF_HOME=/cache/hub PYTHONUNBUFFERED=1
USER twinset
WORKDIR /home/twinset
EXPOSE 8000
CMD ["twinset", "serve", "--host", "0.0.0.0"]
