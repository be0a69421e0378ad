PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv-lowest

.PHONY: run studio test claims test-lowest lint bench

run: .venv/installed
	@$(BIN)/realpolitik run europe

studio: .venv/installed
	@$(BIN)/realpolitik studio july-1914

# Some tests start a process, and each would compile the engine where Python is told to keep no bytecode.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q engine
	$(BIN)/pytest -q -n auto --dist worksteal -m "not claims"

# The statistical claims about the AIs, each of which takes many games.
claims: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m claims

# With the oldest version of each library that pyproject.toml allows. It needs Python 3.11.
test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/pytest -q -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	luacheck --quiet engine scripts tests

bench: .venv/installed-bench
	$(BIN)/python benchmarks/speed.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ .venv/installed

$(LOWEST)/installed: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) tools/lowest_bounds.py > $(LOWEST)/constraints.txt
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check \
		--constraint $(LOWEST)/constraints.txt --editable ".[dev]"
	@touch $@
