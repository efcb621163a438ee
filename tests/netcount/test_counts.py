"""The formulas of `netcount.counts` against connections listed one by one."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netcount.counts import (
    dense_layer,
    dense_network,
    local_layer,
    output_side,
    receptive_field,
    total,
    wirings,
    zip_code_network,
)

seeded = settings(derandomize=True, deadline=None, max_examples=30)
small = st.integers(1, 4)


def square(side):
    return list(product(range(side), repeat=2))


@seeded
@given(n=small, k=small, channels=st.integers(1, 3))
def test_wirings_count_the_distinct_weights(n, k, channels):
    pairs = square(channels)
    dense = set(product(pairs, square(n), square(n)))
    local = set(product(pairs, square(n), square(k)))
    shared = {(pair, offset) for pair, _, offset in local}
    assert wirings(n, k, channels) == (len(dense), len(local), len(shared))


def test_wirings_of_a_grey_and_a_colour_image():
    assert wirings(64, 3) == (16_777_216, 36_864, 9)
    assert wirings(512, 3, channels=3) == (618_475_290_624, 21_233_664, 81)


def test_numpy_sizes_do_not_overflow():
    assert wirings(np.int32(512), np.int32(3), np.int32(3)) == wirings(512, 3, 3)


@seeded
@given(maps=small, side=small, k=small, reads=small, shared=st.booleans())
@pytest.mark.parametrize("per", ["unit", "map"])
def test_local_layer_counts_the_listed_connections(maps, side, k, reads, shared, per):
    units = list(product(range(maps), square(side)))
    biases = [("bias", unit if per == "unit" else unit[0]) for unit in units]
    parameter_of_connection = biases + [
        (unit[0] if shared else unit, source, offset)
        for unit, source, offset in product(units, range(reads), square(k))
    ]
    layer = local_layer(maps, side, k, shared=shared, reads=reads, bias_per=per)
    assert layer.units == len(units)
    assert layer.connections == len(parameter_of_connection)
    assert layer.parameters == len(set(parameter_of_connection))


def test_a_bias_is_per_unit_unless_asked_otherwise():
    assert local_layer(64, 32, 3, shared=True, reads=3).parameters == 67_264
    assert local_layer(64, 32, 3, shared=True, reads=3, bias_per="map")[2:] == (
        1728,
        64,
    )


def test_output_side_counts_the_places_where_the_kernel_fits():
    for n, k, s, p in product(range(1, 9), range(1, 6), range(1, 4), range(3)):
        starts = [i for i in range(-p, n + p, s) if i + k <= n + p]
        if starts:
            assert output_side(n, k, stride=s, padding=p) == len(starts)
        else:
            with pytest.raises(ValueError, match="does not fit"):
                output_side(n, k, stride=s, padding=p)


@seeded
@given(st.lists(st.tuples(small, small), max_size=4))
def test_receptive_field_spans_the_cells_that_connections_lead_back_to(layers):
    cells = {0}
    for k, stride in reversed(layers):
        cells = {stride * i + u for i in cells for u in range(k)}
    sizes, strides = [k for k, _ in layers], [s for _, s in layers]
    assert receptive_field(sizes, strides) == max(cells) + 1


@seeded
@given(st.lists(st.integers(1, 9), min_size=2, max_size=5))
def test_dense_network_counts_the_entries_of_its_arrays(widths):
    with_bias_row = [
        np.empty((widths[i] + 1, widths[i + 1])) for i in range(len(widths) - 1)
    ]
    network = dense_network(widths)
    assert network.parameters == sum(matrix.size for matrix in with_bias_row)
    assert network.connections == network.parameters
    assert network.units == network.biases == sum(widths[1:])


def test_the_1989_networks_have_the_published_sizes():
    layers = zip_code_network().values()
    assert [layer.connections for layer in layers] == [19_968, 38_592, 5_790, 310]
    assert [layer.parameters for layer in layers] == [1_068, 2_592, 5_790, 310]
    assert (total(layers).connections, total(layers).parameters) == (64_660, 9_760)
    assert dense_network([256, 40, 10]).connections == 10_690


def test_the_first_layer_of_1989_wired_three_ways():
    h1 = zip_code_network()["H1"]
    assert (h1.units, h1.connections_per_unit, h1.weights) == (768, 26, 300)
    assert local_layer(12, 8, 5, shared=False).parameters == 19_968
    assert dense_layer(256, h1.units).parameters == 197_376


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wirings(0, 3), "n must be at least 1, not 0"),
        (lambda: wirings(8, 2.5), "k must be an integer"),
        (lambda: wirings(8, 3, channels=True), "channels must be"),
        (lambda: dense_layer(float("nan"), 3), "inputs must be"),
        (lambda: local_layer(1, 8, 3, shared=True, reads=-1), "reads must be"),
        (lambda: local_layer(1, 8, 3, shared=True, bias_per="all"), "bias_per must"),
        (lambda: output_side(8, 3, stride=0), "stride must be at least 1"),
        (lambda: output_side(8, 3, padding=-1), "padding must be at least 0"),
        (lambda: receptive_field([3, 3], [1]), "2 sizes but 1 strides"),
        (lambda: receptive_field([0], [1]), "sizes must be"),
        (lambda: receptive_field([3], [0.5]), "strides must be"),
        (lambda: dense_network([256]), "an input and an output width"),
        (lambda: total([]), "at least one layer"),
    ],
)
def test_impossible_sizes_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
