import { posix } from 'node:path';
import type { Picture } from '../pictures/picture.ts';
import type { Theme } from '../theme.ts';
import { Numbering } from './numbering.ts';
import type { Target } from './paragraphs.ts';
import { StyleSheet } from './style-sheet.ts';
import type { WordPackage } from './word-package.ts';

/** A spot in one part of a document. */
export interface Place {
  width: number;
  height: number;
  /** The style of the paragraph that stood there. */
  styleId: string | undefined;
}

/** Lets blocks be written into any document, by adding the styles, lists and pictures that they need. */
export class Targets {
  readonly styles: StyleSheet;
  private readonly word: WordPackage;
  private readonly numbering: Numbering;
  private readonly pictures = new Map<Picture, Map<string, string>>();

  constructor(word: WordPackage, theme: Theme) {
    this.word = word;
    this.styles = new StyleSheet(word.companion('styles'), theme);
    this.numbering = new Numbering(word.companion('numbering'));
  }

  at(part: string, { width, height, styleId }: Place): Target {
    const { styles, numbering } = this;
    const textStyle = styleId ?? styles.idOf(styles.standard.text);
    const addPicture = (picture: Picture) => this.addPicture(part, picture);
    return { styles, numbering, addPicture, width, height, textStyle, indent: 0, listDepth: 0 };
  }

  save(): void {
    this.numbering.save();
  }

  /** A picture is stored once for each part that shows it, however often it does. */
  private addPicture(part: string, picture: Picture): string {
    const { type, bytes } = picture;
    const ids = this.pictures.get(picture) ?? new Map<string, string>();
    this.pictures.set(picture, ids);
    const path = () =>
      this.word.unusedPath(posix.join(posix.dirname(part), `media/picture${this.pictures.size}`), type);
    const id = ids.get(part) ?? this.word.add(part, 'image', path(), `image/${type}`, bytes);
    ids.set(part, id);
    return id;
  }
}
