rule overview:
    """Set the means and first sample sizes beside the population values."""
    input:
        "results/{scenario}/conditions.csv",
        tables("population"),
    output:
        tables("overall", "first_n"),
        "results/{scenario}/tables/scope.json",
    log:
        "results/{scenario}/logs/overview.log",
    priority: 2
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(400, 800),
        runtime=5,
    params:
        job=pipeline.job("analyse.overview", settings.Overview),
    shell:
        WORKER


rule binned_tests:
    """Bin the conditions, and run the one-sided tests in every cell."""
    input:
        "results/{scenario}/conditions.csv",
    output:
        tables("cells", "cell_tests", "anova_substitution"),
    log:
        "results/{scenario}/logs/binned_tests.log",
    priority: 3
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(400, 800),
        runtime=5,
    params:
        job=pipeline.job("analyse.binned_tests", settings.BinnedTests),
    shell:
        WORKER


rule binned_effects:
    """Sample the posterior effect of each cell's ratio test."""
    input:
        tables("cell_tests"),
    output:
        tables("cell_effects", "cells_convergence"),
        "results/{scenario}/posteriors/cells.nc",
    log:
        "results/{scenario}/logs/binned_effects.log",
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(1200, 0, sampling=True),
        runtime=pipeline.scaled(10, 0, sampling=True),
    params:
        job=pipeline.job("analyse.fit_cells", settings.CellsFit),
    shell:
        WORKER


rule paired_tests:
    """Table 2: the means with credible intervals, and the paired tests."""
    input:
        "results/{scenario}/conditions.csv",
        tables("overall"),
    output:
        tables("means", "paired_tests", "paired_convergence"),
        "results/{scenario}/posteriors/paired.nc",
    log:
        "results/{scenario}/logs/paired_tests.log",
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(1000, 800, sampling=True),
        runtime=pipeline.scaled(10, 5, sampling=True),
    params:
        job=pipeline.job("analyse.fit_paired", settings.PairedFit),
    shell:
        WORKER


rule regressions:
    """Compare, sample and average the JZS regressions."""
    input:
        "results/{scenario}/conditions.csv",
    output:
        tables("regression_models", "regression_coefficients", "regression_convergence"),
        "results/{scenario}/posteriors/regression.nc",
    log:
        "results/{scenario}/logs/regressions.log",
    priority: 2
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(1000, 800, sampling=True),
        runtime=pipeline.scaled(10, 5, sampling=True),
    params:
        job=pipeline.job("analyse.fit_regression", settings.RegressionFit),
    shell:
        WORKER


rule least_squares:
    """Fit the regressions by least squares, and diagnose their residuals."""
    input:
        "results/{scenario}/conditions.csv",
    output:
        tables("least_squares", "regression_diagnostics", "residuals"),
    log:
        "results/{scenario}/logs/least_squares.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(400, 1000),
        runtime=pipeline.scaled(5, 5),
    params:
        job=pipeline.job("analyse.least_squares", settings.Settings),
    shell:
        WORKER


rule anova:
    """Compare the repeated-measures models of the cells' log Bayes factors."""
    input:
        tables("cell_tests"),
    output:
        tables("anova_models", "anova_additive_models", "anova_convergence"),
        "results/{scenario}/posteriors/anova.nc",
    log:
        "results/{scenario}/logs/anova.log",
    priority: 3
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(1000, 0, sampling=True),
        runtime=pipeline.scaled(10, 0, sampling=True),
    params:
        job=pipeline.job("analyse.fit_anova", settings.AnovaFit),
    shell:
        WORKER
