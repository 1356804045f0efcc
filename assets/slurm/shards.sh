#!/bin/bash
#SBATCH --job-name=trails
#SBATCH --output=trails-%A_%a.log
#
# Plays a tournament or a plan as a Slurm job array, one shard a task:
#
#   job=$(sbatch --parsable --array=0-15 shards.sh 16 run evaluate plan.toml --seed 1)
#   sbatch --dependency=afterok:$job --wrap 'trails merge run/shard-* --out run/all'
#
# The arguments are the number of shards, a folder for them, and a trails command without --out.
# To finish shards that were stopped, submit the same line again, with all indices or just theirs.
# Without Slurm:
#
#   seq 0 15 | parallel -q env SLURM_ARRAY_TASK_ID={} ./shards.sh 16 run evaluate plan.toml --seed 1
#
# Set TRAILS to the program's path if it is not on the PATH.
set -euo pipefail

if [[ $# -lt 3 || -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch --array=0-LAST shards.sh SHARDS FOLDER tournament|evaluate ARGUMENT..." >&2
  exit 2
fi
shards=$1
folder=$2
shift 2

# With exec, the signal that Slurm sends at the time limit reaches trails, which stops cleanly.
exec "${TRAILS:-trails}" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" --out "$folder/shard-$SLURM_ARRAY_TASK_ID"
