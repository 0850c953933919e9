"""How quickly the studio answers an edit during a search, and whether its memory stays flat."""

import json
import random
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

from measure import Json, duration, print_table

EDITS = 300
REQUESTS = 1000


def named(name: str) -> Json:
    return {"source": {"name": name}}


SHOP_D20 = named("chessex-d20")
MIX: list[tuple[str, Json]] = [
    ("check", {"die": {**named("d120"), "numbers": "1..120"}}),
    ("check", {"die": SHOP_D20}),
    ("check", {"die": named("no-such-die")}),
    ("scene", SHOP_D20),
    ("command", {"solve": {"shape": named("d30")}}),
    ("solve", {"shape": named("d20")}),
    ("count", {"search": {"shape": named("d8"), "require": "vertex"}, "list": True}),
    ("tilt", {"die": SHOP_D20}),
    ("draw", {"die": SHOP_D20, "format": "svg"}),
    ("preview", {"die": named("balanced-d6"), "format": "stl"}),
]


@contextmanager
def studio(binary: str) -> Iterator[tuple[str, int]]:
    """A server's address and its process number."""
    command = [binary, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        words = server.stdout.readline().split()
        try:
            yield urlsplit(next(word for word in words if "://" in word)).netloc, server.pid
        finally:
            server.terminate()


def post(connection: HTTPConnection, route: str, request: Json) -> HTTPResponse:
    headers = {"Content-Type": "application/json"}
    connection.request("POST", f"/api/{route}", json.dumps(request).encode(), headers)
    return connection.getresponse()


def edit_times(connection: HTTPConnection) -> list[str]:
    """Swaps two numbers of a d120 and fetches every sum, as the page does."""
    labels, chance, times = list(range(1, 121)), random.Random(0), []
    for _ in range(EDITS):
        a, b = chance.sample(range(120), 2)
        labels[a], labels[b] = labels[b], labels[a]
        die = {**named("d120"), "numbers": ",".join(map(str, labels))}
        started = time.perf_counter()
        answer = json.load(post(connection, "check", {"die": die}))
        times.append(time.perf_counter() - started)
        assert answer["report"]["labels"] == labels
    return [duration(statistics.median(times)), duration(max(times))]


def latency(address: str) -> Iterator[list[str]]:
    connection = HTTPConnection(address)
    yield ["Idle", *edit_times(connection)]
    search = post(HTTPConnection(address), "solve", {"shape": named("d120"), "time_limit": 600})
    number = json.loads(search.readline())
    reader = threading.Thread(target=search.read)
    reader.start()
    time.sleep(1)
    times = edit_times(connection)
    assert json.load(post(connection, "stop", number))["stopped"], "the search ended too soon"
    reader.join()
    yield ["Solving a d120", *times]


def memory(address: str, process: int) -> Iterator[list[str]]:
    connection = HTTPConnection(address)
    for done in range(1, REQUESTS + 1):
        route, request = MIX[done % len(MIX)]
        refused = b'{"error"' in post(connection, route, request).read()
        assert refused == ("no-such-die" in str(request)), request
        if done in (10, 100, 500, REQUESTS):
            kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(process)])
            yield [f"{done:,}", f"{int(kilobytes) / 1024:.1f}"]


def run(binary: str) -> None:
    with studio(binary) as (address, _):
        print_table(["Studio", f"Median of {EDITS} edits of a d120", "Slowest"], latency(address))
    with studio(binary) as (address, process):
        print_table(["Requests of all kinds", "Resident MB"], memory(address, process))
