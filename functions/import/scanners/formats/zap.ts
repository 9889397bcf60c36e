import type { RuleText, Sighting } from '../draft/detection.ts';
import { fromHtml } from '../draft/html.ts';
import { hostOfAddress, parseUrl } from '../draft/places.ts';
import type { ToolResults } from '../draft/results.ts';
import { levelNumberedOrNamed } from '../draft/severity.ts';
import { labelled, paragraphs } from '../draft/strings.ts';
import type { JsonFormat, XmlFormat } from '../format.ts';
import { type Fields, isObject } from '../syntax/fields.ts';
import { Spool } from '../syntax/spool.ts';

export const zapXml: XmlFormat = {
  name: 'zap',
  roots: ['OWASPZAPReport'],
  start(results) {
    const tool = results.of('zap', 'ZAP');
    return { 'alerts/alertitem': (alert) => addAlert(tool, alert, alert.text('../../@name', '../../@host')) };
  },
};

export const zapJson: JsonFormat = {
  name: 'zap',
  marks: ['site/*/@host', 'site/@host', 'site/*/alerts/*/pluginid'],
  isBlankReport: (document) => isObject(document) && 'site' in document && '@generated' in document,
  start(results) {
    const tool = results.of('zap', 'ZAP');
    const alerts = new Spool();
    const addSite = (site: Fields) => {
      for (const alert of alerts.drain()) addAlert(tool, alert, site.text('@name', '@host'));
    };
    return {
      'site/*/alerts/*': alerts.add,
      'site/*/alerts': alerts.add,
      'site/*': addSite,
      // Older versions write a lone site or alert without its array.
      'site/alerts/*': alerts.add,
      'site/alerts': alerts.add,
      site: addSite,
    };
  },
};

function addAlert(tool: ToolResults, alert: Fields, site: string): void {
  if (alert.text('confidence') === '0' || alert.text('riskcode') === '-1') {
    tool.dismiss();
    return;
  }
  const plugin = alert.text('pluginid');
  const rule = alert.text('alertRef') || plugin;
  // XML wraps each instance in an element of its own. The oldest reports have none, but a URI on the alert.
  const wrapped = alert.all('instances/instance');
  const instances = wrapped.length > 0 ? wrapped : alert.all('instances').filter((instance) => instance.text('uri'));
  tool.add({
    rule,
    sharedId: rule === plugin ? undefined : plugin,
    severity: levelNumberedOrNamed(alert.text('riskcode') || alert.text('riskdesc').replace(/ \(.*/, ''), 0),
    variant: alert.text('name', 'alert'),
    text: () => textOf(alert),
    sightings: (instances.length > 0 ? instances : [alert]).map((instance) => sightingOf(instance, site)),
  });
}

function textOf(alert: Fields): RuleText {
  // Newer versions repeat the first instance's other information on the alert.
  const isRepeated = alert.text('instances/instance/otherinfo', 'instances/otherinfo') !== '';
  return {
    title: alert.text('name', 'alert'),
    description: paragraphs(fromHtml(alert.text('desc')), isRepeated ? '' : fromHtml(alert.text('otherinfo'))),
    remediation: fromHtml(alert.text('solution')),
    cves: alert.texts('name', 'otherinfo', 'tags/tag', 'tags/tag/tag'),
    cwes: alert.texts('cweid'),
    references: alert.texts('reference'),
  };
}

function sightingOf(instance: Fields, site: string): Sighting {
  const uri = instance.text('uri');
  const isOnSite = site === '' || parseUrl(uri)?.hostname === parseUrl(site)?.hostname;
  const parameter = instance.text('param');
  const output = labelled({
    Method: instance.text('method'),
    URL: isOnSite ? '' : uri,
    Parameter: parameter,
    Attack: instance.text('attack'),
    Evidence: instance.text('evidence'),
    'Other information': instance.text('pluginid') ? '' : instance.text('otherinfo'),
  });
  return {
    host: hostOfAddress(isOnSite && uri !== '' ? uri : site, parameter && `Parameter: ${parameter}`),
    evidence: { output },
    exchanges: [
      {
        request: messageOf(instance, 'request'),
        response: messageOf(instance, 'response'),
      },
    ],
  };
}

function messageOf(instance: Fields, side: 'request' | 'response'): string {
  // An editor that formats the XML indents the header's lines.
  const header = instance.text(`${side}header`, `${side}-header`).replace(/\n[ \t]+/g, '\n');
  return paragraphs(header, instance.text(`${side}body`, `${side}-body`));
}
