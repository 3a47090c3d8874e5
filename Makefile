PYTHON ?= python3
BIN := .venv/bin

# `run` passes these on through the environment, so the shell never reads them as syntax.
override FROM := $(value FROM)
override Q := $(value Q)
export FROM Q

.PHONY: run quick test test-agents test-voice check clean

# Your own folder may hold PDFs and the like, which the sample notes do not.
run: .venv/$(if $(FROM),files,base)
	@$(BIN)/python examples/demo.py

quick: .venv/dev
	$(BIN)/pytest -q -n auto -m "not slow and not thorough"

test: .venv/dev
	$(BIN)/pytest -q -n auto

# Installs six real coding agents into .envs, and runs them with no network.
test-agents: .venv/dev
	$(BIN)/pytest -q -rs tests/agents

# Needs espeak-ng. The first run converts a speech model in .envs, which takes PyTorch.
test-voice: .venv/dev
	$(BIN)/python -m pip install -q -e ".[voice]"
	$(BIN)/pytest -q tests/voice

check: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf .venv .envs build dist *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/files: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[files]"
	@touch $@ .venv/base

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[all,dev]"
	@touch $@ .venv/base .venv/files
