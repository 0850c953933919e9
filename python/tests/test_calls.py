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
    with pytest.warns(dicewright.DiceWarning, match="1 of the rolls"):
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


def test_a_report_can_go_to_another_process():
    best = dicewright.solve("d8")
    copy = pickle.loads(pickle.dumps(best))
    assert (copy.labels, str(copy)) == (dicewright.check(copy).labels, str(best))
