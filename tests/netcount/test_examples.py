"""The examples that end netcount's docstrings run as printed."""

import doctest
import importlib
import pkgutil

import pytest

import netcount

NAMES = [each.name for each in pkgutil.iter_modules(netcount.__path__, "netcount.")]
EXAMPLES = [
    example
    for name in NAMES
    for example in doctest.DocTestFinder().find(importlib.import_module(name))
    if example.examples
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_the_example_runs(example):
    assert doctest.DocTestRunner().run(example).failed == 0
