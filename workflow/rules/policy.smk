POLICY = "results/policy"


rule policy_outcomes:
    """Find how often each rule is right, and choose one."""
    output:
        tables("outcomes", "averages", "criterion", "safe_sizes", folder=POLICY),
    log:
        "results/policy/logs/outcomes.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=400,
        runtime=10,
    params:
        job=pipeline.policy_job("policy.outcomes", settings.PolicyOutcomes),
    shell:
        WORKER


rule policy_wrong_nulls:
    """Find the share of wrong conclusions of no effect."""
    input:
        tables("averages", folder=POLICY),
    output:
        tables("wrong_nulls", folder=POLICY),
    log:
        "results/policy/logs/wrong_nulls.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=400,
        runtime=5,
    params:
        job=pipeline.policy_job("policy.wrong_nulls", settings.NullShares),
    shell:
        WORKER


rule policy_costs:
    """Count the participants that each rule needs."""
    output:
        tables("costs", folder=POLICY),
    log:
        "results/policy/logs/costs.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=400,
        runtime=10,
    params:
        job=pipeline.policy_job("policy.costs", settings.PolicyCosts),
    shell:
        WORKER


rule policy_remedies:
    """Compare other priors, other nulls and TOST at matched error rates."""
    output:
        tables("remedies", folder=POLICY),
    log:
        "results/policy/logs/remedies.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=400,
        runtime=10,
    params:
        job=pipeline.policy_job("policy.remedies", settings.PolicySizes),
    shell:
        WORKER


rule policy_violations:
    """Simulate the rules under unequal spreads and skew."""
    output:
        tables("violations", folder=POLICY),
    log:
        "results/policy/logs/violations.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=700,
        runtime=10,
    params:
        job=pipeline.policy_job("policy.violations", settings.PolicyViolations),
    shell:
        WORKER


rule policy_figure:
    """Draw the first page's figure."""
    input:
        tables("averages", "criterion", folder=POLICY),
    output:
        figures("rules", folder=POLICY, category="policy"),
    log:
        "results/policy/logs/figure.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=5,
    params:
        job=pipeline.policy_job("policy.figure", settings.Settings),
    shell:
        WORKER


rule policy_typeset:
    """Write the report from its tables and its figure."""
    input:
        outputs_of(rules.policy_outcomes, rules.policy_wrong_nulls, rules.policy_costs),
        outputs_of(rules.policy_remedies, rules.policy_violations),
        outputs_of(rules.policy_figure, suffix=".pdf"),
        TEMPLATES / "policy.typ",
        TEMPLATES / "common.typ",
        TEMPLATES / "references.bib",
    output:
        "results/policy.pdf",
        "results/policy/recommendation.txt",
    log:
        "results/policy/logs/typeset.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=5,
    params:
        job=pipeline.policy_job("policy.report", settings.PolicyReport),
    shell:
        WORKER
