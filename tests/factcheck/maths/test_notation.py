"""Each piece of notation has its usual value, and no other."""

import pytest

from factcheck.maths import FormulaError

X, N = " for x in xs", " for n in ns"
TRUE = [
    (r"\sigma(x) = \frac{1}{1 + e^{-x}}", "1 / (1 + math.exp(-x))" + X),
    (r"n(n-1)/2", "math.comb(n, 2)" + N),
    (r"n(n-1)^2 + H(n)^2", "n * (n - 1) ** 2 + norm.sf(n) ** 2" + N),
    (r"n(n-1)!", "math.factorial(n)" + N),
    (r"x^2(1-x) - x[1 + x]", "x**2 * (1 - x) - x * (1 + x)" + X),
    (r"x^23 + \frac12", "3 * x**2 + 0.5" + X),
    (r"2{x + 1}^2", "2 * x + 1" + X),
    (r"-x^2", "-(x**2)" + X),
    (r"\hue{a}{n x}^2 \hue{b}{\lambda}", "n * 4 * lambda_" + N + "; x, lambda_ = 2, 3"),
    (r"\left( 1 + \frac{\pi}{2x} \right)^{-1/2}", "(1 + np.pi / 2 / x) ** -0.5" + X),
    (
        r"\Bigl[ \underbrace{x + 1}_{\text{a = b}} \Bigr] \, \sqrt[3]{-8}",
        "-2 * x - 2" + X,
    ),
    (r"1{,}068 x + 19\% + \sin 90^\circ", "1068 * x + 1.19" + X),
    (r"-x \ln x - (1-x) \ln (1-x)", "-np.log(x**x * (1 - x) ** (1 - x))" + X),
    (r"\sin 2\pi x \cos^2 x", "np.sin(2 * np.pi * x) * np.cos(x) ** 2" + X),
    (r"\arccos x / \pi + \log_2 x", "np.arccos(x) / np.pi + np.log2(x)" + X),
    (r"\ln n! = \ln 1 + \dots + \ln n", "math.lgamma(n + 1)" + N),
    (r"1 + 2 + \cdots + n", "n * (n + 1) // 2 for n in (1, 4, 9)"),
    (r"2\, \hue{a}{w_1 w_2 \cdots w_n}", "2 * w[:n].prod()" + N),
    (
        r"\left\lfloor \frac{n + 2p - 3}{2} \right\rfloor + 1",
        "(n + 1) // 2 + 1" + N + "; p = 2",
    ),
    (
        r"\max(x - 0.5,\ 0) + \big|1 - 2\left|x\right|\big|",
        "max(x - 0.5, 0) + abs(1 - 2 * x)" + X,
    ),
    (
        r"\operatorname{sgn}(x - 0.5) + \Theta(x - 0.6)",
        "np.sign(x - 0.5) + (x > 0.6)" + X,
    ),
    (
        r"(k^2 C_\text{in} + 1) C_{out}",
        "(9 * n + 1) * 4" + N + "; k, C_in, C_out = 3, n, 4",
    ),
    (
        r"\hat y \kappa_{\max} w^* \varphi",
        "n**4" + N + "; y_hat, kappa_max, w_star, phi = [n] * 4",
    ),
    ("α^2 × 2 − 1", "2 * alpha**2 - 1 for alpha in xs"),
    (r"\ln(1 + e^z)", "np.logaddexp(0, z) for z in (-40, 0, 40)"),
    (r"1 - w_1 - \dots - w_n", "1 - w[:n].sum()" + N),
    (r"x - -1", "x + 1" + X),
    (r"\mathrm{Var}[X] = x^2", "x * x" + X),
    (r"D_\text{KL}(x \| n) = x n", "2 * x" + X + "; n = 2"),
    (r"e x", "e * x" + X + "; e = 3"),
    (r"C(n + 1, 2) = C(n, 2) + C(n, 1)", "n * (n + 1) // 2" + N),
    (r"C(200,100) n", "math.comb(200, 100) * n" + N),
    (r"\begin{cases} x & x > 0.5 \\ 0 & \text{그 밖} \end{cases}", "x * (x > 0.5)" + X),
    (r"x [x > 0.5]", "x * (x > 0.5)" + X),
    # Arrays
    (r"h = \sum_{i=1}^{n} w_i v_i", "w[:n] @ v[:n]" + N),
    (r"\sum_{i=0}^{n-1} w_i^2", "w[:n] @ w[:n]" + N + "; from 0"),
    (
        r"z_i = \sum_{a=-r}^{r} k_a v_{i+a}",
        "np.correlate(v, k)[i - 2] for i in (2, 3, 4); r = 1; k = w[:3]; k from -r",
    ),
    (
        r"\sum_{a,b=1}^{2} J_{ab} \xi_{n+a-2,\,b}",
        "(J[:2, :2] * xi[n - 2 : n, :2]).sum() for n in (2, 3, 4)",
    ),
    (r"E = -x \sum_{i<j} J_{ij} w_i w_j", "-x * w @ np.triu(J, 1) @ w" + X),
    (r"\sum_{1 \le i < j \le n} 1", "math.comb(n, 2)" + N),
    (
        r"h_i = \sum_{j \ne i} J_{ij} w_j",
        "J[i] @ w - J[i, i] * w[i] for i in range(5); from 0",
    ),
    (r"\sum_{\mu \ge 2} \xi_n^1 \xi_n^\mu", "xi[0, n - 1] * xi[1:, n - 1].sum()" + N),
    (r"u = \sum_{\mu=1}^{P} y^\mu \xi^\mu", "y[:P] @ xi[:P] for P in (2, 3, 4)"),
    (
        r"\min_\mu \frac{y^\mu\, u \cdot \xi^\mu}{|u|}",
        "min(y * (xi @ u)) / np.linalg.norm(u) for u in J",
    ),
    (r"\arg\max_i u_i", "u.argmax() + 1 for u in J"),
    (
        r"p_n = \frac{e^{w_n}}{\sum_j e^{w_j}} = \operatorname{softmax}(w)_n",
        "np.exp(w[n - 1]) / np.exp(w).sum()" + N,
    ),
    (
        r"u^\top J u + \|u\|_2^2 + \lVert u \rVert_1",
        "u @ J @ u + u @ u + abs(u).sum() for u in xi",
    ),
    (
        r"J^{-1} u + J^T (u \odot v)",
        "np.linalg.solve(J, u) + J.T @ (u * v) for u in xi",
    ),
    (r"u v^\top", "np.outer(u, v) for u in xi"),
    (r"W^{(2)}_{n1}", "J[n - 1, 0]" + N + "; W = [xi, J]"),
    (r"\det \begin{pmatrix} 1 & x \\ x & 1 \end{pmatrix}", "1 - x * x" + X),
    (r"\sum_j \delta_{nj} w_j", "w[n - 1]" + N),
    (
        r"\sum_{s \in \{-1, 1\}} e^{sx} = \sum_\sigma e^{x\sigma}",
        "2 * np.cosh(x)" + X + "; sigma in (1, -1)",
    ),
    (r"w \leftarrow w + x v", "w + x * v" + X),
    # Averages
    (
        r"\langle Z^n \rangle - \ln \langle Z \rangle",
        "(Z**n).mean() - np.log(Z.mean())" + N + "; Z = draws",
    ),
    (
        r"\langle \ln V \rangle_{V > 0}",
        "np.log(V[V > 0]).mean()" + X + "; V = draws - x",
    ),
    (r"\langle h_1 h_n \rangle", "(J[0] * J[n - 1]).mean()" + N + "; h = J"),
    (
        r"\Pr(V > 1) = \mathbb{E}[\Theta(V - 1)]",
        "(V > 1).mean()" + X + "; V = draws * x * 2",
    ),
    # Calculus
    (
        r"\int_{-x}^{\infty} (t + x)^2\, \frac{e^{-t^2/2}}{\sqrt{2\pi}}\, dt",
        "(1 + x * x) * norm.cdf(x) + x * norm.pdf(x)" + X,
    ),
    (r"\int_u^\infty Dt", "norm.sf(u) for u in (-1, 2, 9, 20)"),
    (r"\int Dt\, e^{nt} + 1", "math.exp(n * n / 2) + 1" + N),
    (r"\int Dt\, |t| x", "x * (2 / np.pi) ** 0.5" + X),
    (
        r"\int_0^x \frac{dt}{1 + t^2} + \int_0^x t + 1 \,\mathrm{d}t \cdot x",
        "np.arctan(x) + x**3 / 2 + x**2" + X,
    ),
    (r"\int_0^x \int_0^s t s \,dt\,ds", "x**4 / 8" + X),
    (r"\int_1^x \ln t\,dt", "x * np.log(x) - x + 1" + X),
    (r"\frac{d}{dx} x \ln x", "np.log(x) + 1 for x in (1e-3, 0.5, 1e4)"),
    (r"\frac{\partial^2}{\partial x^2} \sin x", "-np.sin(x)" + X),
    (r"H'(x)", "-norm.pdf(x)" + X),
    (
        r"\frac{\partial L}{\partial w_n} = 2 w_n",
        "2 * w[n - 1]" + N + "; L = lambda w: w @ w",
    ),
    (r"\nabla_u |u|^2", "2 * u for u in xi"),
    (
        r"\partial L / \partial x = "
        r"\frac{\partial L}{\partial h} \frac{\partial h}{\partial x}",
        "2 * x * np.cos(x * x)" + X + "; h = lambda x: x * x; L = lambda h: np.sin(h)",
    ),
    (
        r"\lim_{n \to 0} \frac{\langle Z^n \rangle - 1}{n}",
        "np.log(Z).mean()" + X + "; Z = x * draws",
    ),
    (r"\lim_{n \to \infty} (1 + x/n)^n", "np.exp(x)" + X),
    (r"\lim_{t \to 0^+} x |t| / t", "x" + X),
    (r"-\ln(1-x) = \sum_{k \ge 1} x^k/k", "-np.log1p(-x)" + X),
    (r"\sum_{k=0}^\infty \frac{x^k}{k!}", "np.exp(x) for x in (0.5, -2, 30.0)"),
    (r"\sum_{k=1}^\infty \frac{x}{k^2}", "x * np.pi**2 / 6" + X),
    (r"\min_{0 \le q < 1} (q^2 - xq)", "-x * x / 4" + X),
    # Rows
    (
        r"\begin{aligned} a &= (x+1)^2 && \text{전개} \\ "
        r"&= x^2 + 2x \\ &\quad + 1. \end{aligned}",
        "(x + 1) ** 2" + X,
    ),
    (r"&\text{전부 잇기} && n^4", "n**4" + N),
    (r"\text{가중치 수} = n^2 \quad (\text{모두})", "n**2" + N),
    (
        r"G &= \int Dt\, H(u) \\ u &= \frac{1 - \sqrt{x}\, t}{\sqrt{1 - x}} - x",
        "norm.sf(1 - x * (1 - x) ** 0.5)" + X,
    ),
    (r"h_1 &= 2x \\ h_2 &= x^2 \\ s &= h_1 + h_2 - 1", "2 * x + x * x - 1" + X),
    (
        r"\ln \binom{n}{pn} \approx n\, s(p), \qquad s(p) = -p \ln p - (1-p) \ln (1-p)",
        "math.log(math.comb(n, round(p * n))) for n, p in "
        "[(4000, 0.3), (8000, 0.1), (9000, 0.4)]",
    ),
    (r"p(y = 1 | x) = x^2", "x * x" + X),
]


@pytest.mark.parametrize(("tex", "code"), TRUE)
def test_a_true_formula_passes_and_fails_against_other_code(verdict, tex, code):
    assert verdict(tex, code) is None
    expression, loop = code.split(" for ", 1)
    assert verdict(tex, f"1.00001 * ({expression}) for {loop}") is not None


@pytest.mark.parametrize(
    ("tex", "says"),
    [
        (r"\oint x", r"\oint"),
        (r"x \pm 1", r"\pm"),
        (r"{x \over 2}", r"\over"),
        (r"\begin{array}{c} x \end{array}", "array"),
        (r"1/2x", "two ways"),
        (r"1/x(1 - x)", "two ways"),
        (r"\ln(x)^2", "two ways"),
        (r"\ln x (1 - x)", "two ways"),
        (r"\sin^{-1} x", "superscript"),
        (r"2\frac{1}{2} x", "side by side"),
        (r"x w^2", "index or a power"),
        (r"x w v", r"\cdot"),
        (r"1 + 3 + \dots + x", r"\dots"),
        (r"\frac{1}{x", "missing"),
        (r"x}", "closes nothing"),
        (r"(x]", "does not close"),
        (r"x =", "empty"),
        (r"x^2^3", "two `^`"),
        (r"x + \zeta", "`zeta`"),
        (r"x + \alpha_c", "`alpha_c`"),
        (r"\sigma^2 = x", "more than a name"),
        (r"w_1 - \dots + w_3", r"\dots"),
        (r"x w_0", "from 1 to 5"),
        (r"\sum_k x^k", "range of `k`"),
        (r"x \sum_i w_i y_i", "different lengths"),
        (r"x \quad (x \ne 1)", "outside the marker"),
        (r"\sqrt{-x}", "no real value"),
        (r"\int_0^1 x", "no `dx`"),
        (r"\int_1^\infty x / \sqrt{t}\, dt", "converge"),
        (r"\sum_{k \ge 1} x / k", "converge"),
        (r"\sum_{k \ge 1} (-1)^k x", "converge"),
        (r"\lim_{t \to 0} x |t| / t", "from the left"),
        (r"\sum_{k=1}^{10^{12}} x", "too slow"),
        (r"\sum_{k=1}^{10^{30}} x", "too slow"),
        (r"x 9^{9^{9^9}}", "too large"),
        (r"x (10^{9})!", "too large"),
        (r"x \binom{10^9}{10^8}", "too large"),
        ("(" * 500 + "x" + ")" * 500, "too deep"),
        ("{" * 500 + "x" + "}" * 500, "too deep"),
        ("x+" * 5000 + "x", "too long"),
        (r"a = u \\ u = u + x", "too deep"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_unknown_or_unclear_is_refused(verdict, tex, says):
    with pytest.raises(FormulaError) as refusal:
        verdict(tex, "x" + X)
    assert says in str(refusal.value)
