"""The digits that come with the package."""

import hashlib

import numpy as np
import pytest

from netcount import digits

RELEASED = "31e698a5caa39893d25b2e450addbb0a56fe485d294bac26ff95c0cbb2b137f5"


def test_they_are_the_first_releases_in_the_same_order():
    data = digits.packaged()
    images = np.concatenate([data.train.inputs, data.test.inputs])
    labels = np.concatenate([data.train.labels, data.test.labels])
    # A shrunk pixel is a whole number of 25ths of a grey level, on any processor.
    levels = (images + 1) / 2 * 255 * 25
    assert abs(levels - levels.round()).max() < 1e-9
    content = levels.round().astype("<u2").tobytes() + labels.astype("u1").tobytes()
    assert hashlib.sha256(content).hexdigest() == RELEASED


def test_arrays_in_place_of_examples_are_refused():
    with pytest.raises(ValueError, match=r"train must be Examples\(.*not ndarray"):
        digits.Digits(np.zeros((3, 16, 16)), np.arange(3))


def test_a_folder_is_a_path():
    with pytest.raises(ValueError, match="folder는 폴더의 경로여야 합니다: None"):
        digits.read_usps(None)
