import numpy as np


def starter(scores):
    """scores: (P, 답의 수) → 같은 모양의 확률"""
    # 행마다 합이 1이 되게 고친다.
    return np.exp(scores)


def solution(scores):
    top = scores.max(axis=1, keepdims=True)
    powers = np.exp(scores - top)
    return powers / powers.sum(axis=1, keepdims=True)


def wrong_overflowing(scores):
    """식은 맞아요. np.exp에 넣기 전에 점수를 줄여 둘 수 없을까요?"""
    powers = np.exp(scores)
    return powers / powers.sum(axis=1, keepdims=True)


def wrong_one_maximum(scores):
    """점수가 모두 아주 낮은 행에서도 같은 수를 빼면 될까요?"""
    return wrong_overflowing(scores - scores.max())


def wrong_one_sum(scores):
    """확률의 합이 행마다 1인가요, 전체에서 1인가요?"""
    return np.exp(scores) / np.exp(scores).sum()


def cases():
    yield np.array([[0.0, 1, 2]])
    yield np.array([[1.0, 1], [0, 3]])
    yield np.array([[2.0, -1, 0, 0], [-3, 1, 1, 4], [5, 5, 5, 5]])
    yield np.array([[1000.0, 1001, 999]])
    yield np.array([[-1000.0, -1002]])
    yield np.array([[1000.0, 998], [-1000, -999], [0, 1]])
