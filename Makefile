PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NOTEBOOKS ?= notebooks

.PHONY: lab test outputs site engine lint dev

# Open the course. Jupyter refuses to run as root, as in a container, unless it is told to.
lab: engine
	$(BIN)/jupyter lab --ip=127.0.0.1 $(if $(filter 0,$(shell id -u)),--allow-root) \
		--LabApp.default_url=/lab/tree/notebooks/00-start-here.ipynb $(LAB_FLAGS)

# Run the tests, then check that every notebook still gives its stored outputs.
test: engine
	$(BIN)/python -m pytest -q -n 2
	$(BIN)/python -m pytest -q -n 2 --dist loadscope --nbval --nbval-current-env $(NOTEBOOKS)

# Run the notebooks and store their outputs.
outputs: engine
	$(BIN)/python scripts/refresh_outputs.py $(NOTEBOOKS)

# Render the course and the manual as static pages.
site: $(VENV)/.installed
	$(BIN)/python scripts/build_site.py site

# Compile the engine now, so that no lesson has to wait for it.
engine: $(VENV)/.installed
	$(BIN)/python scripts/compile_engine.py

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

dev: $(VENV)/.installed-dev

$(VENV)/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[notebooks,dask,test]"
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
