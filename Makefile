PYTHON ?= python3
BIN := .venv/bin

MAKEFLAGS += --no-print-directory
PYTEST := $(BIN)/pytest --numprocesses=logical --maxprocesses=4
COMPILE := $(BIN)/python -c 'import war_engine as war; war.simulate(games=1); list(war.replay())'
IS_COMPILED := $(BIN)/python -c 'from war_engine.kernel.entries import play_games as entry; raise SystemExit(not entry._cache.is_saved)'

.PHONY: run test test-slow kernel checked-kernel lint lint-types lint-python lint-js bench bench-load

run: .venv/app-installed
	$(BIN)/war dashboard $(ARGS)

# The compiler has one core, and the linters follow each other on the other.
test: .venv/dev-installed
	$(MAKE) --jobs=2 kernel lint
	$(PYTEST) --dist=worksteal -m "not slow" $(ARGS)

# A test compiles the checked kernel, unless a core would stand idle now.
# Whole files are handed out, in the order that tests/conftest.py gives them.
test-slow: .venv/dev-installed
	@$(IS_COMPILED) || $(MAKE) --jobs=2 kernel checked-kernel
	$(PYTEST) --dist=loadfile --no-loadscope-reorder -m slow $(ARGS)

# Compiled once here, so that every test worker and server finds it in the cache.
kernel: .venv/dev-installed
	$(COMPILE)

checked-kernel: .venv/dev-installed
	WAR_LAB_CHECKED_KERNEL=1 $(COMPILE)

lint: lint-types lint-js lint-python

lint-types: .venv/dev-installed
	$(BIN)/mypy

lint-python: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

ifneq ($(and $(shell command -v node 2>/dev/null),$(shell command -v npm 2>/dev/null)),)
lint-js: node_modules/.package-lock.json
	node_modules/.bin/eslint --max-warnings=0 .
else ifdef CI
lint-js:
	$(error The JavaScript linter needs node and npm on PATH, and may not be skipped with CI set)
else
lint-js:
	@echo "Skipped the JavaScript linter: it needs node and npm on PATH."
endif

# A benchmark that misses its target fails, but only after the rest have run.
BENCH = failed=0; for each in $(1); do $(BIN)/python -m benchmarks.$$each || failed=1; done; exit $$failed

bench: .venv/dev-installed
	$(call BENCH,speed release search every_deal solving first_wait)

bench-load: .venv/dev-installed
	$(call BENCH,first_visit memory load)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("War Lab needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -e .
	touch $@

.venv/dev-installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --quiet --no-compile -e ".[dev,cluster]"
	-$(BIN)/python -m compileall -qq -j0 -x '[/]tests[/]' .venv/lib # on every core, where pip uses one
	touch $@ .venv/app-installed

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts
