PYTHON ?= python3
BIN := .venv/bin

.PHONY: chromium demo test

demo: .venv/base
	$(BIN)/reteller demo

test: .venv/dev chromium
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

# For the page's tests, which skip without it.
chromium:
	@command -v chromium || command -v chromium-browser || command -v google-chrome || \
		{ [ "$$(id -u)" = 0 ] && command -v apt-get && apt-get update -qq && \
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium; } || \
		echo "No Chromium, and installing it takes root and apt: the browser tests will be skipped."
