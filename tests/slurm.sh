#!/usr/bin/env bash
# Build the paper and the policy report on a throwaway one-node Slurm, and compare with a local run.
# Needs root, `make paper policy` done, and Debian's slurmctld, slurmd, slurm-client and munge.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
chmod 755 "$work"
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT

export SLURM_CONF=$work/slurm.conf
host=$(hostname -s)
cat >"$SLURM_CONF" <<CONF
ClusterName=loopback
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=4000
PartitionName=main Nodes=$host Default=YES MaxTime=INFINITE State=UP
CONF

mkdir "$work/state" "$work/spool" "$work/bin"
# Snakemake's executor clears SLURM_* variables, and the machine's own /etc/slurm is left alone.
for tool in sacct sacctmgr sbatch scancel scontrol sinfo squeue srun; do
  printf '#!/bin/sh\nSLURM_CONF=%q exec %q "$@"\n' "$SLURM_CONF" "$(command -v $tool)" >"$work/bin/$tool"
  chmod +x "$work/bin/$tool"
done
export PATH=$work/bin:$PATH
mungekey --create --keyfile "$work/munge.key"
munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
  --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" 2>"$work/munged.log" &
sleep 1
slurmctld -D 2>"$work/slurmctld.log" &
slurmd -D 2>"$work/slurmd.log" &
if ! timeout 30 srun true; then
  tail "$work"/*.log
  exit 1
fi

timeout --signal=KILL 900 "$checkout/.venv/bin/bfthresholds" run paper policy --slurm --directory "$work/my study"
echo "Jobs that Slurm completed: $(squeue --noheader --states=COMPLETED | wc -l)"
for file in preprint/conditions.csv preprint/paper.pdf policy.pdf; do
  cmp "$checkout/results/$file" "$work/my study/results/$file"
  echo "$file is the same as the local one"
done
# Here each job had a process to itself, so these are what `mem_mb` must cover.
cd "$work/my study/results" && grep -o 'peak of .*' ./*/logs/*.log
