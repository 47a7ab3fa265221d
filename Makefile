PORT ?= 8000
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run test test-all check bench drill screenshots

run: .venv/to-run
	exec $(BIN)/bluffhouse serve --port $(PORT)

test: .venv/to-develop
	$(PYTEST) -m 'not slow' $(ARGS)
	@echo '`make test-all` adds the slow tests: browsers, real servers, races and fuzzing.'

test-all: .venv/to-develop
	$(PYTEST) $(ARGS)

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
