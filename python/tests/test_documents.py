import doctest
from pathlib import Path

import dicewright
from dicewright._stubs import stubs


def test_the_stubs_are_those_of_the_declarations():
    remedy = "python -m dicewright._stubs > python/dicewright/__init__.pyi"
    assert Path(dicewright.__file__).with_suffix(".pyi").read_text() == stubs(), remedy


def test_the_manual_shows_what_the_module_does(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text().replace("```", "")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 10 and result.failed == 0
