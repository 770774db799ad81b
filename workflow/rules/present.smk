rule study_figures:
    """Draw the method, the means, misleading evidence and residuals."""
    input:
        "results/{scenario}/conditions.csv",
        tables("overall", "population_by_n", "population_by_effect", "residuals"),
    output:
        figures("figure_1", "figure_2", "figure_3", "figure_7", "supplementary_figure_3"),
    log:
        "results/{scenario}/logs/study_figures.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=5,
    params:
        job=pipeline.job("present.study_figures", settings.StudyFigures),
    shell:
        WORKER


rule cell_figures:
    """Draw the binned results."""
    input:
        tables("cells", "cell_tests", "cell_effects", "first_n"),
    output:
        figures(
            "figure_4", "figure_5", "figure_6", "supplementary_figure_1", "supplementary_figure_2"
        ),
    log:
        "results/{scenario}/logs/cell_figures.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=5,
    params:
        job=pipeline.job("present.cell_figures", settings.Thresholds),
    shell:
        WORKER


rule typeset_paper:
    """Write the paper from the tables and figures."""
    input:
        outputs_of(rules.overview, rules.claims, rules.cross_check, rules.context),
        outputs_of(
            rules.paired_tests, rules.regressions, rules.binned_effects, rules.anova, suffix=".csv"
        ),
        tables(
            "population_by_n",
            "population_by_effect",
            "cell_tests",
            "anova_substitution",
            "least_squares",
            "regression_diagnostics",
        ),
        outputs_of(rules.study_figures, rules.cell_figures, suffix=".pdf"),
        sorted(TEMPLATES.glob("paper*.typ")),
        TEMPLATES / "common.typ",
        TEMPLATES / "references.bib",
    output:
        reported("results/{scenario}/paper.pdf"),
        "results/{scenario}/summary.txt",
    log:
        "results/{scenario}/logs/typeset_paper.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=5,
    params:
        job=pipeline.job("present.paper", settings.Paper),
    shell:
        WORKER


rule provenance:
    """Record the settings, versions, commit and checksums."""
    input:
        "results/{scenario}/conditions.csv",
        outputs_of(rules.population, rules.cross_check, rules.overview, rules.binned_tests),
        outputs_of(rules.binned_effects, rules.paired_tests, rules.regressions, rules.anova),
        outputs_of(rules.least_squares, rules.context, rules.claims, rules.typeset_paper),
        outputs_of(rules.study_figures, rules.cell_figures),
    output:
        "results/{scenario}/provenance.json",
    log:
        "results/{scenario}/logs/provenance.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=400,
        runtime=5,
    params:
        job=pipeline.job("present.provenance", settings.Provenance),
    shell:
        WORKER
