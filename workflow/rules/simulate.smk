rule simulate:
    """Simulate one share of the conditions."""
    output:
        "results/{scenario}/shards/{shard}.npz",
    log:
        "results/{scenario}/logs/simulate-{shard}.log",
    priority: 3
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.shard_memory,
        runtime=pipeline.shard_minutes,
    params:
        job=pipeline.job("simulate.shards", settings.Simulation),
    shell:
        WORKER


rule merge:
    """Check the shards and join them."""
    input:
        pipeline.shards,
    output:
        "results/{scenario}/conditions.csv",
    log:
        "results/{scenario}/logs/merge.log",
    wildcard_constraints:
        scenario=pipeline.pattern(supplied=False),
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(400, 500),
        runtime=5,
    params:
        job=pipeline.job("simulate.merge", settings.Merge),
    shell:
        WORKER


rule supplied_table:
    """Check a user's table. It is no input, or Snakemake might remake it as another's output."""
    output:
        "results/{scenario}/conditions.csv",
    log:
        "results/{scenario}/logs/supplied_table.log",
    wildcard_constraints:
        scenario=pipeline.pattern(supplied=True),
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=5,
    params:
        job=pipeline.job("simulate.supplied", settings.SuppliedTable),
    shell:
        WORKER


rule population:
    """Integrate the probabilities over the ranges of the design."""
    output:
        tables("population", "population_by_n", "population_by_effect"),
    log:
        "results/{scenario}/logs/population.log",
    priority: 3
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        job=pipeline.job("simulate.population", settings.OfStudy),
    shell:
        WORKER


rule cross_check:
    """Compare with pingouin on raw samples."""
    output:
        tables("cross_check"),
    log:
        "results/{scenario}/logs/cross_check.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=pipeline.job("simulate.cross_check", settings.Seeded),
    shell:
        WORKER
