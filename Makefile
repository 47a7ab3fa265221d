PORT ?= 8000
BIN := .venv/bin
LOWEST := .venv/lowest
PARALLEL := --numprocesses auto --maxprocesses 4 --dist worksteal
PYTEST := $(BIN)/pytest $(PARALLEL)

.PHONY: run test test-all test-lowest check bench drill screenshots

run: .venv/to-run
	exec $(BIN)/bluffhouse serve --port $(PORT)

test: .venv/to-develop
	$(PYTEST) -m 'not slow' $(ARGS)
	@echo '`make test-all` adds the slow tests: browsers, real servers, races and fuzzing.'

test-all: .venv/to-develop
	$(PYTEST) $(ARGS)

test-lowest: $(LOWEST)/to-test
	$(LOWEST)/bin/pytest $(PARALLEL) -m 'not slow' $(ARGS)

check: .venv/to-develop
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

bench: .venv/to-develop
	@$(BIN)/python -m bench $(ARGS)

drill: .venv/to-develop
	$(BIN)/python -m tests.drill $(ARGS)

screenshots: .venv/to-develop
	$(BIN)/python -m scripts.screenshots $(ARGS)

$(BIN)/pip:
	python3 -m venv .venv

.venv/to-run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	touch $@

.venv/to-develop: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@

# Each dependency at its floor in pyproject.toml. uv keeps what it can of the pins that it finds in
# its output file, so everything else stays as in constraints.txt.
$(LOWEST)/to-test: .venv/to-develop
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile --quiet --resolution lowest-direct --no-deps pyproject.toml -o $(LOWEST)/floors.txt
	cp constraints.txt $(LOWEST)/pins.txt
	$(BIN)/uv pip compile --quiet --extra dev -c $(LOWEST)/floors.txt pyproject.toml -o $(LOWEST)/pins.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) -r $(LOWEST)/pins.txt -e .
	touch $@
