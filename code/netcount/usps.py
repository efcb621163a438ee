"""`python -m netcount.usps DIR`: the lab's comparison on a reader's USPS files."""

import io
import sys
from collections.abc import Sequence

import numpy as np

from netcount import zipcode
from netcount.digits import Digits, read_usps

__all__: list[str] = []

_SEEDS = range(5)
_NETWORKS = {"합성곱": zipcode.convolutional, "완전 연결": zipcode.dense}
_USAGE = f"""사용법: python -m netcount.usps 폴더

폴더에 든 zip.train.gz와 zip.test.gz로 1989년의 합성곱 신경망과 완전 연결
신경망을 시드 {len(_SEEDS)}개로 학습시키고 오차를 견줍니다."""


def _run(name: str, digits: Digits, seed: int) -> zipcode.Result:
    """Train one network, printing a dot for each epoch."""
    print(f"시드 {seed} {name} ", end="", flush=True)
    result = zipcode.run(
        _NETWORKS[name], digits, seed, lambda: print(".", end="", flush=True)
    )
    print(f" 학습 {result.train_error:.2%}, 시험 {result.test_error:.2%}")
    return result


def _mean_and_spread(errors: list[float]) -> str:
    return f"{100 * np.mean(errors):.2f} ± {np.std(errors, ddof=1):.2%}"


def _compare(digits: Digits) -> None:
    print(f"학습 숫자 {len(digits.train):,}장, 시험 숫자 {len(digits.test):,}장")
    print(f"점 하나가 한 에폭입니다(모두 {zipcode.RECIPE.epochs}에폭).\n")
    runs = {name: [_run(name, digits, seed) for seed in _SEEDS] for name in _NETWORKS}
    print(f"\n시드 {len(_SEEDS)}개의 평균 ± 표준편차")
    for name, results in runs.items():
        print(
            f"{name}(매개변수 {results[0].network.parameters:,}개): "
            f"학습 오차 {_mean_and_spread([r.train_error for r in results])}, "
            f"시험 오차 {_mean_and_spread([r.test_error for r in results])}"
        )


def _main(arguments: Sequence[str]) -> int:
    """The exit status: 0 when done, 1 for a bad file, 2 for a wrong call."""
    if {"-h", "--help"} & set(arguments):
        print(_USAGE)
        return 0
    if len(arguments) != 1:
        print(_USAGE, file=sys.stderr)
        return 2
    try:
        digits = read_usps(arguments[0])
    except ValueError as error:
        print(error, file=sys.stderr)
        return 1
    _compare(digits)
    return 0


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # it may be unable to show Hangul
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(_main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("\n중단했습니다.", file=sys.stderr)
        sys.exit(130)
