SENSITIVITY = "results/sensitivity"
SUMMARIES = [
    "results/sensitivity/scenarios/{scenario}/thresholds.csv",
    "results/sensitivity/scenarios/{scenario}/by_n.csv",
]


rule scenario_summary:
    """Answer the report's questions for one scenario."""
    output:
        SUMMARIES,
    log:
        "results/sensitivity/logs/summary-{scenario}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        job=pipeline.job("sensitivity.scenario_summary", settings.Summary),
    shell:
        WORKER


rule gather_summaries:
    """Stack the scenarios' tables."""
    input:
        lambda wildcards: expand(SUMMARIES, scenario=pipeline.compared),
    output:
        tables("thresholds", "by_n", folder=SENSITIVITY),
    log:
        "results/sensitivity/logs/gather.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=400,
        runtime=5,
    params:
        job=pipeline.job("sensitivity.gather", settings.Gather),
    shell:
        WORKER


rule exact_conditions:
    """Run the baseline scenario on the exact engine."""
    output:
        "results/sensitivity/conditions.csv",
    log:
        "results/sensitivity/logs/exact_conditions.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(400, 600),
        runtime=pipeline.scaled(5, 60),
    params:
        job=pipeline.job("sensitivity.exact_table", settings.Drawn),
    shell:
        WORKER


rule analysis_priors:
    """Repeat the analyses with their prior scales halved and doubled."""
    input:
        rules.exact_conditions.output,
    output:
        tables("analysis_priors", "anova_substitution", folder=SENSITIVITY),
    log:
        "results/sensitivity/logs/analysis_priors.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.scaled(400, 1000),
        runtime=pipeline.scaled(5, 5),
    params:
        job=pipeline.job("sensitivity.robustness", settings.Robustness),
    shell:
        WORKER


rule participants:
    """Count the participants that each truth costs."""
    output:
        tables("participants", folder=SENSITIVITY),
    log:
        "results/sensitivity/logs/participants.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=400,
        runtime=5,
    params:
        job=pipeline.job("sensitivity.participants", settings.OfStudy),
    shell:
        WORKER


rule sensitivity_figures:
    """Draw the report's figures."""
    input:
        tables("thresholds", "by_n", "participants", folder=SENSITIVITY),
    output:
        figures(
            "probabilities",
            "first_n",
            "matched",
            "gap",
            "participants",
            folder=SENSITIVITY,
            category="sensitivity",
        ),
    log:
        "results/sensitivity/logs/figures.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=5,
    params:
        job=pipeline.job("sensitivity.figures", settings.Settings),
    shell:
        WORKER


rule typeset_sensitivity:
    """Write the report from its tables and figures."""
    input:
        outputs_of(rules.gather_summaries, rules.analysis_priors, rules.participants),
        outputs_of(rules.sensitivity_figures, suffix=".pdf"),
        TEMPLATES / "sensitivity.typ",
        TEMPLATES / "common.typ",
        TEMPLATES / "references.bib",
    output:
        "results/sensitivity.pdf",
    log:
        "results/sensitivity/logs/typeset.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=5,
    params:
        job=pipeline.job("sensitivity.report", settings.Report),
    shell:
        WORKER
