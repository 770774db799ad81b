"""An analysis as numbers on a screen, and as a results paragraph in APA style."""

import math

from bfthresholds.planning.analysis import Analysis, category
from bfthresholds.planning.samples import Descriptives, Samples
from bfthresholds.text.wording import (
    Block,
    Section,
    counted,
    fixed,
    from_log,
    listed,
    plain,
    printed,
    sample_size,
)
from bfthresholds.ttest.families import NAMED_SCALES

# Of a longer run of looks, only the last are listed.
MAX_LISTED_LOOKS = 20
SIMILAR_SIZES = 1.1
SURPLUS = " One group had more values than that look took; the other results use all the data."


def factor(log_bf10: float) -> str:
    """Whichever way round is at least 1."""
    size = abs(log_bf10)
    value = (
        fixed(math.exp(size), 2 if size < math.log(1000) else 0) if size < 13.8 else from_log(size)
    )
    return f"{'BF10' if log_bf10 >= 0 else 'BF01'} = {value}"


def title(analysis: Analysis) -> str:
    samples, size = analysis.samples, sample_size(analysis.n, analysis.n2)
    if analysis.n2 is None:
        size += f" ({samples.kind.name if samples else 'one sample or paired'})"
    return f"t = {analysis.t:g}, {size}, {analysis.hypotheses.alternative}"


def _decimals(rows: list[Descriptives]) -> int:
    """Two, or more where the units are so large that two would hide the spread."""
    sd = min(row.sd for row in rows if row.sd)
    return max(2, 1 - math.floor(math.log10(sd)))


def tested(samples: Samples) -> str:
    words = samples.contrast
    return (
        f"{words} against {plain(samples.test_value)}"
        if samples.test_value or len(samples.names) == 1
        else words
    )


def _left_out(samples: Samples) -> str:
    missing = counted(samples.left_out, "missing value")
    if samples.paired:
        missing = f"{counted(samples.left_out, 'pair')} with a missing value"
    others = f"{counted(samples.others, 'row')} of other groups"
    return " and ".join([missing] * bool(samples.left_out) + [others] * bool(samples.others))


def _spread(samples: Samples) -> list[str]:
    if not samples.unequal_spread():
        return []
    smaller, larger = sorted(column.size for column in samples.columns)
    harm = "with groups of unequal size that can bias it"
    if larger <= SIMILAR_SIZES * smaller:
        harm = "that matters least when, as here, the groups are about equally large"
    return [
        "The groups' standard deviations are clearly unequal, while the test assumes equal ones; "
        f"{harm}."
    ]


def _data(samples: Samples) -> list[Section]:
    rows, digits = samples.descriptives(), _decimals(samples.descriptives())
    table = [(r.name, f"{r.n:,}", fixed(r.mean, digits), fixed(r.sd, digits)) for r in rows]
    sentences = [f"The test is of {tested(samples)}."]
    sentences += [f"Left out: {_left_out(samples)}."] * bool(_left_out(samples))
    sentences += _spread(samples)
    return [[[("", "n", "mean", "sd"), *table]], [" ".join(sentences)]]


def _under(analysis: Analysis) -> str:
    return "Under H1" if analysis.hypotheses.point_null else "Under the whole prior"


def _scales(analysis: Analysis) -> Block:
    rows = [
        (f"{name} ({NAMED_SCALES[name]:.4g})", from_log(log_bf), from_log(-log_bf))
        for name, log_bf in analysis.robustness.items()
    ]
    scale, log_bf, searched = analysis.peak
    where = f"{scale:.3g}{', the end of those tried' * (scale in searched)}"
    rows.append((f"best for H1 ({where})", from_log(log_bf), from_log(-log_bf)))
    return [("The prior's scale", "BF10", "BF01"), *rows]


def _rule(analysis: Analysis) -> str:
    return f"BF10 > {plain(analysis.design.k1)} or BF01 > {plain(analysis.design.k0)}"


def decision_words(analysis: Analysis) -> str:
    decision = analysis.decision
    said = f"Decision: {decision.words}"
    if decision.outcome == "continue":
        said += "." if decision.n2 is None else f" and {decision.n2:,} in the second group."
    else:
        value = "" if decision.log_bf10 is None else f", where {factor(decision.log_bf10)}"
        said += f" at {sample_size(decision.n, decision.n2)}{value}."
    said += f" The plan asks for {_rule(analysis)}."
    if analysis.overran:
        said += (
            f" The data go on past that end, to {sample_size(analysis.n, analysis.n2)}, which "
            "departs from the plan. The result below is for all of them."
        )
    said += SURPLUS * analysis.surplus
    if analysis.samples is None and analysis.looks is not None and analysis.n > analysis.looks[0]:
        said += " This holds only if no earlier look passed a threshold."
    return said


def _looks(analysis: Analysis) -> list[Section]:
    if analysis.looks is None or not analysis.samples:
        return []
    path = analysis.by_look
    rows = [
        (f"{n:,}", *(("–",) * 3 if math.isnan(t) else (fixed(t, 3), from_log(x), from_log(-x))))
        for n, t, x in zip(path.n, path.t, path.log_bf10, strict=True)
    ]
    return [[[("Look at n", "t", "BF10", "BF01"), *rows[-MAX_LISTED_LOOKS:]]]] * bool(rows)


def _course(analysis: Analysis) -> str:
    """What the plan's rule made of the data."""
    outcome, n, n2, log_bf = analysis.decision
    size, rule = sample_size(n, n2), f"The planned criterion was {_rule(analysis)}."
    if outcome == "continue":
        return f"{rule} It has not been met at a planned look, and the next is at {size}."
    value = "" if log_bf is None else f" ({factor(log_bf)})"
    met = (
        "was not met by the last look,"
        if outcome == "undecided"
        else f"was met for {outcome.upper()}"
    )
    later = " Contrary to the plan, data collection went on; the other results use all the data."
    return (
        f"{rule} It {met} at {size}{value}.{later * analysis.overran}{SURPLUS * analysis.surplus}"
    )


def paragraph(analysis: Analysis) -> str:
    samples, hypotheses, sentences = analysis.samples, analysis.hypotheses, []
    if analysis.looks is not None and analysis.decision.outcome == "continue":
        sentences.append("This is an interim result.")
    kind = "independent-samples " if analysis.n2 else ""
    if samples:
        rows, kind = samples.descriptives(), f"{samples.kind.title} "
        digits = _decimals(rows)
        columns = listed(
            f"{row.name} (n = {row.n:,}, M = {fixed(row.mean, digits)}, SD = "
            f"{fixed(row.sd, digits)})"
            for row in rows[: len(samples.names)]
        )
        sentences.append(f"We {'compared' if len(rows) > 1 else 'analysed'} {columns}.")
        sentences += [f"We left out {_left_out(samples)}."] * bool(_left_out(samples))
    of = f" of {tested(samples)}" if samples else ""
    equal = ", assuming equal variances" * (analysis.n2 is not None)
    nu = analysis.n - 1 if analysis.n2 is None else analysis.n + analysis.n2 - 2
    sentences += [
        f"We used a {hypotheses.side_words()} Bayesian {kind}t test{of}{equal}, with "
        f"{hypotheses.words()}.",
        f"It gave {category(analysis.log_bf10)}, {factor(analysis.log_bf10)}, "
        f"t({nu}) = {fixed(analysis.t, 2)}.",
    ]
    if analysis.estimate:
        low, median, high = (fixed(value, 2) for value in analysis.estimate.values())
        sentences.append(
            f"{_under(analysis)}, the posterior median of δ was {median}, 95% credible interval "
            f"[{low}, {high}]."
        )
    scales = listed(f"{scale:.4g}" for scale in NAMED_SCALES.values())
    sentences.append(
        f"Prior scales of {scales} gave {listed(map(factor, analysis.robustness.values()))}."
    )
    sentences += _spread(samples) if samples else []
    return " ".join(sentences + ([] if analysis.looks is None else [_course(analysis)]))


def findings(analysis: Analysis) -> list[Section]:
    """All but the decision and the paragraph."""
    hypotheses, log_bf = analysis.hypotheses, analysis.log_bf10
    tested = f"{'H1 has' if hypotheses.point_null else 'The test has'} {hypotheses.words()}."
    factors = {"BF10": from_log(log_bf), "BF01": from_log(-log_bf), "log BF10": f"{log_bf:.4f}"}
    meaning: Section = [f"This is {analysis.evidence}."]
    if analysis.estimate:
        low, median, high = (fixed(value, 3) for value in analysis.estimate.values())
        meaning.append(
            f"{_under(analysis)}, δ has the posterior median {median} and 95% interval "
            f"[{low}, {high}]."
        )
    data = _looks(analysis) + (_data(analysis.samples) if analysis.samples else [])
    return [*data, [title(analysis), tested], [factors], meaning, [_scales(analysis)]]


def report(analysis: Analysis) -> str:
    first: list[Section] = [] if analysis.looks is None else [[decision_words(analysis)]]
    return printed([*first, *findings(analysis), ["For a results section:"], [paragraph(analysis)]])
