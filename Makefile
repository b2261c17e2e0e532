PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench bench-load

run: .venv/app-installed
	$(BIN)/war dashboard $(ARGS)

test: lint
	$(BIN)/pytest $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.search

bench-load: .venv/dev-installed
	$(BIN)/python -m benchmarks.load

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("War Lab needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -e .
	touch $@

.venv/dev-installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --quiet -e ".[dev,cluster]"
	touch $@ .venv/app-installed
