"""Gives one problem to OR-Tools CP-SAT, in a process of its own so that its memory can be read.

Standard input has the problem and its shape as JSON. The answer is printed in the form of
dicewright's own. Its time leaves out Python's start-up and the building of the model.
"""

import itertools
import json
import math
import sys
from collections import defaultdict
from typing import Any

from ortools.sat.python import cp_model

Json = dict[str, Any]
Groups = list[list[int]]


def families(shape: Json, on: str) -> dict[str, Groups]:
    """The groups of each family. `neighbor` has one for each place."""
    at_vertex: dict[int, list[int]] = defaultdict(list)
    on_edge: dict[frozenset[int], list[int]] = defaultdict(list)
    centres = []
    for face, corners in enumerate(shape["faces"]):
        for corner, following in zip(corners, corners[1:] + corners[:1], strict=True):
            at_vertex[corner].append(face)
            on_edge[frozenset((corner, following))].append(face)
        points = [shape["vertices"][corner] for corner in corners]
        centres.append([sum(axis) for axis in zip(*points, strict=True)])
    ends, edges, faces = list(on_edge), list(on_edge.values()), range(len(centres))
    if on == "vertices":
        joined = [[sum(e) - v for e in ends if v in e] for v in range(len(at_vertex))]
        return {"face": shape["faces"], "edge": [list(edge) for edge in ends], "neighbor": joined}
    if on == "edges":
        return {
            "face": [[i for i, edge in enumerate(edges) if face in edge] for face in faces],
            "vertex": [[i for i, edge in enumerate(ends) if v in edge] for v in at_vertex],
            "neighbor": [[i for i, b in enumerate(ends) if len(a & b) == 1] for a in ends],
        }
    # A catalogue shape with parallel faces is its own image through the origin.
    opposite = [
        [a, b]
        for a in faces
        for b in range(a)
        if math.dist(centres[a], [-x for x in centres[b]]) < 1e-6
    ]
    return {
        "opposite": opposite,
        "vertex": list(at_vertex.values()),
        "neighbor": [[sum(edge) - face for edge in edges if face in edge] for face in faces],
        "edge": edges,
    }


def shared_families(shape: Json, on: str) -> dict[str, Groups]:
    """The same where several kinds of place take labels. Each site also holds its own place."""
    kinds = {"faces": "face", "vertices": "vertex", "edges": "edge"}
    corners = {
        "face": [set(face) for face in shape["faces"]],
        "vertex": [{vertex} for vertex in range(len(shape["vertices"]))],
        "edge": [set(edge) for edge in families(shape, "vertices")["edge"]],
    }
    places = [site for kind in on.split(",") for site in corners[kinds[kind]]]
    return {
        name: [[i for i, p in enumerate(places) if p <= site or p >= site] for site in sites]
        for name, sites in corners.items()
    }


class Model:
    """Labels are variables. Deviations, which are of 1..N, are doubled so that they are whole."""

    def __init__(self, task: Json, fix_first: bool) -> None:
        self.groups = (shared_families if "," in task["on"] else families)(
            task["shape"], task["on"]
        )
        self.size: int = task["places"]
        self.stock: list[int] = task["labels"]
        self.model = cp_model.CpModel()
        self.labels = [self.variable(self.stock) for _ in range(self.size)]
        if len(set(self.stock)) == len(self.stock):
            self.model.add_all_different(self.labels)
        else:
            for value in set(self.stock):
                holders = [self.is_equal(label, value) for label in self.labels]
                self.model.add(sum(holders) == self.stock.count(value))
        if fix_first:
            self.model.add(self.labels[0] == max(self.stock))
        for rule in task["rules"]:
            self.require(rule)

    def variable(self, values: list[int]) -> cp_model.IntVar:
        return self.model.new_int_var_from_domain(cp_model.Domain.from_values(values), "")

    def is_equal(self, first: cp_model.IntVar, second: cp_model.IntVar | int) -> cp_model.IntVar:
        equal = self.model.new_bool_var("")
        self.model.add(first == second).only_enforce_if(equal)
        self.model.add(first != second).only_enforce_if(~equal)
        return equal

    def total(self, group: list[int]) -> cp_model.LinearExpr:
        return cp_model.LinearExpr.sum([self.labels[place] for place in group])

    def values(self, names: str) -> list[cp_model.LinearExpr]:
        """The sum or the difference of each group."""
        found: list[cp_model.LinearExpr] = []
        for name in names.split("+"):
            family, _, difference = name.partition(".")
            found += map(self.difference if difference else self.total, self.groups[family])
        return found

    def difference(self, group: list[int]) -> cp_model.LinearExpr:
        highest, lowest = self.variable(self.stock), self.variable(self.stock)
        self.model.add_max_equality(highest, [self.labels[place] for place in group])
        self.model.add_min_equality(lowest, [self.labels[place] for place in group])
        return highest - lowest

    def deviation(self, group: list[int]) -> cp_model.LinearExpr:
        return 2 * self.total(group) - len(group) * (self.size + 1)

    def pairs(self, names: str) -> list[tuple[cp_model.IntVar, cp_model.IntVar]]:
        groups = (group for name in names.split("+") for group in self.groups[name])
        pairs = (pair for group in groups for pair in itertools.combinations(group, 2))
        return [(self.labels[a], self.labels[b]) for a, b in pairs]

    def require(self, rule: str) -> None:
        name, _, condition = rule.replace("=", ":=", 1 if ":" not in rule else 0).partition(":")
        most = sum(self.stock)
        if rule == "spindown":
            self.require_spindown()
        elif rule == "apart:cyclic":
            self.require_gap("edge", 2, self.size - 2)
        elif condition.startswith("gap="):
            self.require_gap(name, int(condition[4:]), most)
        elif condition == "unlike":
            for group in self.groups[name]:
                self.model.add_all_different([self.labels[place] for place in group])
        elif condition:
            self.require_sums(self.values(name), condition, most)
        elif rule != "none":
            for group in self.groups[rule]:
                self.model.add_linear_constraint(self.deviation(group), -1, 1)

    def require_gap(self, name: str, least: int, most: int) -> None:
        allowed = cp_model.Domain.from_intervals([[-most, -least], [least, most]])
        for first, second in self.pairs(name):
            self.model.add_linear_expression_in_domain(first - second, allowed)

    def require_sums(self, sums: list[cp_model.LinearExpr], condition: str, most: int) -> None:
        values = list(range(most + 1))
        if condition == "prime":
            values = [n for n in values[2:] if all(n % d for d in range(2, n))]
        elif condition.startswith("="):
            values = [int(condition[1:])]
        totals = [self.variable(values) for _ in sums]
        for total, expression in zip(totals, sums, strict=True):
            self.model.add(total == expression)
            if condition == "equal":
                self.model.add(total == totals[0])
        if condition in ("distinct", "consecutive", "progression"):
            self.model.add_all_different(totals)
        if condition in ("consecutive", "progression"):
            first = self.model.new_int_var(0, most, "")
            step = self.model.new_int_var(1, 1 if condition == "consecutive" else most, "")
            for total in totals:
                rank, rise = (self.model.new_int_var(0, top, "") for top in (len(sums) - 1, most))
                self.model.add_multiplication_equality(rise, [rank, step])
                self.model.add(total == first + rise)

    def require_spindown(self) -> None:
        """A circuit through every face, closed by one extra node that stands for label 0."""
        places: list[cp_model.IntVar | int] = [*self.labels, 0]
        steps = [(a, b) for a in range(self.size) for b in self.groups["neighbor"][a]]
        steps += [(self.size, face) for face in range(self.size)]
        arcs = [(a, b, self.model.new_bool_var("")) for a, b in steps]
        for a, b, used in arcs:
            self.model.add(self.labels[b] == places[a] + 1).only_enforce_if(used)
        ends = [(face, self.size, self.model.new_bool_var("")) for face in range(self.size)]
        self.model.add_circuit(arcs + ends)

    def objective(self, goal: str) -> tuple[cp_model.LinearExpr, int]:
        """The goal, and the factor by which doubling has scaled it."""
        names, measure = goal.split(":")
        if measure == "clashes":
            return cp_model.LinearExpr.sum([self.is_equal(*pair) for pair in self.pairs(names)]), 1
        if measure == "highest":
            highest = self.model.new_int_var(0, sum(self.stock), "")
            self.model.add_max_equality(highest, self.values(names))
            return highest, 1
        terms = []
        for group in (group for name in names.split("+") for group in self.groups[name]):
            most = len(group) * self.size
            # The domain tells the solver that a half-integer target cannot be hit.
            sizes = list(range(len(group) * (self.size + 1) % 2, most + 1, 2))
            size = self.model.new_int_var_from_domain(cp_model.Domain.from_values(sizes), "")
            self.model.add_abs_equality(size, self.deviation(group))
            term = size
            if measure == "squared":
                term = self.model.new_int_var(0, most * most, "")
                self.model.add_multiplication_equality(term, [size, size])
            elif measure == "misses":
                term = self.model.new_bool_var("")
                self.model.add(size <= 1).only_enforce_if(~term)
                self.model.add(size > 1).only_enforce_if(term)
            terms.append(term)
        if measure == "worst":
            worst = self.model.new_int_var(0, self.size**2, "")
            self.model.add_max_equality(worst, terms)
            terms = [worst]
        return cp_model.LinearExpr.sum(terms), {"squared": 4, "misses": 1}.get(measure, 2)


class Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def answer(task: Json) -> Json:
    # Where every place is like every other, the highest label can be fixed on one.
    fair = task["is_transitive"] and not task["spare"]
    model = Model(task, fix_first=fair)
    result: Json = {"status": "optimal", "goals": [], "seconds": 0.0}

    def run(counter: Counter | None = None) -> cp_model.CpSolver:
        solver = cp_model.CpSolver()
        solver.parameters.max_time_in_seconds = max(task["limit"] - result["seconds"], 0.001)
        solver.parameters.num_workers = 1 if counter else task["workers"]
        solver.parameters.enumerate_all_solutions = counter is not None
        result["status"] = solver.status_name(solver.solve(model.model, counter)).lower()
        result["seconds"] += solver.wall_time
        return solver

    for goal in task["goals"]:
        objective, scale = model.objective(goal)
        model.model.minimize(objective)
        solver = run()
        found = result["status"] in ("optimal", "feasible")
        value = solver.objective_value / scale if found else None
        result["goals"].append({"value": value, "bound": solver.best_objective_bound / scale})
        if result["status"] != "optimal":
            return result
        model.model.add(objective == round(solver.objective_value))
        model.model.clear_objective()  # type: ignore[no-untyped-call]
    if task["command"] == "count":
        counter = Counter()
        run(counter)
        result["exact"] = result["status"] in ("optimal", "infeasible")
        copies = model.stock.count(max(model.stock))
        result["total"] = str(counter.count * model.size // copies if fair else counter.count)
    elif not task["goals"]:
        run()
    return result


if __name__ == "__main__":
    json.dump(answer(json.load(sys.stdin)), sys.stdout)
