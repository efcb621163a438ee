def starter(P, N):
    """P: 점의 수, N: 차원. 둘 다 1 이상 → 정수"""
    # 차원이 넉넉할 때에만 맞는 답이다.
    return 2**P


def solution(P, N):
    row = [0] + [2] * N  # C(1, 0), C(1, 1), …, C(1, N)
    for _ in range(P - 1):
        row = [0] + [row[n] + row[n - 1] for n in range(1, N + 1)]
    return row[N]


def wrong_half(P, N):
    """갈리는 조합의 라벨을 모두 뒤집은 것도 세었나요?"""
    return solution(P, N) // 2


def wrong_one_more_dimension(P, N):
    """차원이 하나 더 많을 때의 답이에요. 합이나 표가 어디서 끝나나요?"""
    return solution(P, N + 1)


def wrong_one_more_point(P, N):
    """점이 하나 더 많을 때의 답이에요. 점이 몇 개일 때에서 출발했나요?"""
    return solution(P + 1, N)


def wrong_rounded(P, N):
    """끝자리만 달라요. 계산하는 도중에 실수가 섞이지 않았나요?"""
    return float(solution(P, N))


def cases():
    return [(3, 2), (1, 1), (4, 1), (3, 5), (4, 3), (8, 4), (12, 5), (100, 40)]
