scheduler: greedy
rerun-incomplete: true
# The Snakefile takes a lock of its own, which a killed run cannot leave behind.
nolock: true
