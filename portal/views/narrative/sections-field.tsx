import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { LIMITS } from '../../../shared/domain/limits.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { type Control, Select, TextField } from '../../ui/fields.tsx';
import { MarkdownField } from '../editor/markdown-field.tsx';
import { POSITION_LABELS, type TypedSection, withAdded } from './section-values.ts';

/** A card for each section. `children` stand beside the button that adds one. */
export function SectionsField(props: Omit<Control<TypedSection[]>, 'label'> & { children?: ComponentChildren }) {
  const { name, value: sections, onChange, children } = props;
  const focused = useRef<number | undefined>(undefined);

  useLayoutEffect(() => {
    if (focused.current !== undefined) document.getElementsByName(`${name}.${focused.current}.title`)[0]?.focus();
    focused.current = undefined;
  });

  function rearrange(next: TypedSection[], index: number) {
    focused.current = index;
    onChange(next);
  }

  const add = () => rearrange(withAdded(sections, [{ title: '', body: '', position: 'before' }]), sections.length);

  return (
    <>
      {sections.map((section, index) => {
        const others = sections.toSpliced(index, 1);
        const mover = (to: number) =>
          sections[to] ? () => rearrange(others.toSpliced(to, 0, section), to) : undefined;
        return (
          <SectionCard
            key={section.key}
            name={`${name}.${index}`}
            number={index + 1}
            section={section}
            onChange={(changes) => onChange(sections.with(index, { ...section, ...changes }))}
            moves={{ up: mover(index - 1), down: mover(index + 1) }}
            onRemove={async () => rearrange(others, Math.max(index - 1, 0))}
          />
        );
      })}
      <div class="actions">
        <Button icon="plus" disabled={sections.length >= LIMITS.sections} onClick={add}>
          Add a section
        </Button>
        {children}
      </div>
    </>
  );
}

interface CardProps {
  name: string;
  number: number;
  section: TypedSection;
  onChange(changes: Partial<TypedSection>): void;
  /** Absent at either end of the list. */
  moves: Record<'up' | 'down', (() => void) | undefined>;
  onRemove(): Promise<void>;
}

function SectionCard({ name, number, section, onChange, moves, onRemove }: CardProps) {
  const removal = { kind: 'quiet', icon: 'trash', label: `Remove section ${number}` } as const;
  return (
    <section class="card sheet stack" aria-label={`Section ${number}`}>
      <div class="section-head">
        <TextField
          label="Title"
          name={`${name}.title`}
          required
          value={section.title}
          onChange={(title) => onChange({ title })}
        />
        <Select
          label="Place"
          options={POSITION_LABELS}
          value={section.position}
          onChange={(position) => onChange({ position })}
        />
        <div class="actions">
          {(['up', 'down'] as const).map((way) => (
            <Button
              key={way}
              kind="quiet"
              icon={way}
              label={`Move section ${number} ${way}`}
              disabled={!moves[way]}
              onClick={() => moves[way]?.()}
            />
          ))}
          {section.body === '' ? (
            <Button {...removal} onClick={onRemove} />
          ) : (
            <ConfirmButton
              {...removal}
              question={`Remove “${section.title}”?`}
              consequence="Once you save, its text cannot be restored."
              submit="Remove"
              action={onRemove}
            />
          )}
        </div>
      </div>
      <MarkdownField label="Text" name={`${name}.body`} value={section.body} onChange={(body) => onChange({ body })} />
    </section>
  );
}
