# Every target makes .venv first. Python 3.11 or later, make and a network are all that is needed.
PYTHON ?= python3
BACKEND ?= default
BASE ?= main
BIN := .venv/bin
INSTALLED := .venv/.installed
COMPILER := --backend "$(BACKEND)" $(if $(OPT),--opt "$(OPT)")

.PHONY: conformance install test lint docs serve gate bench parity record mutate

conformance: $(INSTALLED)
	$(BIN)/gpuspec run $(COMPILER) $(RUN_FLAGS) --json build/results.json --junit build/junit.xml

install: $(INSTALLED)

test: lint
	$(BIN)/gpuspec check
	$(BIN)/pytest $(PYTEST_FLAGS)
	$(MAKE) conformance docs RUN_FLAGS=--thorough

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

docs: $(INSTALLED)
	$(BIN)/gpuspec docs

serve: $(INSTALLED)
	$(BIN)/gpuspec docs --serve

gate: $(INSTALLED)
	$(BIN)/gpuspec gate --base "$(BASE)" $(COMPILER) $(if $(BASE_OPT),--base-opt "$(BASE_OPT)") \
		--summary build/gate.md $(GATE_FLAGS)

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.speed $(BENCH_FLAGS)

# `make test` compares a sample. This compares every case.
parity: $(INSTALLED)
	$(BIN)/pytest tests/run/test_stock_lit.py --every-case

# The site's support matrix is made from these. Results from a GPU come back from a bundle.
record: $(INSTALLED)
	$(BIN)/gpuspec run $(COMPILER) $(RUN_FLAGS) --json conformance/results/$(or $(NAME),$(notdir $(basename $(BACKEND)))).json

mutate: $(INSTALLED)
	$(BIN)/gpuspec mutate

# pip compiles no editable package, and many containers forbid Python to do it on import.
$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q gen opdefs
	touch $@
