from bs4 import BeautifulSoup

PAGES = {
    "one.md": r"""
        (ch-one)=
        # 첫 장

        {numref}`ch-two`, {numref}`sec-deep`, {numref}`tab-a`, 식 {eq}`eq-a`.

        {term}`여유`를 쓴다.
        """,
    "two.md": r"""
        (ch-two)=
        # 둘째 장

        (sec-deep)=
        ## 깊은 절

        {define}`여유`를 정한다.

        $$\hue{margin}{\kappa} > 0$$ (eq-a)

        :::{legend}
        $\hue{margin}{\kappa}$
        : 여유
        :::

        (deeper)=
        ### 더 깊은 곳

        :::{table} 작은 표
        :name: tab-a

        | 가 |
        |---|
        | 나 |
        :::
        """,
    "words.md": "(words)=\n# 용어집\n\n```{term-list}\n```\n",
}


def test_numbers_anchors_formulas_and_terms(tiny_book):
    built = tiny_book(PAGES)
    assert (built.status, built.log) == (0, "")
    one, two, words, index = (
        BeautifulSoup(built.read(f"{name}.html"), "html.parser")
        for name in ("one", "two", "words", "genindex")
    )
    assert one.select_one("#ch-one p").text == "2장, 2.1절, 표 2.1, 식 (2.1)."
    numbers = [each.text.strip() for each in two.select("section .section-number")]
    assert numbers == ["2장", "2.1"]
    assert two.select("section#sec-deep > h2 a[href='#sec-deep']")
    assert not two.select("section#id1, span#id1")

    assert two.select("div.math math")
    assert two.select(".legend-box dt .hue-margin")
    assert two.select("link[href*='katex.min.css']")
    assert not one.select("link[href*='katex.min.css'], script[src*='mathjax']")

    assert two.select_one("#define-margin").text == "여유(margin)"
    assert one.select("a[href='words.html#term-margin']")
    assert words.select_one("dd a[href='two.html#define-margin']").text == "2장"
    assert index.select("a[href='two.html#define-margin']")
    assert index.select("a[href^='one.html#index-']")
