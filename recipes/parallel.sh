#!/usr/bin/env bash
# Splits a solve or a count into parts, runs them with GNU parallel, and merges the results.
# If it is killed, the same command goes on with the parts that had not finished.
#
# Usage: parallel.sh FOLDER PARTS solve|count SHAPE [FLAGS...]
set -euo pipefail
folder=$1 parts=$2
shift 2
mkdir -p "$folder"
seq "$parts" | parallel --quote --joblog "$folder/jobs.log" --resume-failed \
    --results "$folder/part-{}.out" \
    dicewright "$@" --shard "{}/$parts" --threads 1 --json >/dev/null
dicewright merge "$folder"/part-*.out --json >"$folder/merged.json"
echo "$folder/merged.json"
