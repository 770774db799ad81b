// The page, and the wording of numbers, shared by the paper and the sensitivity report.

#let data = json("data.json")
#let purple = rgb("#54278f")

#let document-style(title, subtitle, body) = {
  set document(title: title, date: none)
  set page(paper: "a4", margin: (x: 2cm, y: 2.2cm), numbering: "1")
  set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "gb")
  set par(justify: true, leading: 0.6em, spacing: 0.95em)
  set heading(numbering: "1.1")
  show heading: set block(above: 1.4em, below: 0.75em)
  show heading.where(level: 1): set text(size: 12.5pt, fill: purple)
  show heading.where(level: 2): set text(size: 11pt)
  show raw: set text(size: 0.95em)
  show figure: set block(above: 1.4em, below: 1.4em)
  show figure.where(kind: table): set figure.caption(position: top)
  show figure.caption: it => block(width: 100%, sticky: it.position == top, align(left, text(size: 9pt)[
    *#it.supplement #context it.counter.display(it.numbering).* #it.body
  ]))
  block(below: 1.6em, {
    set par(justify: false)
    text(size: 16.5pt, weight: "bold", title)
    parbreak()
    text(size: 11.5pt, fill: luma(70), subtitle)
    line(length: 100%, stroke: 0.8pt + purple)
  })
  body
}

#let references = {
  set text(size: 9.5pt)
  bibliography("references.bib", title: "References", style: "apa")
}

// Numbers. A missing one is a dash.

#let grouped(digits) = digits.clusters().rev().chunks(3).map(c => c.rev().join()).rev().join(",")
#let fixed(x, digits) = {
  if x == none { return "–" }
  if calc.abs(x) >= 1e12 {
    let power = calc.floor(calc.log(calc.abs(x)))
    return [#calc.round(x / calc.pow(10.0, power), digits: 2) × 10#super(str(power))]
  }
  let unit = calc.pow(10, digits)
  let whole = int(calc.round(calc.abs(x) * unit))
  let decimals = if digits > 0 { "." + str(unit + calc.rem(whole, unit)).slice(1) }
  (if x < 0 and whole > 0 { "−" }) + grouped(str(calc.quo(whole, unit))) + decimals
}
#let count(x) = fixed(x, 0)
#let significant(x, figures: 3) = {
  if x == none or x == 0 { return count(x) }
  let power = calc.floor(calc.log(calc.abs(x)))
  if power < -4 { return [#fixed(x / calc.pow(10.0, power), 1) × 10#super(typographic: false, str(power))] }
  fixed(x, calc.max(0, figures - 1 - power))
}
#let plain(x) = if calc.abs(x) >= 1000 { count(x) } else { str(calc.round(x, digits: if calc.abs(x) < 0.1 { 7 } else { 3 })) }
#let percent(p, digits: 1) = {
  if p == none { return "–" }
  let least = calc.pow(0.1, digits)
  if p > 0 and 100 * p < least / 2 { "<" + fixed(least, digits) + "%" } else { fixed(100 * p, digits) + "%" }
}
#let interval(low, high, format) = if low == none { "–" } else [\[#format(low), #format(high)\]]
#let listed(items, last: "and") = if items.len() == 2 [#items.at(0) #last #items.at(1)] else {
  items.map(item => [#item]).join(", ", last: " " + last + " ")
}
#let span(ends) = if ends.at(0) == ends.at(1) { plain(ends.at(0)) } else [#plain(ends.at(0)) to #plain(ends.at(1))]
// Rows whose columns have these values.
#let matching(rows, ..wanted) = rows.filter(row => wanted.named().pairs().all(((key, value)) => row.at(key) == value))

// Names.

#let lowered(base, index) = box[#base#sub(typographic: false, index)]
#let H1 = lowered[H][1]
#let H0 = lowered[H][0]
#let BF10 = lowered[BF][10]
#let BF01 = lowered[BF][01]
#let BFH1 = lowered[BF][H1]
#let BFH0 = lowered[BF][H0]
#let above(name, k) = box[#name > #plain(k)]
#let term-names = (
  ratio: [ratio],
  median_log_bf_h1: [log #BFH1],
  median_log_bf_h0: [log #BFH0],
  median_pooled_sd: [pooled sd],
  intercept: [intercept only],
  centred_intercept: [intercept, centred],
  raw_intercept: [intercept, raw],
  "hypothesis:threshold": [interaction],
)
#let term(name) = name.split("+").map(part => term-names.at(part, default: [#part])).join[ \+ ]
// Text from a table, with its subscripts set.
#let subscripted(words) = {
  show regex("BF_(H1|H0|M)|BF10|BF01|\bH[01]\b"): it => {
    let base = if it.text.starts-with("BF") { "BF" } else { "H" }
    lowered(base, it.text.slice(base.len()).trim("_").clusters().map(box).join())
  }
  words
}

#let prior-words(prior) = {
  let family = (cauchy: "Cauchy", normal: "normal", t: "Student t").at(prior.family)
  let parts = (if prior.scale == "effect" [scale equal to the effect] else [scale #plain(prior.scale)],)
  if prior.location != 0 { parts.insert(0, [location #plain(prior.location)]) }
  if prior.df != none { parts.push[#plain(prior.df) degrees of freedom] }
  [#family prior with #listed(parts)]
}
#let test-words(study) = {
  let side = if study.alternative == "two-sided" [two-sided] else [one-sided (#study.alternative)]
  [#side #study.kind t-test]
}

// Tables and figures.

#let ruled(header, rows, left-columns: 1, size: 9pt, columns: auto, inset: (x: 5pt, y: 3pt)) = {
  set text(size: size, number-width: "tabular")
  set par(justify: false, leading: 0.45em)
  table(
    columns: if columns == auto { header.len() } else { columns },
    align: (x, y) => (if x < left-columns { left } else { right }) + (if y == 0 { bottom } else { top }),
    stroke: none,
    inset: inset,
    table.header(table.hline(stroke: 0.8pt), ..header.map(strong), table.hline(stroke: 0.4pt)),
    ..rows.flatten().map(cell => if type(cell) == content { cell } else [#cell]),
    table.hline(stroke: 0.8pt),
  )
}
#let section-row(columns, words) = table.cell(colspan: columns, align: left, fill: luma(243), emph(words))
// A table that may run over several pages.
#let long(body) = {
  show figure: set block(breakable: true)
  body
}
#let picture(name, caption, placement: auto) = figure(image(name + ".pdf", width: 100%), caption: caption, placement: placement)
