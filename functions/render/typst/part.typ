// A portion of a large report, on bare pages. It tells how many there are, and where its headings stand.
#import "look.typ": base, data
#import "blocks.typ": blocks

#show: base
#blocks(data.blocks)

#context {
  let place-of(it) = (page: it.location().page(), top: it.location().position().y.pt())
  [#metadata((pages: here().page(), places: query(heading.where(outlined: true)).map(place-of))) <outcome>]
}
