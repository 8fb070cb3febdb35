# Each target sets up what it needs in .venv. Only Python 3.11 or newer and make are required.
PYTHON ?= python3
VENV ?= .venv
TORCH ?= torch==2.13.0
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test test-install test-wheels test-cluster lint peers pins
.DELETE_ON_ERROR:

demo: $(VENV)/.has-product
	$(BIN)/paperkin demo

test: $(VENV)/.has-test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile \
		--no-loadscope-reorder $(PYTEST_ARGS)

# Also needs micromamba, mamba or conda, unless OPENSEARCH_HOME names an unpacked OpenSearch 3.
test-cluster: $(VENV)/.has-test $(if $(OPENSEARCH_HOME),,.cluster/.has-opensearch)
	$(BIN)/python -m pytest -m cluster tests/engines tests/cluster $(PYTEST_ARGS)

lint: $(VENV)/.has-test $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-install: $(VENV)/pyvenv.cfg
	$(BIN)/python tests/installing.py

test-wheels: $(VENV)/.has-lint
	$(BIN)/python tests/wheels.py

# sentence-transformers and torch: the encoder's test oracle and the benchmarks' peer.
peers: $(VENV)/.has-product
	$(INSTALL) $(TORCH) --editable ".[peers]"

# Pins the newest versions that fit together. The right torch depends on the machine.
# onnxruntime's pin is a ceiling, as Intel Macs and macOS 13 have only its older wheels.
pins: $(VENV)/.has-lint
	echo torch | $(BIN)/uv pip compile pyproject.toml --excludes - --all-extras --universal --upgrade \
		--python-version 3.11 --quiet --no-header --no-annotate --output-file constraints.txt
	sed -i.old 's/^onnxruntime==/onnxruntime<=/' constraints.txt && rm constraints.txt.old

.cluster/.has-opensearch:
	$(if $(CONDA),,$(error Install micromamba, or set OPENSEARCH_HOME to an unpacked OpenSearch 3))
	rm -rf .cluster
	"$(CONDA)" create --quiet --yes --prefix "$(CURDIR)/.cluster/opensearch" \
		--override-channels --channel conda-forge opensearch=3.5
	@touch $@

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit("Paperkin needs Python 3.11 or newer: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-product: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.has-%: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) --editable ".[$*]"
	@touch $@
