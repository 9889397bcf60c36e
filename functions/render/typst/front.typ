// The cover, the letterhead, the contents, and what stands in the margins.
#import "look.typ": colors, data, hairline, margins, paper, points, sizes
#import "blocks.typ": runs

#let front = data.front
#let words = front.words

#let masthead = {
  let logo = front.logo
  let name = text(size: 13pt, weight: "bold", fill: colors.brand, runs(front.firm))
  if logo == none { name } else {
    let picture = image(logo.file, width: points(logo.width), height: points(logo.height), alt: front.properties.author)
    grid(columns: (auto, 1fr), column-gutter: 20pt, align: (horizon, horizon + right), picture, name)
  }
}

#let rings = for step in range(1, 9) {
  let radius = step * 34pt
  let stroke = 0.7pt + color.mix(colors.trim, white).transparentize(35% + step * 7%)
  place(top + right, dx: radius - 40pt, dy: 30pt - radius, circle(radius: radius, stroke: stroke))
}

#let band = block(width: 100%, height: 100%, fill: colors.brand, clip: true, {
  rings
  place(bottom, rect(width: 100%, height: 6pt, fill: colors.trim))
  place(bottom, pad(x: margins.side, bottom: 52pt, {
    set text(fill: white)
    block(below: 20pt, text(size: 14pt, fill: colors.tint, words.kind))
    par(leading: 0.5em, text(size: points(front.titleSize), weight: "bold", runs(front.title)))
  }))
})

#let fact((label, value)) = {
  block(below: 8pt, text(size: sizes.small, fill: colors.muted, label))
  text(size: 11pt, weight: "bold", fill: colors.brand, runs(value))
}

#let cover = page(margin: 0pt, header: none, footer: none, {
  let inset(body) = pad(x: margins.side, body)
  grid(
    columns: 100%,
    rows: (130pt, 1fr, auto, 86pt),
    align(horizon, inset(masthead)),
    band,
    inset(pad(top: 44pt, bottom: 36pt, {
      grid(columns: (1fr, 1fr), column-gutter: 24pt, row-gutter: 24pt, ..front.facts.map(fact))
      block(above: 26pt, text(weight: "bold", fill: colors.warning, front.notice))
    })),
    inset(block(width: 100%, stroke: (top: hairline), inset: (top: 12pt), text(size: sizes.small, {
      text(weight: "bold", fill: colors.brand, words.confidential)
      linebreak()
      text(fill: colors.muted, words.handling)
    }))),
  )
})

#let letterhead = block(width: 100%, stroke: (bottom: 1.5pt + colors.trim), inset: (bottom: 14pt), below: 24pt, masthead)

#let in-margin(start, end) = text(size: sizes.margin, fill: colors.muted, grid(
  columns: (1fr, 1fr),
  column-gutter: 20pt,
  align: (left, right),
  start, end,
))

#let header = in-margin(runs(front.shortTitle), runs(front.client))

#let footer = block(stroke: (top: hairline), inset: (top: 8pt), in-margin(
  words.confidential,
  context [#words.page #here().page() #words.of #counter(page).final().first()],
))

#let contents = {
  heading(outlined: false, words.contents)
  set outline.entry(fill: box(width: 100%, stroke: (bottom: (paint: colors.rule, thickness: 0.8pt, dash: "dotted"))))
  show outline.entry: set block(above: 9pt)
  show outline.entry.where(level: 1): set block(above: 15pt)
  show outline.entry.where(level: 1): set text(weight: "bold", fill: colors.brand)
  outline(title: none, indent: 14pt)
}
