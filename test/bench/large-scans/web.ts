import { elements, hostAt, json, members, PROSE, requestAt, ruleAt, text, times, urlAt } from './pieces.ts';

export const WEB_SCANS = {
  burp: text(
    '<issues>',
    (n) =>
      elements({
        issue: elements({
          type: ruleAt(n),
          name: 'Rule',
          severity: 'High',
          host: urlAt(n),
          issueBackground: PROSE,
          issueDetail: `Input ${n}`,
          requestresponse: elements({ request: requestAt(n) }),
        }),
      }),
    '</issues>',
  ),
  'burp-api': json(
    '{"issue_events":[',
    (n) => ({
      issue: {
        type_index: ruleAt(n),
        name: 'Rule',
        severity: 'high',
        origin: urlAt(n),
        description: `${n} ${PROSE}`,
        evidence: [{ request_response: { request: [{ data: btoa(requestAt(n)) }] } }],
      },
    }),
    ']}',
  ),
  zap: json(
    '{"site":[{"alerts":[',
    (alert) => ({
      pluginid: ruleAt(alert),
      riskcode: 3,
      name: 'Rule',
      desc: PROSE,
      instances: times(20, (n) => ({ uri: urlAt(alert * 20 + n), 'request-header': requestAt(alert * 20 + n) })),
    }),
    ']}]}',
  ),
  nuclei: text(
    '',
    (n) =>
      `${JSON.stringify({ 'template-id': `rule-${ruleAt(n)}`, info: { severity: 'high', description: PROSE }, host: urlAt(n), request: requestAt(n) })}\n`,
  ),
  acunetix: text(
    '<ScanGroup><Scan><StartURL>https://example.com/</StartURL><ReportItems>',
    (n) =>
      elements({
        ReportItem: elements({
          Name: `Rule ${ruleAt(n)}`,
          Severity: 'high',
          Affects: `/page/${n}`,
          Description: PROSE,
          Details: `Input ${n}`,
          TechnicalDetails: elements({ Request: requestAt(n) }),
        }),
      }),
    '</ReportItems></Scan></ScanGroup>',
  ),
  invicti: json(
    '{"Target":{"ScanId":"1"},"Vulnerabilities":[',
    (n) => ({
      Type: `Rule${ruleAt(n)}`,
      Severity: 'High',
      Url: urlAt(n),
      Description: PROSE,
      HttpRequest: { Content: requestAt(n) },
    }),
    ']}',
  ),
  nikto: json(
    '[',
    (host) => ({
      host: hostAt(host),
      port: '443',
      vulnerabilities: times(20, (n) => ({ id: 1 + ruleAt(host * 20 + n), url: `/${n}`, msg: PROSE.slice(0, 400) })),
    }),
    ']',
  ),
  wpscan: members(
    '{"start_memory":1,"plugins":{',
    (plugin) => ({
      slug: `plugin-${plugin}`,
      location: urlAt(plugin),
      vulnerabilities: times(5, (n) => ({ title: `Rule ${ruleAt(plugin * 5 + n)}`, description: PROSE })),
    }),
    '}}',
  ),
  appscan: text(
    '<xml-report><issue-group>',
    (n) =>
      elements({
        item: elements({
          severity: 'high',
          'issue-type': elements({ ref: ruleAt(n) }),
          location: urlAt(n),
          'variant-group': elements({ item: elements({ 'test-http-traffic': requestAt(n) }) }),
        }),
      }),
    '</issue-group></xml-report>',
  ),
  webinspect: text(
    '<Sessions>',
    (n) =>
      elements({
        Session: elements({
          URL: urlAt(n),
          Issues: elements({ Issue: elements({ VulnerabilityID: ruleAt(n), Severity: 3, Name: 'Rule' }) }),
          RawRequest: requestAt(n),
        }),
      }),
    '</Sessions>',
  ),
};
