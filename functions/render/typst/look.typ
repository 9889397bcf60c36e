// The page and the type. The data is only ever placed as text: nothing here evaluates it.
#let data = json("data.json")
#let look = data.look

#let each(dictionary, convert) = dictionary.pairs().map(((name, value)) => (name, convert(value))).to-dict()
#let points(number) = number * 1pt

#let colors = each(look.colors, rgb)
#let sizes = each(look.sizes, points)
#let paper = each(look.paper, points)
#let margins = each(look.margins, points)
#let padding = points(look.padding)
#let (code: code-fonts, text: text-fonts) = look.fonts
#let headings = look.headings
#let contents-depth = look.contentsDepth
#let quote-indent = points(look.quoteIndent)
#let (language, region) = (look.language, look.region)
#let leading = 0.72em
#let hairline = 0.5pt + colors.rule

#let styled-heading(it) = {
  let (size, color, before, after) = headings.at(it.level - 1)
  let rule = if it.level == 1 { (width: 100%, stroke: (bottom: 1pt + colors.trim), inset: (bottom: 9pt)) }
  block(
    above: points(before + 4),
    below: points(after + 4),
    sticky: true,
    ..rule,
    text(size: points(size), weight: "bold", fill: colors.at(color), it.body),
  )
}

#let base(body) = {
  set page(..paper, margin: (x: margins.side, top: margins.top, bottom: margins.bottom))
  // With no fallback, the fonts of the machine never change a report. Ligatures would hide what was typed.
  set text(font: text-fonts, fallback: false, ligatures: false, hyphenate: false, cjk-latin-spacing: none)
  set text(size: sizes.text, fill: colors.text, lang: language, region: region, top-edge: 0.72em, overhang: false)
  set par(leading: leading, spacing: 13pt)
  show heading: styled-heading
  body
}
