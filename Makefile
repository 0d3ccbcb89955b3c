PYTHON ?= python3
BIN := .venv/bin
# The tests start the judge many times, and would compile it anew for each.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test proofs lint

demo: $(BIN)/judge
	$(BIN)/judge run examples/wrong_function.py || test $$? = 1
	$(BIN)/judge run examples/function.py

test: $(BIN)/pytest
	$(BIN)/pytest -q -n auto --dist loadfile -m "not slow"

proofs: $(BIN)/pytest
	$(BIN)/pytest -q -n auto -m slow

lint: $(BIN)/mypy
	PATH="$(CURDIR)/$(BIN):$$PATH" .ci/lint

$(BIN)/judge: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -e .
	touch $@

$(BIN)/pytest: $(BIN)/judge
	$(BIN)/python -m pip install -q -e ".[test]"
	touch $@

$(BIN)/mypy: $(BIN)/pytest
	$(BIN)/python -m pip install -q -e ".[lint]"
	touch $@
