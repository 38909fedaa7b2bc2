PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NOTEBOOKS ?= notebooks
COURSE := $(PYTHON) scripts/course.py --venv $(VENV)

.PHONY: lab test outputs site engine lint dev

# Open the course.
lab:
	$(COURSE) lab $(LAB_FLAGS)

# Run the tests, then check that every notebook still gives its stored outputs.
test:
	$(COURSE) test $(NOTEBOOKS)

# Run the notebooks and store their outputs.
outputs: engine
	$(BIN)/python scripts/refresh_outputs.py $(NOTEBOOKS)

# Write the book, and the JupyterLite that runs it, into site/.
site:
	$(COURSE) site $(SITE_FLAGS)

# Compile the engine now, so that no lesson has to wait for it.
engine:
	$(COURSE) install
	$(BIN)/python scripts/compile_engine.py

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

dev:
	$(COURSE) install dev site
