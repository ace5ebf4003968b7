PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test

demo: .venv/base
	$(BIN)/reteller demo

test: .venv/dev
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
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[train,web,dev]'
	touch $@
