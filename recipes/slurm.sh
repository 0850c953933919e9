#!/usr/bin/env bash
# One task of a Slurm job array: does one part of a solve or a count.
# Submitting the array again does only the parts that had not finished.
#
# Usage: sbatch --array=1-PARTS slurm.sh FOLDER PARTS solve|count SHAPE [FLAGS...]
#SBATCH --job-name=dicewright
#SBATCH --cpus-per-task=1
set -euo pipefail
folder=$1 parts=$2
shift 2
result=$folder/part-$SLURM_ARRAY_TASK_ID.json
mkdir -p "$folder"
[ -e "$result" ] && exit 0
dicewright "$@" --shard "$SLURM_ARRAY_TASK_ID/$parts" --threads "$SLURM_CPUS_PER_TASK" --json \
    >"$result.unfinished"
mv "$result.unfinished" "$result"
