"""Markup that the book hardly uses still reaches a notebook."""

import base64

import nbformat

HEAD = """\
---
jupytext:
  text_representation: {extension: .md, format_name: myst}
kernelspec: {name: python3, display_name: Python 3, language: python}
---

(one)=
# 첫 장

```{code-cell} python
:tags: [remove-cell]
secret = 1
```

```{code-cell} python
print("보인다")
```
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
DOT = f"data:image/svg+xml;base64,{base64.b64encode(SVG.encode()).decode()}"
WRITTEN = {
    '글 속의 ![작은 "점"](dot.svg) 그림': (
        f'글 속의 <img alt="작은 &quot;점&quot;" src="{DOT}"> 그림'
    ),
    "```{figure} dot.svg\n:alt: 점\n:width: 40px\n:name: dot\n설명.\n\n덧말.\n```": (
        f'<img alt="점" width="40px" src="{DOT}">\n\n**그림 1.1** 설명.\n\n덧말.'
    ),
    "각주가 있다[^a].\n\n[^a]: 각주의 *글*.": "각주가 있다<sup>1)</sup>.",
    "": "<sup>1)</sup> 각주의 <i>글</i>.",
    ":::{warning}\n서리.\n\n우박.\n:::": "> **경고**\n> \n> 서리.\n> \n> 우박.",
    ":::{admonition} 제목\n속.\n:::": "> <b>제목</b>\n> \n> 속.",
    "> 따온 말": "> 따온 말",
    ":::{dropdown} 힌트\n접은 글.\n:::": (
        "<details><summary>힌트</summary>\n\n접은 글.\n\n</details>"
    ),
    "a{sub}`i`, b{sup}`n`, <kbd>Esc</kbd>": (
        "a<sub>i</sub>, b<sup>n</sup>, <kbd>Esc</kbd>"
    ),
    "{abbr}`MLP (다층)`": "MLP(다층)",
    "윗줄\\\n아랫줄": "윗줄<br />\n아랫줄",
    "[편지](mailto:a@example.com)": "[편지](mailto:a@example.com)",
    "3. 셋\n4. 넷": "3. 셋\n3. 넷",
    "{plain}`2`. 목록이 아니다": "2\\. 목록이 아니다",
    "``a`b``": "`` a`b ``",
    "````text\n```\n````": "````text\n```\n````",
    "```{code-block} python\n:caption: 짧은 코드\n:name: short\npass\n```": (
        "**코드 1.1** 짧은 코드\n\n```python\npass\n```"
    ),
    "```{list-table} 민머리\n:name: bare\n* - $|x|$\n  - `a|b`\n\n    둘째\n```": (
        "**표 1.1** 민머리\n\n|  |  |\n| --- | --- |\n"
        "| $\\vert x\\vert{}$ | `a\\|b`<br>둘째 |"
    ),
    "앞\n\n---\n\n뒤": "앞\n\n---\n\n뒤",
}


def test_nothing_is_dropped_but_the_cells_that_the_page_removes(tiny_book):
    built = tiny_book({"one.md": "\n\n".join([HEAD, *WRITTEN]), "dot.svg": SVG})
    assert (built.status, built.log) == (0, "")
    text = built.read("notebooks/one.ipynb")
    assert "secret" not in text
    *_, code, prose = nbformat.reads(text, 4).cells
    assert code.outputs[0].text == "보인다\n"
    assert [each for each in WRITTEN.values() if each not in prose.source] == []
    assert "<script" not in prose.source


EXERCISE = """
::::{exercise} 손풀기
:number: 1.1
:level: hand
:sections: one

세어 보라.

힌트: 손으로.

풀이: 실린 풀이다.
::::

::::{exercise} 곱절
:number: 1.2
:level: coding
:sections: one
:code: double.py

함수 `double`을 완성하라.

힌트: 더한다.

풀이: 숨긴 풀이다.
::::
"""
DOUBLE = '''
def starter(x):
    return x


def solution(x):
    return x + x


def wrong_squared(x):
    """곱했나요?"""
    return x * x


def cases():
    yield from [(1,), (2,), (3,)]
'''


def test_a_coding_exercise_alone_makes_a_notebook_that_checks_it(tiny_book, capsys):
    page = HEAD.rpartition("```{code-cell}")[0] + EXERCISE
    built = tiny_book({"one.md": page, "double.py": DOUBLE})
    assert (built.status, built.log) == (0, "")
    assert 'href="notebooks/one.ipynb"' in built.read("one.html")
    text = built.read("notebooks/one.ipynb")
    assert [each for each in ("secret", "숨긴", "x + x") if each in text] == []
    _, statement, cases, work, hint = nbformat.reads(text, 4).cells
    assert "## 연습 1.2 곱절" in statement.source
    assert "<summary>풀이</summary>\n\n실린 풀이다." in statement.source
    assert hint.source.startswith("<details><summary>힌트</summary>")
    assert cases.metadata.jupyter.source_hidden
    capsys.readouterr()
    exec(f"{cases.source}\n{work.source.replace('return x', 'return x * x')}", {})
    assert "곱했나요?" in capsys.readouterr().out
