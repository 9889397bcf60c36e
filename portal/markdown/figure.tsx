import { useContext } from 'preact/hooks';
import { figureNumber } from '../../shared/markdown/figures.ts';
import { fillNames } from '../../shared/markdown/names.ts';
import { Picture } from '../ui/picture.tsx';
import { type EvidenceFile, type Pictures, WritingContext } from './writing.ts';

/** As a report prints it under the picture. */
export function useCaption(file: EvidenceFile, position: number | undefined, given = ''): string {
  const { names, finding } = useContext(WritingContext);
  const stored = file.caption ?? file.filename;
  const caption = given || (names ? fillNames(stored, names) : stored);
  return position ? `Figure ${figureNumber(position, finding)}: ${caption}` : caption;
}

interface Props {
  pictures: Pictures;
  file: EvidenceFile;
  position: number;
  caption: string;
}

export function Figure({ pictures, file, position, caption }: Props) {
  const line = useCaption(file, position, caption);
  return (
    <figure>
      <Picture key={file.id} link={() => pictures.link(file.id)} name={caption || (file.caption ?? file.filename)} />
      <figcaption>{line}</figcaption>
    </figure>
  );
}

function absenceOf(pictures: Pictures | 'captions'): string {
  if (pictures === 'captions') return 'Figure in the report';
  if (pictures.load.error) return 'This picture could not be loaded';
  return pictures.load.pending ? 'Loading the picture' : 'Missing picture';
}

export function AbsentFigure({ pictures, caption }: { pictures: Pictures | 'captions'; caption: string }) {
  return <p class="absent-figure">{[absenceOf(pictures), caption].filter(Boolean).join(': ')}</p>;
}
