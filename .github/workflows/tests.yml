name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      PIP_NO_CACHE_DIR: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.symlinks true && git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint constraints.txt --editable ".[train,view,pettingzoo,minari,dev]"
      - run: python tests/warm_up.py
      - run: python -m pytest --numprocesses 2 --ignore tests/agents/test_cluster.py

  installs:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", flags: --oldest }
          - { python: "3.15", flags: --git }
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install build "setuptools>=77"
      - run: python tests/installs.py --cold --train ${{ matrix.flags }}

  extras:
    strategy:
      fail-fast: false
      matrix:
        extra: [view, pettingzoo, minari, ray, vizdoom]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install build "setuptools>=77"
      - run: python tests/installs.py --cold --extra ${{ matrix.extra }}

  rllib: # it pins an older Gymnasium, so it cannot share the others' environment
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --editable . "ray[rllib]" torch
      - run: python examples/rllib_ppo.py
