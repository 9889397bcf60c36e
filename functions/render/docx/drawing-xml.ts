import { fitPicture, type Picture, type Size } from '../pictures/picture.ts';
import { COLORS } from '../theme.ts';
import type { Target } from './paragraphs.ts';
import { element, NAMESPACES, type Xml } from './xml.ts';

const emus = (points: number) => Math.round(12_700 * points);
const OUTLINE = 0.6;

interface Framing {
  room: Size;
  description: string;
  outlined: boolean;
}

/** It declares its own namespaces, since a template's root element may lack them. */
export function drawingXml(picture: Picture, { room, description, outlined }: Framing, target: Target): Xml {
  const { width, height } = fitPicture(picture, { ...room, width: room.width - 2 * OUTLINE });
  const size = { cx: emus(width), cy: emus(height) };
  const edge = emus(OUTLINE);
  const color = element('a:solidFill', {}, element('a:srgbClr', { val: COLORS.rule }));

  const content = element(
    'pic:pic',
    { 'xmlns:pic': NAMESPACES.picture },
    element('pic:nvPicPr', {}, element('pic:cNvPr', { id: 0, name: 'Picture' }), '<pic:cNvPicPr/>'),
    element(
      'pic:blipFill',
      {},
      element('a:blip', { 'xmlns:r': NAMESPACES.relationship, 'r:embed': target.addPicture(picture) }),
      '<a:stretch><a:fillRect/></a:stretch>',
    ),
    element(
      'pic:spPr',
      {},
      element('a:xfrm', {}, element('a:off', { x: 0, y: 0 }), element('a:ext', size)),
      element('a:prstGeom', { prst: 'rect' }, '<a:avLst/>'),
      outlined ? element('a:ln', { w: edge }, color) : '',
    ),
  );
  const inline = element(
    'wp:inline',
    { 'xmlns:wp': NAMESPACES.wordDrawing, distT: 0, distB: 0, distL: 0, distR: 0 },
    element('wp:extent', size),
    element('wp:effectExtent', { l: edge, t: edge, r: edge, b: edge }),
    element('wp:docPr', { id: 0, name: 'Picture', descr: description }),
    element(
      'a:graphic',
      { 'xmlns:a': NAMESPACES.drawing },
      element('a:graphicData', { uri: NAMESPACES.picture }, content),
    ),
  );
  return `<w:r><w:drawing>${inline}</w:drawing></w:r>`;
}

/** Word calls a file damaged when two drawings share an id, as those in a repeated block would. */
export function numberDrawings(xml: Xml, counter = { last: 0 }): Xml {
  return xml.replace(/(<wp:docPr\b[^>]*?\sid=")\d+/g, (_, start) => `${start}${++counter.last}`);
}
