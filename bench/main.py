"""The benchmarks. Each suite prints Markdown tables."""

import argparse

import problems
import product
import survey
import versus

FIXED = {"cpsat": problems.ALL, "puzzles": problems.PUZZLES}
SURVEYS = {"survey": problems.survey, "puzzle-survey": problems.puzzle_survey}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    suites = [*SURVEYS, *FIXED, *product.SUITES]
    parser.add_argument("suite", nargs="?", default="survey", choices=suites)
    parser.add_argument("--limit", type=float, help="seconds a problem: 4 in a survey, else 30")
    parser.add_argument("--only", default="", help="only the problems with this text")
    parser.add_argument("--seed", type=int, default=0, help="which problems a survey draws")
    parser.add_argument("--size", type=int, default=120, help="how many it draws")
    parser.add_argument("--binary", required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.suite in product.SUITES:
        product.SUITES[options.suite](options.binary)
        return
    listed = FIXED.get(options.suite) or SURVEYS[options.suite](options.seed, options.size)
    chosen = [problem for problem in listed if options.only in str(problem)]
    if options.suite in SURVEYS:
        survey.run(options.binary, chosen, options.limit or 4)
    else:
        versus.run(options.binary, chosen, options.limit or 30)


if __name__ == "__main__":
    main()
