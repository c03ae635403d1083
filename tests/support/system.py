"""What a test does when a system package that it needs is missing."""

import os

import pytest


def missing(message):
    """Skip the test. `.ci/run` installs every package, so there it fails instead."""
    if os.environ.get("REQUIRE_SYSTEM_PACKAGES"):
        pytest.fail(message)
    pytest.skip(message)
