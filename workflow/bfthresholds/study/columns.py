"""The columns of `conditions.csv`."""

# For each threshold k, a table holds these four probabilities, as in `p_h1_3`.
RATES = ("p_h1", "p_h0", "misleading_h1", "misleading_h0")
SUMMARIES = ("median_pooled_sd", "median_log_bf_h1", "median_log_bf_h0", "ratio")


def label(threshold: float) -> str:
    return f"{threshold:.12g}"


def rate_columns(thresholds: list[float]) -> list[str]:
    return [f"{rate}_{label(k)}" for k in thresholds for rate in RATES]


def rate_rows(name: str) -> slice:
    """Where one of `RATES` stands among `rate_columns`, at each threshold."""
    return slice(RATES.index(name), None, len(RATES))


def hit_columns(thresholds: list[float]) -> list[str]:
    """The probabilities of passing each threshold for the hypothesis that is true."""
    return [name for name in rate_columns(thresholds) if name.startswith("p_")]


def condition_columns(thresholds: list[float]) -> list[str]:
    """The header of `conditions.csv`."""
    return ["condition", "n", "effect", "sd", "prior_scale", *SUMMARIES, *rate_columns(thresholds)]


def required_columns(thresholds: list[float]) -> list[str]:
    """What a supplied table must hold: what the preprint says that it exported."""
    return ["n", "effect", *SUMMARIES, *hit_columns(thresholds)]
