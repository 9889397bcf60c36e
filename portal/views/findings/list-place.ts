import { useEffect } from 'preact/hooks';
import type { Finding } from '../../api/types.ts';
import { links } from '../../links.ts';
import { stored } from '../../state/stored.ts';

/** Where a list stood when a finding was opened from it. */
interface Place {
  address: string;
  uuid: string;
  /** Of the finding's link, from the top of the window. */
  top: number;
  /** The list has been put back since. */
  regained?: true;
}

const lastPlace = stored<Place>('sessionStorage', 'list-place');

const pathOf = (address: string) => address.split('?')[0];

export function keepPlace(uuid: string, link: Element): void {
  lastPlace.write({ address: location.hash, uuid, top: link.getBoundingClientRect().top });
}

/** On the way back, puts the finding that was opened where it was, with the keyboard's focus on it. */
export function useKeptPlace(): void {
  useEffect(() => {
    const place = lastPlace.read();
    if (place?.address !== location.hash || place.regained) return;
    lastPlace.write({ ...place, regained: true });
    const link = document.querySelector<HTMLElement>(`.findings a[href="${links.finding(place.uuid)}"]`);
    link?.focus({ preventScroll: true });
    if (link) scrollBy(0, link.getBoundingClientRect().top - place.top);
  }, []);
}

type Listed = Pick<Finding, 'uuid' | 'project'>;

/** The list from which this finding was opened, with its filters and page, or else its project's. */
export function listOf({ uuid, project }: Listed): string {
  const place = lastPlace.read();
  return place?.uuid === uuid ? place.address : links.project(project.uuid);
}

export function trailTo(finding: Listed): { href: string; text: string }[] {
  const list = listOf(finding);
  const project = { href: links.project(finding.project.uuid), text: finding.project.name };
  if (pathOf(list) === links.findings) return [{ href: list, text: 'Findings' }, project];
  return [
    { href: links.projects, text: 'Projects' },
    { ...project, href: list },
  ];
}
