import { prose } from '../draft/markdown.ts';
import { hostOfAddress } from '../draft/places.ts';
import type { Results } from '../draft/results.ts';
import { joined } from '../draft/strings.ts';
import { firstSentence } from '../draft/wording.ts';
import type { JsonFormat, XmlFormat } from '../format.ts';
import type { Fields } from '../syntax/fields.ts';

const SCHEMES = new Map([
  ['80', 'http://'],
  ['443', 'https://'],
]);
/** Checks that give a message for each header or entry, so that no one message can name the finding. */
const LISTS = new Map([
  ['013587', 'Security headers are missing'],
  ['999100', 'Responses have uncommon headers'],
  ['999986', 'Response headers give away details of the server'],
  ['999997', 'Paths in robots.txt can be reached'],
]);

export const niktoXml: XmlFormat = {
  name: 'nikto',
  roots: ['niktoscan', 'niktoscans'],
  start(results) {
    const add = adderFor(results);
    return {
      'scandetails/item'(item) {
        const [scheme] = /^https?:\/\//.exec(item.text('../@sitename', 'namelink')) ?? [];
        add(item, siteOf(item.text('../@targethostname', '../@targetip'), item.text('../@targetport'), scheme));
      },
    };
  },
};

const isHost = (host: Fields) => host.texts('host', 'ip', 'port').length === 3 && host.all('banner').length > 0;

export const niktoJson: JsonFormat = {
  name: 'nikto',
  marks: ['vulnerabilities/*/msg', '*/vulnerabilities/*/msg'],
  shapes: { '': isHost, '*': isHost },
  start(results) {
    const add = adderFor(results);
    const addHost = (host: Fields) => {
      const scheme = host.text('ssl_info/ciphers') === '' ? undefined : 'https://';
      const site = siteOf(host.text('host', 'ip'), host.text('port'), scheme);
      for (const item of host.all('vulnerabilities')) add(item, site);
    };
    return { '': addHost, '*': addHost };
  },
};

/** JSON seldom says whether a port speaks TLS, so a site on an unusual port has no scheme. */
function siteOf(name: string, port: string, scheme = SCHEMES.get(port) ?? ''): string {
  const host = name.includes(':') && !name.startsWith('[') ? `[${name}]` : name;
  return scheme + joined(':', host, scheme === SCHEMES.get(port) ? '' : port);
}

/** A message may start with its path, and JSON escapes its quotes twice. */
function messageOf(item: Fields, path: string): string {
  const message = item.text('msg', 'description').replaceAll('\\"', '"');
  return (message.startsWith(`${path}:`) ? message.slice(path.length) : message).replace(/^:\s*/, '');
}

/** Without the values that follow, as in `Server may leak inodes via ETags, header found with file /, inode: 12`. */
const titleOf = (statement: string) => firstSentence(statement.replace(/, [^.:]{1,100}: .*/s, ''));

function adderFor(results: Results) {
  const tool = results.of('nikto', 'Nikto');
  return (item: Fields, site: string) => {
    const id = item.text('id', '@id');
    const path = item.text('url', 'uri');
    const message = messageOf(item, path);
    if (/^(0+|FAIL)$/.test(id)) return results.markPartial(`Nikto could not scan ${site}: ${message}`);

    const rule = id === '' ? id : id.padStart(6, '0');
    const list = LISTS.get(rule);
    // A message such as "This might be interesting." says nothing without its path.
    const statement = /^([a-z]|This )/.test(message) ? joined(': ', path, message) : message;
    const notes = item.texts('references', 'msg', 'description');
    tool.add({
      rule,
      severity: 'low',
      // A few checks share an id. Their messages start differently.
      variant:
        list ??
        message
          .replace(/[^a-z ]/gi, '')
          .split(' ', 2)
          .join(' '),
      text: () => ({
        title: list ?? titleOf(statement),
        description: list ? `${list}. The evidence lists them.` : prose(statement),
        references: notes,
        cwes: item.texts('references'),
      }),
      cves: notes,
      sightings: [
        {
          host: hostOfAddress(/^https?:\/\//.test(path) ? path : site + (path.startsWith('/') ? path : `/${path}`)),
          evidence: { text: message },
        },
      ],
    });
  };
}
