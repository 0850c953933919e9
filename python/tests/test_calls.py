import copy
import json
import math
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dicewright

PROGRAM = Path(sys.executable).with_name("dicewright")
STAR = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 9h8L4 0z"/></svg>'


def printed(*words):
    return json.loads(subprocess.run([PROGRAM, *words, "--json"], capture_output=True).stdout)


def test_a_report_is_the_programs_document():
    best = dicewright.solve("d12", require=[], goal=["vertex:absolute"], time_limit=5)
    assert (best.status, best.goals[0].value) == ("optimal", 34)
    theirs = printed("solve", "d12", "--require=none", "--goal=vertex:absolute")
    assert {**best.to_dict(), "stats": None} == {**theirs, "stats": None}
    assert dicewright.check(best).families.vertex.absolute == 34
    assert str(best).startswith("Optimal")


def test_counts_are_ints_of_any_size():
    assert dicewright.count("d20", require=["opposite", "vertex", "neighbor"]).up_to_reflection == 6
    assert dicewright.count("d120", require=[]).total == math.factorial(120)
    assert dicewright.count("prism-300", on="edges").total == math.factorial(3 * 298)
    assert dicewright.tilt("chessex-d20").best_routes == 1024


def test_collections_stand_for_lists_pins_and_groups():
    groups = {"pair": [[0, 1], [2, 3]], "one": [4]}
    best = dicewright.solve(
        "d6", labels=range(6), groups=groups, require=["pair=5", "one=2"], pin={0: 0}
    )
    assert best.labels[:2] == [0, 5] and best.labels[4] == 2
    mixed = dicewright.solve("d6", labels={"hit": 4, "miss": 2})
    assert dicewright.odds((3, mixed), score={"hit": 1}).mean == pytest.approx(2)
    wins = dicewright.compare("d6", "d6", numbers=[[1, 1, 1, 1, 1, 9], np.full(6, 2)]).wins
    assert wins[0][1] == pytest.approx(1 / 6)


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, pd.Series])
def test_rolls_may_be_any_sequence(kind):
    # As many rolls as faces, which could be counts.
    report = dicewright.rolls("d6", kind([3, 1, 6, 6, 2, 5]))
    assert (report.rolls, report.numbers[5].count) == (6, 2)


def test_rolls_may_have_gaps_or_be_a_table_or_a_tally(tmp_path):
    with pytest.warns(dicewright.DiceWarning, match="1 of the values"):
        assert dicewright.rolls("d6", pd.Series([1, None, 6])).rolls == 2
    frame = pd.DataFrame({"red": [1, 2, 3] * 9, "blue": [6, 6, 5] * 9})
    assert [die.name for die in dicewright.rolls("d6", frame, each=True).dice] == ["red", "blue"]
    counts = [38, 64, 44, 60, 39, 55]
    assert dicewright.rolls("d6", counts, counts=True).verdict == "biased"
    assert dicewright.rolls("d6", dict(enumerate(np.array(counts), 1))).rolls == 300
    (tmp_path / "rolls").write_text("1 2 2")
    assert dicewright.rolls("d6", tmp_path / "rolls").rolls == 3


def test_every_kind_of_report_saves_as_its_command_does(tmp_path):
    (tmp_path / "star.svg").write_text(STAR)
    best = dicewright.solve("d6")
    made = dicewright.model(best, size=20, logo={"max": tmp_path / "star.svg"}, shift=(0, 0.5))
    assert made.size == 20
    for report, name in [
        (best, "a.json"),
        (best, "a.stl"),
        (made, "b.stl"),
        (dicewright.draw(best, view="3d"), "a.svg"),
        (dicewright.odds("3d6"), "a.pdf"),
        (dicewright.tilt(best), "b.svg"),
        (dicewright.set("d4,coin"), "set"),
        (dicewright.count("d4", list=True), "list"),
    ]:
        report.save(tmp_path / name)
        assert (tmp_path / name).exists(), name
    assert dicewright.check(tmp_path / "a.json").labels == best.labels
    with pytest.raises(dicewright.Error, match="is an input"):
        made.save(tmp_path / "star.svg")


def test_a_better_file_is_kept_with_a_warning(tmp_path):
    dicewright.check("balanced-d60", output=tmp_path / "a.json")
    with pytest.warns(dicewright.DiceWarning, match="was kept") as caught:
        dicewright.solve("d60", time_limit=1e-9).save(tmp_path / "a.json")
    assert caught[0].filename == __file__


def test_shards_merge_and_a_certificate_verifies(tmp_path):
    parts = [dicewright.count("d8", require=["vertex"], shard=f"{part}/2") for part in (1, 2)]
    whole = dicewright.count("d8", require=["vertex"], certificate=tmp_path / "proof.json")
    assert dicewright.merge(parts).total == whole.total
    assert dicewright.verify(tmp_path / "proof.json").verified


def test_bad_input_names_the_keyword():
    assert issubclass(dicewright.Error, ValueError)
    with pytest.raises(dicewright.Error, match="`time_limit` -1"):
        dicewright.solve("d6", time_limit=-1)
    with pytest.raises(dicewright.Error, match="--help"):
        dicewright.solve("--help")
    with pytest.raises(dicewright.Error):
        dicewright.count("blob", list=True)
    for keywords in ({"timelimit": 1}, {"spare": "no"}, {"start": 3}):
        with pytest.raises(TypeError):
            dicewright.solve("d6", **keywords)


def test_a_notebook_shows_a_picture_and_a_table_with_text_as_text():
    page = dicewright.solve("d6", labels=["<b>", "<b>", "x", "x", "y", "y"])._repr_html_()
    assert "<svg" in page and "<table>" in page and "<b>" not in page
    assert "image/png" in dicewright.model("shop-d6")._repr_html_()


def test_a_report_can_go_to_another_process(tmp_path):
    best = dicewright.solve("d8")
    sent = pickle.loads(pickle.dumps(best))
    assert (sent.labels, str(sent)) == (dicewright.check(sent).labels, str(best))
    sent.save(tmp_path / "a.json")
    saved = json.loads((tmp_path / "a.json").read_text())
    assert (saved["labels"], saved["status"]) == (best.labels, "optimal")
    copy.deepcopy(dicewright.odds("2d6")).save(tmp_path / "a.svg")


def counts_of(report):
    return [number.count for number in report.numbers]


def test_a_tally_keeps_its_index():
    rolls = pd.Series([6] * 40 + [1] * 9 + [2] * 8 + [3] * 7 + [4] * 6 + [5] * 5)
    tally = rolls.value_counts()
    for given in (tally, tally.to_frame(), tally.sort_index(), tally.reset_index()):
        for counts in (None, True):
            assert counts_of(dicewright.rolls("d6", given, counts=counts)) == [9, 8, 7, 6, 5, 40]
    from_zero = pd.Series([0] * 6 + list(range(1, 10))).value_counts().sort_index()
    for given in (from_zero, from_zero.to_frame()):
        assert counts_of(dicewright.rolls("balanced-d10", given, counts=True)) == [1] * 9 + [6]
    column = pd.DataFrame({"count": [9, 8, 7, 6, 5, 40]})["count"]
    assert counts_of(dicewright.rolls("d6", column, counts=True)) == list(column)
    table = pd.DataFrame({"who": ["a", "b", "b"] * 25, "roll": rolls})
    for given, keywords in [
        (pd.crosstab(table.who, table.roll), {"each": True}),
        (table.set_index("who"), {"by": "who"}),
    ]:
        dice = dicewright.rolls("d6", given, **keywords).dice
        assert [(die.name, die.rolls) for die in dice] == [("a", 25), ("b", 50)]


def test_numbers_over_columns_are_no_rolls():
    rolls = np.random.default_rng(0).integers(1, 7, 60)
    for table in (pd.DataFrame(rolls), pd.DataFrame(rolls.reshape(-1, 3), columns=[1, 2, 3])):
        assert counts_of(dicewright.rolls("d6", table)) == np.bincount(rolls)[1:].tolist()
    for several in (table, {"red": rolls[:20], "blue": pd.Series(rolls[:20])}):
        assert {die.rolls for die in dicewright.rolls("d6", several, each=True).dice} == {20}


def test_what_is_missing_is_never_taken_for_something():
    table = pd.DataFrame({"die": ["a", "b", None] * 10, "roll": [1, 2, 3, 4, 5] * 6})
    with pytest.warns(dicewright.DiceWarning, match="10 of the values"):
        assert [die.rolls for die in dicewright.rolls("d6", table, by="die").dice] == [10] * 3
    for gaps in ([1, pd.NA, 3, 2], pd.DataFrame({"roll": [1, None, 3, 2]}), [[1, 2], [np.nan, 3]]):
        with pytest.warns(dicewright.DiceWarning, match="1 of the values"):
            assert dicewright.rolls("d6", gaps).rolls == 3
    for keywords in ({"numbers": [1, 2, 3, 4, 5, np.nan]}, {"text": {6: None}}):
        with pytest.raises(dicewright.Error, match="missing value"):
            dicewright.draw("d6", **keywords)
    with pytest.raises(dicewright.Error, match="'one' is not a roll"):
        dicewright.rolls("d6", ["one", "two", "six"] * 2 + [1, 2, 3, 4, 5, 6] * 9)


def test_words_may_be_one_list_or_several():
    assert dicewright.count("d4", groups={"pair": ["0 1", "2 3"]}, require="pair=5").total == 8
    assert sorted(dicewright.solve("d4", labels={1: 3, 2: 1}).labels) == [1, 1, 1, 2]
    for numbers in (list("123456"), ["1..6"], {1: 3, 6: 3}):
        wins = dicewright.compare(("d6", "shop-d6"), numbers=numbers).wins
        assert wins[0][1] == pytest.approx(5 / 12)


def test_a_list_keeps_to_the_file_that_it_was_given(tmp_path):
    dicewright.check("shop-d6", output=tmp_path / "a.json")
    every = dicewright.count(tmp_path / "a.json", require=[], list=True)
    dicewright.check("shop-d4", output=tmp_path / "a.json")
    assert (every.total, len(next(every.numberings)), len(next(every.numberings))) == (720, 6, 6)
