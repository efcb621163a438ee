"""Every public function, with each argument in turn written another way, or wrongly.

The calls to start from are those that the docstrings' examples make.
"""

import copy
import doctest
import importlib
import inspect
import pkgutil
import re
import sys

import numpy as np
import pytest

import netcount
from netcount import layers, network

ELSEWHERE = {"digits", "figures"}  # these take files, or draw
MODULES = [
    importlib.import_module(f"netcount.{each.name}")
    for each in pkgutil.iter_modules(netcount.__path__)
    if each.name[0] != "_" and each.name not in ELSEWHERE
]


def public_functions():
    """(name, what to call, the code that then runs), less the records of results."""
    for module in MODULES:
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isfunction(thing):
                yield path, thing, thing.__code__
            elif inspect.isclass(thing) and not inspect.isabstract(thing):
                if hasattr(thing, "__post_init__") or module is network:
                    yield path, thing, thing.__init__.__code__
                for key, member in vars(thing).items():
                    method = getattr(member, "__func__", member)
                    if key[0] != "_" and inspect.isfunction(method):
                        yield f"{path}.{key}", method, method.__code__


def use_every_layer():
    """Methods that override those of `Layer` have no examples of their own."""
    conv = layers.Convolution.over((1, 3, 3), np.ones((2, 1, 2, 2)))
    for first in conv, conv.untied():
        rest = layers.MaxOverPositions(), layers.Dense(np.eye(2), [0, 1])
        stack = network.Network(layers.ReLU(), first, *rest, layers.ScaledTanh())
        x = np.arange(18.0).reshape(2, 1, 3, 3) % 4
        network.backpropagate(stack, network.cross_entropy, x, [0, 1])
    layers.ReLU().backward(x, x, x)


FUNCTIONS = {
    name: (call, code)
    for name, call, code in public_functions()
    if set(inspect.signature(call).parameters) - {"self"}
}


@pytest.fixture(scope="module")
def arguments_of():
    """The arguments of a function's first call in its own example."""
    finder, examples = doctest.DocTestFinder(), {}
    for module in MODULES:
        examples |= {e.name: e for e in finder.find(module, extraglobs={"np": np})}

    def overhear(name):
        call, code = FUNCTIONS[name]
        heard = []

        def listen(frame, event, _):
            if event == "call" and frame.f_code is code:
                sys.setprofile(None)
                heard.append(copy.deepcopy(dict(frame.f_locals)))

        sys.setprofile(listen)
        try:
            if name in examples and examples[name].examples:
                for line in examples[name].examples:
                    exec(line.source, examples[name].globs)
            else:
                use_every_layer()
        finally:
            sys.setprofile(None)
        if not heard and call is netcount.bars.Data:
            return vars(netcount.bars.make_data(2, 2))
        return {key: heard[0][key] for key in inspect.signature(call).parameters}

    return overhear


def called(name, arguments):
    call = FUNCTIONS[name][0]
    bound = inspect.signature(call).bind_partial()
    bound.arguments.update(copy.deepcopy(arguments))
    return plain(call(*bound.args, **bound.kwargs))


def plain(result):
    """Nested lists of numbers, which `==` can compare."""
    if isinstance(result, np.ndarray | np.generic):
        return result.tolist()
    if isinstance(result, dict):
        return [[key, plain(value)] for key, value in result.items()]
    if isinstance(result, set):
        return sorted(result)
    if isinstance(result, list | tuple) or inspect.isgenerator(result):
        return [plain(each) for each in result]
    if hasattr(result, "__dict__") and not callable(result):
        return plain({k: v for k, v in vars(result).items() if k[0] != "_"})
    return result


def narrow(kind):
    """A small NumPy type that fails on arithmetic, which at other sizes would wrap."""

    def fail(*_):
        raise AssertionError(f"computed in {kind.__name__}")

    names = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "lshift"]
    methods = {f"__{side}{name}__": fail for name in names for side in ("", "r")}
    itself = {"__neg__": fail, "__deepcopy__": lambda self, _: self}
    return type(kind.__name__, (kind,), methods | itself)


INT16, FLOAT32 = narrow(np.int16), narrow(np.float32)


def as_array(value):
    """The numbers in `value` if it is an array or a list of them, or else None."""
    if type(value) in (np.ndarray, list, tuple):
        array = np.array(value, dtype=object)
        records = any(hasattr(each, "_fields") for each in value)
        if not records and all(type(cell) in (int, float) for cell in array.flat):
            return np.array(array.tolist())
    return None


def same_values(value):
    if type(value) is int:
        yield INT16(value)
    elif type(value) is float and float(np.float32(value)) == value:
        yield FLOAT32(value)
    elif (array := as_array(value)) is not None:
        yield from (array, array.tolist())
        for kind in np.int8, np.uint8:
            if np.isfinite(array).all() and (array.astype(kind) == array).all():
                yield array.astype(kind)


def never_right(value):
    yield from ("name", np.nan, 1j, {"name": 1})
    if (array := as_array(value)) is not None:
        yield [np.zeros(array.shape[1:]).tolist(), [[[[[1]]]]]]  # ragged
        yield array[:0].tolist()
        spoilt = array.astype(float)
        spoilt.flat[-1] = np.nan
        yield spoilt.tolist()


def doubtful(value):
    yield from (None, -1, 0, 2.5, True, np.inf, [], [1, 2], np.array([1, 2]), object())
    if (array := as_array(value)) is not None:
        yield from (array[..., None], array[None], array[0], array[:-1], array.T)
        yield from (array > 0, -array, np.zeros(array.shape))


def named(name, arguments):
    """Those a caller writes, less any that a layer's formula has no use for."""
    source = inspect.getsource(FUNCTIONS[name][0])
    for key, value in arguments.items():
        if key not in ("self", "cls") and len(re.findall(rf"\b{key}\b", source)) > 1:
            yield key, value


def variadic(name, key):
    parameter = inspect.signature(FUNCTIONS[name][0]).parameters[key]
    return parameter.kind is parameter.VAR_POSITIONAL


@pytest.mark.parametrize("name", FUNCTIONS)
def test_lists_and_small_types_give_the_same_result(name, arguments_of):
    arguments = arguments_of(name)
    expected = called(name, arguments)
    for key, value in named(name, arguments):
        for same in same_values(value):
            assert called(name, arguments | {key: same}) == expected, (key, same)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_slip_is_refused_by_name_or_has_an_answer(name, arguments_of):
    arguments, faults = arguments_of(name), []
    for key, value in named(name, arguments):
        slips = [(slip, True) for slip in never_right(value)]
        for slip, wrong in slips + [(slip, False) for slip in doubtful(value)]:
            given = (slip,) if variadic(name, key) else slip
            try:
                result = called(name, arguments | {key: given})
            except ValueError as error:
                # Where two arguments do not fit together, either may take the blame.
                blamed = [key] if wrong else arguments
                if not set(blamed) & set(re.findall(r"\w+", str(error))):
                    faults.append((key, slip, error))
            except Exception as error:
                faults.append((key, slip, error))
            else:
                if wrong or re.search(r"\bnan\b", str(result)):
                    faults.append((key, slip, "accepted"))
    assert faults == []


HALF = netcount.xor.half_trained()
WINDOWS = layers.Windows((2, 2, 3), (1, 1))
IMAGES = np.random.default_rng(0).normal(size=(8, 4, 4))


def with_one_bias_per_map_set_later():
    layer = layers.Convolution.over((1, 2, 2), np.ones((2, 1, 1, 1)))
    layer.bias = np.array([1.0, 2.0])  # NumPy would add these to the columns
    return layer.forward(np.zeros((1, 1, 2, 2)))


def with_one_layer_twice():
    layer = layers.Dense([[2]], [0])
    twice = network.Network(layer, layer)
    assert twice.parameters == 2
    return network.backpropagate(twice, network.logistic_loss, [[1]], [1])


def convolution(bias=(1, 1, 1), sources=(0, 1), size=(1, 1)):
    return layers.Convolution(WINDOWS, np.ones((1, 2, *size)), np.ones(bias), [sources])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: HALF.error(network.Examples([[1, 1]], [0])), "label 0.*are ±1"),
        (lambda: network.Network().error(network.Examples([[1, 0]], [-1])), "0 to 1"),
        (lambda: network.logistic_loss([[1], [2]], [[1], [-1]]), "labels must be a 1-"),
        (lambda: network.logistic_loss([[1], [2]], [1]), "row for each of the labels"),
        (lambda: HALF.answers(np.array([[np.nan, 1]])), "x must be finite"),
        (lambda: network.Examples([[0]], [1e30]), "labels must be whole"),
        (lambda: network.Network([layers.ReLU()]), "each of layers"),
        (lambda: network.Network(layers.ReLU), "each of layers"),
        (with_one_layer_twice, "one array twice"),
        (lambda: layers.Dense(np.ones((2, 3)), np.zeros((3, 1))), "bias must be"),
        (lambda: convolution(bias=(1, 1, 3)), "bias must be"),
        (with_one_bias_per_map_set_later, "bias must be"),
        (lambda: convolution(sources=(1, 1)), "different maps"),
        (lambda: convolution(size=(1, 2)), "kernels of shape"),
        (lambda: layers.Windows((8, 8), (3, 3)), r"shape must be \(maps, rows, col"),
        (lambda: layers.ReLU().backward([[1], [2]], None, [1, 1]), "dy must be"),
        (lambda: netcount.denoising.fit_kernel(IMAGES, IMAGES, 0, 0), "noisy needs 9"),
        (lambda: netcount.bars.with_bar(np.zeros((4, 4)), 0, 0), "leaves the image"),
        (lambda: netcount.bars.images(2, 5, np.random.default_rng(0)), "columns"),
        (lambda: netcount.spins.random_couplings(2, 1, 0), r"default_rng\(0\), not 0"),
    ],
)
def test_what_could_pass_for_an_answer_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_network_that_has_diverged_gives_no_answer():
    diverged = netcount.xor.by_hand()
    diverged.arrays[0][0, 0] = np.nan
    with pytest.raises(ValueError, match="output for x must be finite"):
        diverged.error(netcount.xor.EXAMPLES)


@pytest.mark.parametrize("cells", [1, 2, 7])
@pytest.mark.parametrize(
    "layer",
    [
        np.abs,
        np.tanh,
        lambda x: np.minimum(x, 0),
        lambda x: np.clip(x, -5, 5),
        lambda x: np.where(x < 0, np.nan, x),
        lambda x: np.maximum(x, 0, out=x),
        lambda x: x.max(keepdims=True) * np.abs(x[-1]),
        np.round,
    ],
)
def test_a_nonlinear_layer_has_no_matrix(layer, cells):
    with pytest.raises(ValueError, match="layer"):
        netcount.convolution.matrix_of(layer, cells)


def test_small_integers_do_not_wrap_around():
    assert netcount.spins.configurations(np.int8(8)).shape == (256, 8)
    hundred = np.full((1, 1), 100, np.int8)
    assert layers.Dense(hundred, hundred[0]).forward(hundred).item() == 10_100
    loss, _ = network.logistic_loss([[50]], np.array([1], np.uint8))
    assert loss == pytest.approx(np.exp(-50))


def test_an_unknown_name_is_answered_with_the_known_ones():
    with pytest.raises(KeyError, match="'Hebb' is none of hebb, least_squares"):
        netcount.students.STUDENTS["Hebb"]
    with pytest.raises(AttributeError, match=r"no 'train'.*perceptron"):
        netcount.train([[1]], [1])
