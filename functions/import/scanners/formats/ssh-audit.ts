import { firstCvss } from '../draft/cvss.ts';
import type { Detection, RuleText } from '../draft/detection.ts';
import { prose } from '../draft/markdown.ts';
import { hostAt, hostOfAddress } from '../draft/places.ts';
import { levelOfScore } from '../draft/severity.ts';
import { advisoryTitle } from '../draft/wording.ts';
import type { JsonFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

const KINDS = [
  { list: 'kex', rule: 'weak-key-exchange', name: 'key exchange algorithms', setting: 'KexAlgorithms' },
  { list: 'key', rule: 'weak-host-key', name: 'host key algorithms', setting: 'HostKeyAlgorithms' },
  { list: 'enc', rule: 'weak-cipher', name: 'ciphers', setting: 'Ciphers' },
  { list: 'mac', rule: 'weak-mac', name: 'MAC algorithms', setting: 'MACs' },
];

const SSH_1: RuleText = {
  title: 'SSH protocol 1 is supported',
  description: 'Version 1 of the protocol has flaws that let an attacker on the network read or change a session.',
  remediation: 'Offer only version 2 of the protocol.',
};

const DHEAT: RuleText = {
  title: 'The SSH server may be open to denial of service (DHEat)',
  description: 'The server does not limit new connections enough, so costly key exchanges can use up its processor.',
  remediation: 'Limit the rate of new connections from each address, or turn off Diffie-Hellman key exchange.',
};

type Host = ReturnType<typeof hostAt>;

export const sshAudit: JsonFormat = {
  name: 'ssh-audit',
  marks: ['banner/raw', '*/banner/raw', 'kex/*/algorithm', '*/kex/*/algorithm'],
  start(results) {
    const tool = results.of('ssh-audit', 'ssh-audit');
    const addServer = (server: Fields) => {
      const target = server.text('target', 'client_ip');
      if (server.all('kex').length > 0 && server.all('kex/notes').length === 0) {
        results.markPartial('This version of ssh-audit does not rate algorithms in its JSON. Scan with version 3.');
      }
      const address = hostOfAddress(target);
      const service = {
        port: String(address?.port ?? 22),
        protocol: 'tcp',
        description: server.text('banner/software'),
      };
      const host = hostAt(address?.endpoint ?? '', service);
      for (const found of [...weakAlgorithms(server, host), ...others(server, host)]) tool.add(found);
    };
    return { '': addServer, '*': addServer };
  },
};

function* weakAlgorithms(server: Fields, host: Host): Iterable<Detection> {
  for (const { list, rule, name, setting } of KINDS) {
    const weak = server.all(list).filter((algorithm) => algorithm.text('notes/fail', 'notes/warn') !== '');
    if (weak.length === 0) continue;
    const lines = weak.map((one) => `${one.text('algorithm')}: ${one.texts('notes/fail', 'notes/warn').join('; ')}`);
    yield {
      rule,
      severity: weak.some((algorithm) => algorithm.text('notes/fail') !== '') ? 'medium' : 'low',
      text: () => ({
        title: `Weak SSH ${name} are supported`,
        description: `The SSH server offers ${name} that ssh-audit rates as weak. The evidence names each, with the reason.`,
        remediation: `Turn off or strengthen those ${name}. In OpenSSH, the setting is \`${setting}\`.`,
        cwes: ['CWE-327'],
      }),
      cves: lines,
      sightings: [{ host, evidence: { output: lines.join('\n') } }],
    };
  }
}

function* others(server: Fields, host: Host): Iterable<Detection> {
  const banner = server.text('banner/raw');
  const sightings = [{ host, evidence: { output: banner } }];
  for (const cve of server.all('cves')) {
    const [id, summary, score] = [cve.text('name'), cve.text('description'), cve.text('cvssv2')];
    const text = () => ({
      title: advisoryTitle(id, summary),
      description: prose(
        `By the version in its banner, the SSH server has ${id}: ${summary}. A backported fix would not show.`,
      ),
      remediation: 'Update the SSH server.',
      cvss: firstCvss(['', score]),
      cves: [id],
    });
    yield { rule: id, severity: levelOfScore(score), text, sightings };
  }
  if (banner.startsWith('SSH-1.')) yield { rule: 'ssh-1', severity: 'high', text: () => SSH_1, sightings };

  const output = server.texts('additional_notes').find((note) => note.includes('vulnerability to the DHEat'));
  if (output) {
    yield {
      rule: 'dheat',
      severity: 'low',
      text: () => DHEAT,
      cves: [output],
      sightings: [{ host, evidence: { output } }],
    };
  }
}
