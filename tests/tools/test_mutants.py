from tools.audit.mutants import mutants


def test_each_kind_of_slip_is_made():
    tex = r"2 \sum_{k=0}^{N} \frac{\hue{a}{J_{ij}}}{1 + e^{-x^2}}"
    plain = r"2\sum_{k=0}^{N}\frac{J_{ij}}{1+e^{-x^{2}}}"
    made = {mutant.replace(" ", "") for mutant in mutants(tex)}
    assert plain not in made
    for right, wrong in [
        (r"2\sum", r"3\sum"),
        ("k=0", "k=1"),
        ("{N}", "{N-1}"),
        ("ij", "ji"),
        ("1+e", "1-e"),
        ("-x", "+x"),
        ("x^{2}", "x^{3}"),
        ("{J_{ij}}{1+e^{-x^{2}}}", "{1+e^{-x^{2}}}{J_{ij}}"),
    ]:
        assert plain.replace(right, wrong) in made
