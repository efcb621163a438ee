"""The examples that end netcount's docstrings run as printed."""

import doctest
import importlib
import pkgutil

import numpy as np
import pytest

import netcount

MODULES = [
    importlib.import_module(each.name)
    for each in pkgutil.walk_packages(netcount.__path__, "netcount.")
]
EXAMPLES = [
    example
    for module in (netcount, *MODULES)
    for example in doctest.DocTestFinder().find(module, extraglobs={"np": np})
    if example.examples
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_the_example_runs(example):
    assert doctest.DocTestRunner().run(example).failed == 0
