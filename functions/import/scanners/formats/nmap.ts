import { escapeInline } from '../../../../shared/domain/markdown.ts';
import type { Sighting } from '../draft/detection.ts';
import { hostAt } from '../draft/places.ts';
import type { ToolResults } from '../draft/results.ts';
import { joined, labelled, paragraphs } from '../draft/strings.ts';
import type { XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';
import { outputOf, vulnerabilityIn } from './nmap-scripts.ts';

/** Most scripts that run once for a host speak SMB. */
const SMB_PORTS = ['445', '139'];

const UNFINISHED = 'The scan was interrupted. Only the hosts that Nmap had finished are imported.';

interface Names {
  address: string;
  name: string;
}

export const nmap: XmlFormat = {
  name: 'nmap',
  roots: ['nmaprun'],
  ifUnfinished: UNFINISHED,
  start(results) {
    const tool = results.of('nmap', 'Nmap');
    return {
      'nmaprun/host'(host) {
        const address = host.all('address').find((candidate) => candidate.text('@addrtype') !== 'mac');
        const names = { address: address?.text('@addr') ?? '', name: host.text('hostnames/hostname/@name') };
        const place = { host: hostAt(names.address || names.name, { description: names.name }) };
        const hostOutputs = addScripts(tool, host.all('hostscript/script'), place);

        const open = host.all('ports/port').filter((port) => port.text('state/@state') === 'open');
        const [main = open[0]] = SMB_PORTS.flatMap((number) => open.filter((port) => port.text('@portid') === number));
        for (const port of host.all('ports/port')) addPort(tool, port, names, port === main ? hostOutputs : []);

        if (!main && hostOutputs.length > 0) {
          results.warn('The output of host scripts is left out for hosts that have no open port.');
        }
        if (host.text('@timedout') === 'true') results.warn('Nmap gave up on some hosts, which took too long.');
      },
      'runstats/finished'(finished) {
        if (finished.text('@exit') === 'error') results.markPartial(UNFINISHED);
      },
    };
  },
};

/** Adds the scripts that report a vulnerability, and gives the output of the others. */
function addScripts(tool: ToolResults, scripts: Fields[], { host, evidence }: Sighting): string[] {
  return scripts.flatMap((script) => {
    const found = vulnerabilityIn(script);
    if (!found) return outputOf(script);
    tool.add({ ...found, sightings: [{ host, evidence: { output: paragraphs(evidence?.output, outputOf(script)) } }] });
    return [];
  });
}

function addPort(tool: ToolResults, port: Fields, names: Names, hostOutputs: string[]): void {
  const scripts = port.all('script');
  const isOpen = port.text('state/@state') === 'open';
  if (!isOpen && scripts.length === 0) return;
  const sighting = sightingOf(port, names);
  const outputs = [...addScripts(tool, scripts, sighting), ...hostOutputs];
  if (!isOpen) return;

  const rule = port.text('@portid') && `${port.text('@portid')}/${port.text('@protocol')}`;
  tool.add({
    rule,
    severity: 'informational',
    text: () => ({ title: `Open port ${rule}`, description: `Nmap found port ${escapeInline(rule)} open.` }),
    sightings: [{ ...sighting, evidence: { output: paragraphs(sighting.evidence?.output, outputs.join('\n\n')) } }],
  });
}

function sightingOf(port: Fields, { address, name }: Names): Sighting {
  const service = joined('/', port.text('service/@tunnel'), port.text('service/@name'));
  const software = joined(' ', port.text('service/@product'), port.text('service/@version'));
  const output = labelled({
    Service: service,
    Software: software,
    Details: port.text('service/@extrainfo'),
    CPE: port.texts('service/cpe').join(', '),
  });
  return {
    host: hostAt(address || name, {
      port: port.text('@portid'),
      protocol: port.text('@protocol'),
      description: joined(', ', name, service, software),
    }),
    evidence: { output },
  };
}
