PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test

demo: .venv/base
	$(BIN)/reteller demo

test: .venv/dev .venv/chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/dev: .venv/base constraints.txt
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[train,web,mcp,dev]'
	touch $@

# For the page's tests, which skip without it. Installing it takes root and apt.
.venv/chromium: .venv/base
	-command -v chromium || command -v google-chrome || \
		(apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium)
	touch $@
