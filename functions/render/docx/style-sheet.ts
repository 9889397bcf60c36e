import type { Element } from '@xmldom/xmldom';
import type { Theme } from '../theme.ts';
import { type StyleDefinition, standardStyles } from './style-definitions.ts';
import { childrenOf, insert } from './word-package.ts';
import { element, valued } from './xml.ts';

/** A document's styles. */
export class StyleSheet {
  readonly standard: ReturnType<typeof standardStyles>;
  private readonly root: Element;
  private readonly idsByName = new Map<string, string>();
  private readonly idsInUse = new Map<StyleDefinition, string>();
  private readonly ids = new Set<string>();
  private readonly normal: string | undefined;

  constructor(root: Element, theme: Theme) {
    this.standard = standardStyles(theme);
    this.root = root;
    for (const style of childrenOf(root, 'style')) {
      const [id, type] = [style.getAttribute('w:styleId') ?? '', style.getAttribute('w:type')];
      const name = childrenOf(style, 'name')[0]?.getAttribute('w:val') ?? id;
      this.ids.add(id);
      this.idsByName.set(keyOf(type, name), id);
      if (type === 'paragraph' && ['1', 'true'].includes(style.getAttribute('w:default') ?? '')) this.normal = id;
    }
  }

  /** The id of the document's own style of that name. Only when it has none is the definition added. */
  idOf(definition: StyleDefinition): string {
    const id = this.idsInUse.get(definition) ?? this.find(definition) ?? this.add(definition);
    this.idsInUse.set(definition, id);
    return id;
  }

  find({ type, name }: StyleDefinition): string | undefined {
    return this.idsByName.get(keyOf(type, name));
  }

  private add({ name, type, content }: StyleDefinition): string {
    let id = name.replace(/^./, (first) => first.toUpperCase()).replaceAll(' ', '');
    while (this.ids.has(id)) id += 'X';
    const parent = type === 'paragraph' && this.normal !== undefined ? valued('w:basedOn', this.normal) : '';
    insert(
      this.root,
      element('w:style', { 'w:type': type, 'w:styleId': id }, valued('w:name', name), parent, '<w:qFormat/>', content),
    );
    this.ids.add(id);
    this.idsByName.set(keyOf(type, name), id);
    return id;
  }
}

const keyOf = (type: string | null, name: string) => `${type} ${name.toLowerCase()}`;
