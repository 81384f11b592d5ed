PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml

# Without cached bytecode, every process that the tests start compiles the libraries again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint lock

demo: .venv/.installed  ## Set up .venv and draw a chart, with no key
	$(BIN)/askplot ask "life expectancy by continent over time" --out chart.html

test: .venv/.installed-dev  ## Run the tests
	$(BIN)/pytest -n auto -m "not slow"

test-slow: .venv/.installed-ci  ## Run the tests that install packages, start Prompt Flow or Spark, or sweep many examples
	$(BIN)/pytest -n 2 --dist loadfile -m slow

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src
	$(BIN)/mypy --explicit-package-bases plugins flows evaluations benchmarks scripts
	$(BIN)/lint-imports

lock:  ## Pin the dependencies again, after a change to pyproject.toml (needs uv)
	$(LOCK) --all-extras --group deploy -o requirements-ci.txt
	$(LOCK) --extra dev -c requirements-ci.txt -o requirements-dev.txt
	$(LOCK) --extra flow -c requirements-ci.txt -o requirements.txt

.venv/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "askplot needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) --no-deps -r requirements.txt
	$(PIP) --no-deps -e .
	@touch $@

.venv/.installed-%: requirements-%.txt .venv/.installed
	$(PIP) --no-deps -r $<
	@touch $@
