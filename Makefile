# Needs only Python 3.11+ and make. Pass options with ARGS, as in: make demo ARGS="--port 8080"
PYTHON ?= python3
UV := $(shell command -v uv 2>/dev/null || echo .tools/bin/uv)
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

.PHONY: demo run test test-all lint bench install install-dev

demo: install
	$(BIN)/twinset demo $(ARGS)

run: install
	$(BIN)/twinset serve $(ARGS)

test: install-dev
	$(PYTEST) $(ARGS)

# The whole suite on throwaway PostgreSQL and Redis servers.
test-all: install-dev
	$(BIN)/python -m tests.support.servers $(PYTEST) --services $(ARGS)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	TWINSET_HOME=.tools/lint $(BIN)/mypy
	TWINSET_HOME=.tools/lint $(BIN)/twinset makemigrations --check --dry-run

bench: install-dev
	$(BIN)/python -m benchmarks $(ARGS)

install: $(UV)
	$(UV) sync --frozen --inexact --no-dev --python $(PYTHON)

install-dev: $(UV)
	$(UV) sync --frozen --inexact --all-extras --python $(PYTHON)

.tools/bin/uv:
	{ $(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv; } \
		|| $(PYTHON) -m pip install --quiet --upgrade --target .tools uv
