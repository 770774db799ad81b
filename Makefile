PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
APP := .venv/.app
TOOLS := .venv/.tools
PINNED := --constraint envs/requirements.txt --editable
# Extra arguments for Snakemake, as in: make paper ARGS="--configfile mine.yaml"
ARGS ?=

.PHONY: paper sensitivity policy app report compare test lint bench pins expected api browser

paper sensitivity policy: $(READY)
	exec $(BIN)/bfthresholds run $@ $(ARGS)

app: $(APP)
	exec $(BIN)/bfthresholds app $(ARGS)

report: paper
	$(BIN)/bfthresholds run paper $(ARGS) --report report.html

compare: paper
	$(BIN)/bfthresholds compare

test: lint browser
	$(BIN)/pytest -q -n 2 --dist loadgroup

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	PATH="$$PWD/$(BIN):$$PATH" snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

bench: browser
	PYTHONPATH=tests $(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/against_release.py

# For maintainers: new pins, a new results/expected, and the page of public names.
pins: $(TOOLS)
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file envs/requirements.txt
	$(BIN)/python envs/conda_environment.py > envs/environment.yaml

expected: paper
	cd results/preprint && cp claims.csv findings.csv figures/figure_3.png ../expected
	cd results/preprint/tables && cp advice.csv first_n.csv means.csv paired_tests.csv readings.csv \
		regression_models.csv variations.csv ../../expected

api: $(READY)
	$(BIN)/python docs/api.py > docs/api.md

# uv is the faster, but does not read pip's settings, so pip is there for a mirror. Where Python may
# not write bytecode as it runs, every job would otherwise compile all that it imports.
define install
	{ $(BIN)/python -m pip install --quiet uv==0.14.0 && \
		$(BIN)/uv pip install --quiet --system-certs --python $(BIN)/python $(2) $(PINNED) "$(1)"; } || \
		$(BIN)/python -m pip install --quiet $(PINNED) "$(1)"
	$(BIN)/python -m compileall -qq -j 0 -x '/tests/' workflow .venv/lib || true
	touch $@
endef

$(READY): envs/requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.13")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(call install,.[slurm],--excludes envs/app-only.txt)

$(APP): $(READY)
	$(call install,.)

$(TOOLS): $(READY)
	$(call install,.[test])
	touch $(APP)

# For the app's tests: the system's Chromium, Debian's where we may install it, or else Playwright's.
browser: $(TOOLS)
	command -v chromium || \
		{ test "$$(id -u)" = 0 && apt-get update -qq && DEBIAN_FRONTEND=noninteractive \
		apt-get install -qq --no-install-recommends chromium >/dev/null && chromium --version; } || \
		$(BIN)/playwright install --only-shell chromium
