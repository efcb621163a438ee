"""Everything public in netcount has an example, which runs as printed."""

import doctest
import importlib
import inspect
import pkgutil
import re
from functools import cached_property

import numpy as np
import pytest

import netcount

MODULES = [
    importlib.import_module(each.name)
    for each in pkgutil.walk_packages(netcount.__path__, "netcount.")
    if not each.ispkg
]
PUBLIC = [module for module in MODULES if "._" not in module.__name__]
EXAMPLES = [
    example
    for module in (netcount, *MODULES)
    for example in doctest.DocTestFinder().find(module, extraglobs={"np": np})
    if example.examples
]
RUN = {example.name for example in EXAMPLES}
every_public_module = pytest.mark.parametrize(
    "module", PUBLIC, ids=lambda module: module.__name__
)


def definitions(module):
    """The public functions and classes that it defines, by name."""
    return {
        name: each
        for name, each in vars(module).items()
        if not name.startswith("_")
        and (inspect.isclass(each) or inspect.isfunction(inspect.unwrap(each)))
        and each.__module__ == module.__name__
    }


def is_method(member):
    if inspect.isfunction(member):  # Matplotlib adds a `set` of its own to a subclass
        return member.__module__.startswith("netcount")
    return isinstance(member, property | cached_property | classmethod | staticmethod)


def methods_without_example(cls):
    """An override needs none if the method that it overrides has one."""
    owners = [each for each in cls.__mro__ if each.__module__.startswith("netcount")]
    return [
        f"{cls.__name__}.{name}"
        for owner in owners
        for name, member in vars(owner).items()
        if not name.startswith("_")
        and is_method(member)
        and RUN.isdisjoint(f"{o.__module__}.{o.__name__}.{name}" for o in owners)
    ]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_the_example_runs(example):
    assert doctest.DocTestRunner().run(example).failed == 0


@every_public_module
def test_a_module_lists_its_public_names(module):
    assert set(definitions(module)) <= set(module.__all__) <= set(vars(module))


@every_public_module
def test_everything_public_has_an_example(module):
    found = definitions(module)
    missing = [name for name in found if f"{module.__name__}.{name}" not in RUN]
    for cls in filter(inspect.isclass, found.values()):
        missing += methods_without_example(cls)
    assert missing == []


def test_the_appendix_has_every_public_module(pytestconfig):
    pages = (pytestconfig.rootpath / "book/appendix").glob("*.md")
    text = "".join(page.read_text("utf-8") for page in pages)
    listed = re.findall(r"\{module-reference\} (\S+)", text)
    assert sorted(listed) == sorted(module.__name__ for module in PUBLIC)
