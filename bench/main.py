"""The benchmarks. Each suite prints a Markdown table."""

import argparse

import product
import versus


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("suite", nargs="?", default="cpsat", choices=["cpsat", *product.SUITES])
    parser.add_argument("--limit", type=float, default=30, help="seconds for each cpsat problem")
    parser.add_argument("--only", default="", help="only the cpsat problems with this text")
    parser.add_argument("--binary", required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.suite == "cpsat":
        versus.run(options.binary, options.limit, options.only)
    else:
        product.SUITES[options.suite](options.binary)


if __name__ == "__main__":
    main()
