// The page, and the setting of the text and tables in `data`, for the paper and the reports.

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
  show figure.caption: it => block(width: 100%, sticky: it.position == top, align(left, text(size: 9pt)[
    *#it.supplement #context it.counter.display(it.numbering).* #it.body
  ]))
  block(below: 1em, {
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

// Names.

#let lowered(base, index) = box[#base#sub(typographic: false, index)]
#let H1 = lowered[H][1]
#let H0 = lowered[H][0]
#let BF10 = lowered[BF][10]
#let BF01 = lowered[BF][01]
#let BFH1 = lowered[BF][H1]
#let BFH0 = lowered[BF][H0]
#let symbols = (H1: H1, H0: H0, BF10: BF10, BF01: BF01, BF_H1: BFH1, BF_H0: BFH0, BF_M: lowered[BF][M])

// A string from `data`, with the marks that typeset.py lists. Nothing in it is evaluated.
#let words(string) = {
  let string = string.replace(regex(" ([<>=±×]) "), m => "\u{a0}" + m.captures.first() + "\u{a0}")
  let marks = regex("`[^`]+`|\\*[^*]+\\*|@[a-z][a-z0-9-]*|\\b(" + symbols.keys().join("|") + ")\\b")
  let done = 0
  for mark in string.matches(marks) {
    [#string.slice(done, mark.start).replace("'", "’")]
    let inner = mark.text.slice(1, -1)
    if mark.text.starts-with("`") { raw(inner.clusters().chunks(20).map(array.join).join("\u{200b}")) }
    else if mark.text.starts-with("*") { strong(words(inner)) }
    else if mark.text.starts-with("@") { ref(label(mark.text.slice(1))) }
    else { symbols.at(mark.text) }
    done = mark.end
  }
  [#string.slice(done).replace("'", "’")]
}
// The text of this name: nothing, a string, or a list of paragraphs.
#let say(name) = {
  let found = data.text.at(name)
  if type(found) == array { found.map(words).join(parbreak()) } else if found != none { words(found) }
}

// Tables and figures.

#let verdict-colours = (
  "differs": rgb("#b2182b"),
  "inconsistent in the preprint": rgb("#b2182b"),
  "depends on the reading": rgb("#8a5a00"),
  "replicates in part": rgb("#8a5a00"),
  "uninformative": luma(90),
  "not comparable": luma(90),
)
#let cell(value) = if type(value) == array {
  words(value.first()) + [ ] + text(size: 0.88em, fill: luma(80), words(value.last()))
} else if value in verdict-colours { text(fill: verdict-colours.at(value), weight: "bold", value) } else { words(value) }

// The table of this name, if there is one. Over 30 rows, it may run over several pages.
#let tabulate(name, size: 9pt, columns: auto, inset: (x: 5pt, y: 3pt), lines: false, ..options) = {
  let found = data.tables.at(name)
  if found == none { return }
  let width = found.header.len()
  let row(cells) = if type(cells) == str {
    table.header(level: 2, table.cell(colspan: width, align: left, fill: luma(243), emph(words(cells))))
  } else { cells.map(cell) }
  let span((title, columns)) = table.cell(colspan: columns, align: center, stroke: if title != "" { (bottom: 0.3pt, x: 5pt + white) }, strong(words(title)))
  let body = {
    set text(size: size, number-width: "tabular", hyphenate: false)
    set par(justify: false, leading: 0.42em)
    set table.cell(breakable: false)
    table(
      columns: if columns == auto { width } else { columns },
      align: (x, y) => (if x < found.left_columns { left } else { right }) + (if y <= int(found.spans != ()) { bottom } else { top }),
      stroke: (_, y) => if lines and y > 1 { (top: 0.3pt + luma(210)) },
      inset: inset,
      table.header(table.hline(stroke: 0.8pt), ..found.spans.map(span), ..found.header.map(words).map(strong), table.hline(stroke: 0.4pt)),
      ..found.rows.map(row).flatten(),
      table.hline(stroke: 0.8pt),
    )
  }
  show figure: set block(breakable: found.rows.len() > 30)
  [#figure(body, caption: figure.caption(position: top, words(found.caption)), ..options)#label(name)]
}
// Lettered, so that Tables 1 and 2 keep the preprint's numbers.
#let lettered = tabulate.with(kind: "lettered", supplement: [Table], numbering: "A")
#let picture(name, caption, placement: auto) = figure(image(name + ".pdf", width: 100%), caption: caption, placement: placement)
