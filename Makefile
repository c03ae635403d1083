# Each target sets up its own virtual environment, at the versions in constraints.txt.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --constraint constraints.txt --editable

DEV := $(VENV)/.train+view+pettingzoo+minari+ray+vizdoom+dev

.PHONY: train test install lint warm-up test-fast test-bounds test-tianshou test-viewer viewer speed leaderboard

train: $(VENV)/.train
	$(BIN)/brainworks train $(ARGS)

# None of the checks before pytest keeps two cores busy by itself.
test: $(DEV)
	$(MAKE) --jobs 3 lint test-viewer warm-up $(if $(ARGS),,test-bounds)
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal $(ARGS)

install: $(DEV)

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

warm-up: $(DEV)
	$(BIN)/python tests/warm_up.py

test-fast: warm-up
	$(BIN)/ruff check .
	$(BIN)/python -m pytest --numprocesses 2 -m "not (slow or maps or display)" $(ARGS)

# Short, rough matches in kernels that check every index. It first proves that an overrun raises.
test-bounds: export NUMBA_BOUNDSCHECK = 1
test-bounds: $(DEV)
	$(BIN)/brainworks soak atrium islands citadel --ticks 300000

# Its pins conflict with ours, so it has an environment of its own, and `make test` leaves it out.
test-tianshou: OWN := $(abspath $(VENV))-tianshou
test-tianshou:
	$(PYTHON) -m venv $(OWN)
	$(OWN)/bin/pip install --editable . "tianshou>=2.1"
	cd $(OWN) && bin/python $(CURDIR)/examples/tianshou_ppo.py $(or $(ARGS),8192)
	cd $(OWN) && PYTHONPATH=$(CURDIR) bin/brainworks benchmark examples.tianshou_ppo:Player --quick

# The browser viewer. Its bundle is in the repository, so that only its developers need Node.
WEB := brainworks/view/web
viewer: viewer/node_modules
	cd viewer && npm run --silent build -- --outfile=../$(WEB)/viewer.js
	cp viewer/node_modules/three/LICENSE $(WEB)/three.js-LICENSE.txt

test-viewer: viewer/node_modules
	cd viewer && npm run --silent check
	cd viewer && npm run --silent build | cmp - ../$(WEB)/viewer.js || { echo "Run: make viewer"; exit 1; }
	cmp viewer/node_modules/three/LICENSE $(WEB)/three.js-LICENSE.txt

viewer/node_modules: viewer/package.json
	cd viewer && npm install --no-audit --no-fund --ignore-scripts
	touch $@

speed: $(VENV)/.vizdoom
	$(BIN)/brainworks speed $(ARGS)

leaderboard: $(VENV)/.train
	$(BIN)/python baselines/leaderboard.py

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or later is needed: make PYTHON=python3.12')"
	$(PYTHON) -m venv $(VENV)

# A stamp whose name lists the extras that are installed.
comma := ,
$(VENV)/.%: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) ".[$(subst +,$(comma),$*)]"
	touch $@
