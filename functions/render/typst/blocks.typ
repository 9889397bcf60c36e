// The blocks of a report, as `pdf/block-data.ts` describes them.
#import "look.typ": code-fonts, colors, contents-depth, hairline, leading, padding, points, quote-indent, sizes

// A zero-width space in a style of its own lets a line break, and leaves nothing in the text that a reader copies.
#let may-break = text(fill: white, "\u{200b}")

#let styled-run(run) = {
  let body = text(run.text)
  if "code" in run { body = text(font: code-fonts, size: 0.88em, fill: colors.brand, body) }
  if "bold" in run { body = text(weight: "bold", body) }
  if "italic" in run { body = text(style: "italic", body) }
  if "strike" in run { body = strike(body) }
  if "color" in run { body = text(fill: rgb(run.color), body) }
  if "size" in run { body = text(size: sizes.at(run.size), body) }
  if "code" in run { body = highlight(fill: colors.tint, extent: 0.8pt, top-edge: 0.85em, bottom-edge: -0.25em, body) }
  body
}

#let runs(all) = for run in all {
  if type(run) == str {
    text(run)
  } else if "text" in run {
    styled-run(run)
  } else if run.end == "may" {
    may-break
  } else {
    parbreak()
  }
}

#let paragraph-of(it) = if it.rtl or it.sticky or it.runs.contains((end: "must")) {
  block(width: 100%, sticky: it.sticky, {
    set text(dir: if it.rtl { rtl } else { ltr })
    set par(spacing: leading)
    runs(it.runs) + parbreak()
  })
} else {
  par(runs(it.runs))
}

#let heading-of(it) = heading(level: it.level, outlined: it.level <= contents-depth, runs(it.runs))

#let code-of(it) = block(
  width: 100%,
  above: 10pt,
  fill: colors.shade,
  inset: (x: padding, y: padding + 2pt),
  radius: 2pt,
  breakable: it.breakable,
  {
    set text(font: code-fonts, size: sizes.code, kerning: false)
    set par(spacing: leading)
    runs(it.runs)
  },
)

#let cell-of(it) = table.cell(
  breakable: it.breakable,
  ..if it.fill != none { (fill: rgb(it.fill)) },
  runs(it.runs),
)

#let table-of(it) = block(breakable: it.breakable, sticky: it.sticky, above: 10pt, below: 12pt, {
  set text(size: sizes.table)
  set par(leading: 0.6em, spacing: 0.6em)
  let title(cell) = table.cell(
    fill: if not it.tiled { colors.tint },
    text(weight: "bold", fill: colors.brand, runs(cell.runs)),
  )
  let alignment(name) = (left: left, center: center, right: right).at(name) + if it.tiled { horizon } else { top }
  table(
    columns: it.widths.map(points),
    align: it.alignments.map(alignment),
    inset: (x: if it.tiled { 2pt } else { padding }, y: 6.5pt),
    stroke: if it.tiled { 2pt + white } else { (x: none, top: none, bottom: hairline) },
    ..if it.header != () { (table.header(repeat: it.repeatsHeader, ..it.header.map(title)),) },
    ..it.cells.map(cell-of),
  )
})

#let figure-of(it) = block(width: 100%, above: 12pt, inset: (bottom: 4pt), {
  set align(center)
  let picture = if "file" in it {
    box(stroke: hairline, outset: 0.6pt, image(it.file, width: points(it.width), height: points(it.height), alt: it.alt))
  } else {
    block(width: 100%, fill: colors.shade, inset: 16pt, text(fill: colors.muted, it.absence))
  }
  block(sticky: true, breakable: false, below: 8pt, picture)
  text(size: sizes.small, fill: colors.muted, runs(it.runs))
})

#let chart-of(it) = {
  let most = calc.max(1, ..it.bars.map(bar => bar.count))
  let row((label, count, color)) = {
    let length = if count == 0 { 0% } else { calc.max(1%, 90% * count / most) }
    let bar = box(width: length, height: 15pt, baseline: 4pt, radius: 1.5pt, fill: rgb(color))
    (text(label), bar + h(6pt) + text(weight: "bold", str(count)))
  }
  block(breakable: false, above: 11pt, below: 16pt, grid(
    columns: (20%, 80%),
    align: horizon,
    row-gutter: 8pt,
    ..it.bars.map(row).flatten(),
  ))
}

#let list-of(it, items) = {
  let marker(label) = box(width: points(it.indent), text(fill: colors.accent, label))
  let shape = (indent: 0pt, body-indent: 0pt, spacing: 9.5pt)
  block(breakable: it.breakable, above: 10pt, if it.start == none {
    list(..shape, marker: depth => marker(if calc.even(depth) { " •" } else { " –" }), ..items)
  } else {
    enum(..shape, start: it.start, number-align: left + top, numbering: number => marker(str(number) + "."), ..items)
  })
}

#let quote-of(body) = block(width: 100%, stroke: (left: 2pt + colors.rule), inset: (left: quote-indent, y: 3pt), body)

#let blocks(all) = for it in all {
  if it.kind == "paragraph" {
    paragraph-of(it)
  } else if it.kind == "heading" {
    if it.startsPage { pagebreak(weak: true) }
    heading-of(it)
  } else if it.kind == "list" {
    list-of(it, it.items.map(item => [#blocks(item)]))
  } else if it.kind == "quote" {
    quote-of(blocks(it.blocks))
  } else if it.kind == "rule" {
    line(length: 100%, stroke: hairline)
  } else {
    (code: code-of, table: table-of, figure: figure-of, chart: chart-of).at(it.kind)(it)
  }
}
