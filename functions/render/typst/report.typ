// A whole report. A large one comes as parts that are already set: see `part.typ`.
#import "look.typ": base, data, margins, paper, points
#import "blocks.typ": blocks, heading-of
#import "front.typ": contents, cover, footer, front, header, letterhead

#set document(..front.properties)
#show: base
#set page(header: header, footer: footer) if not front.isLetter
#set page(margin: (top: 50pt, bottom: 44pt)) if front.isLetter

#if front.isLetter { letterhead } else { cover }
#if front.hasContents { contents }
#blocks(data.blocks)

#for (file, pages, headings) in data.parts {
  let pending = headings.rev()
  for number in range(1, pages + 1) {
    pagebreak(weak: true)
    place(top + left, dx: -margins.side, dy: -margins.top, box(..paper, image(file, page: number, ..paper)))
    // Unseen, so that the contents and the bookmarks lead to the headings on that page.
    while pending != () and pending.last().page == number {
      let it = pending.pop()
      place(top, dy: points(it.top) - margins.top, hide(heading-of(it)))
    }
  }
}
