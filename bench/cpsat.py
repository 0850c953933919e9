"""Gives one problem to OR-Tools CP-SAT, in a process of its own so that its memory can be read.

Standard input has the problem and its shape as JSON. The answer is printed in the form of
dicewright's own. Its time leaves out Python's start-up and the building of the model.
"""

import json
import math
import sys
from collections import defaultdict
from typing import Any

from ortools.sat.python import cp_model

Json = dict[str, Any]


def families(shape: Json) -> dict[str, list[list[int]]]:
    """The groups of faces of each family."""
    at_vertex: dict[int, list[int]] = defaultdict(list)
    on_edge: dict[frozenset[int], list[int]] = defaultdict(list)
    centres = []
    for face, corners in enumerate(shape["faces"]):
        for corner, following in zip(corners, corners[1:] + corners[:1], strict=True):
            at_vertex[corner].append(face)
            on_edge[frozenset((corner, following))].append(face)
        points = [shape["vertices"][corner] for corner in corners]
        centres.append([sum(axis) for axis in zip(*points, strict=True)])
    edges, faces = list(on_edge.values()), range(len(centres))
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


class Model:
    """Labels are variables. Deviations are doubled, so that they are whole."""

    def __init__(self, shape: Json, rules: list[str], fix_first: bool) -> None:
        self.groups = families(shape)
        self.size = len(shape["faces"])
        self.model = cp_model.CpModel()
        self.labels = [self.model.new_int_var(1, self.size, "") for _ in range(self.size)]
        self.model.add_all_different(self.labels)
        if fix_first:
            self.model.add(self.labels[0] == self.size)
        for rule in rules:
            if rule == "spindown":
                self.require_spindown()
            elif rule != "none":
                for group in self.groups[rule]:
                    self.model.add_linear_constraint(self.deviation(group), -1, 1)

    def deviation(self, group: list[int]) -> cp_model.LinearExpr:
        total = cp_model.LinearExpr.sum([self.labels[face] for face in group])
        return 2 * total - len(group) * (self.size + 1)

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
    # Every face of a fair die is like every other, so the highest label can be fixed on one.
    fair = not task["shape"]["name"].startswith("sphere")
    model = Model(task["shape"], task["rules"], fix_first=fair)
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
        result["total"] = str(counter.count * (model.size if fair else 1))
    elif not task["goals"]:
        run()
    return result


if __name__ == "__main__":
    json.dump(answer(json.load(sys.stdin)), sys.stdout)
