import _thread
import signal
import subprocess
import sys
import threading
import urllib.request
from itertools import islice
from pathlib import Path

import pytest

import dicewright

ENDLESS = {"shape": "d60", "goal": "vertex+neighbor:misses", "time_limit": 0}


def test_ctrl_c_ends_a_search_with_its_best_while_other_threads_run():
    found = threading.Event()

    def interrupt():
        found.wait()
        _thread.interrupt_main()

    threading.Thread(target=interrupt).start()
    with pytest.warns(dicewright.DiceWarning, match="interrupted"):
        best = dicewright.solve(**ENDLESS, progress=lambda state: state.labels and found.set())
    assert best.status == "feasible" and len(best.labels) == 60


def test_a_fault_in_the_callback_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        dicewright.solve(**ENDLESS, progress=lambda state: 1 / 0)


def test_a_long_list_is_found_as_it_is_read():
    listing = dicewright.count("d20", require=[], list=True)
    first = list(islice(listing.numberings, 2000))
    assert len({tuple(labels) for labels in first}) == 2000
    assert next(listing.numberings) == first[0]
    assert listing.up_to_reflection > 10**16


def test_a_list_is_whole_and_in_the_documents_order():
    listing = dicewright.count("d6", require=[], list=True)
    assert list(listing.numberings) == listing.to_dict()["numberings"]
    assert len(list(listing.numberings)) == listing.up_to_reflection == 15
    assert len(dicewright.count("d6", require=[], limit=4).numberings) == 4


def test_the_program_serves_the_studio_until_ctrl_c():
    command = [Path(sys.executable).with_name("dicewright"), "serve", "--port", "0"]

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c
    ) as server:
        try:
            address = server.stdout.readline().split()[4]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"dicewright studio" in direct.open(address).read()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == -signal.SIGINT
