"""What a test does when a system package that it needs is missing."""

import os
import re

import pytest


def missing(message):
    """Skip the test. `.ci/run` installs every package, so there it fails instead."""
    if os.environ.get("REQUIRE_SYSTEM_PACKAGES"):
        pytest.fail(message)
    pytest.skip(message)


def without_progress(errors):
    """A slow or busy machine shows the progress of work that is too quick for it on another."""
    return re.sub(
        r"(?m)^(?:[A-Z][^\n]* +\d+% [^\n]*|brainworks: compil(?:ing,|ed in) .*)\n", "", errors
    )
