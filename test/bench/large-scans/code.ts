import { cveAt, json, PROSE, ruleAt, times, VECTOR } from './pieces.ts';

export const CODE_SCANS = {
  sarif: json(
    '{"runs":[{"results":[',
    (n) => ({
      ruleId: `R${n % 500}`,
      message: { text: `Value ${n} is not checked. ${PROSE.slice(0, 200)}` },
      locations: [{ physicalLocation: { artifactLocation: { uri: `src/file-${n}.ts` }, region: { startLine: 7 } } }],
    }),
    '],"tool":{"driver":{"name":"Bench"}}}]}',
  ),
  trivy: json(
    '{"Results":[{"Target":"image","Vulnerabilities":[',
    (n) => ({
      VulnerabilityID: `CVE-2020-${10_000 + (n % 9000)}`,
      PkgName: `package-${n}`,
      Severity: 'HIGH',
      Description: PROSE,
    }),
    ']}]}',
  ),
  semgrep: json(
    '{"results":[',
    (n) => ({
      check_id: `rule-${n % 500}`,
      path: `src/${n}.ts`,
      start: { line: 7 },
      extra: { severity: 'ERROR', message: PROSE, lines: `run(${n})` },
    }),
    ']}',
  ),
  checkmarx: json(
    '{"results":[',
    (n) => ({
      similarityId: n,
      severity: 'HIGH',
      description: PROSE,
      data: { queryName: `Query_${n % 500}`, nodes: times(5, (line) => ({ fileName: `/src/${n}.ts`, line })) },
    }),
    ']}',
  ),
  snyk: json(
    '{"vulnerabilities":[',
    (n) => ({
      id: `SNYK-${ruleAt(n)}`,
      severity: 'high',
      packageName: `package-${n}`,
      from: ['app@1', `package-${n}@1`],
      CVSSv3: VECTOR,
      description: PROSE,
    }),
    ']}',
  ),
  grype: json(
    '{"matches":[',
    (n) => ({
      vulnerability: { id: cveAt(n), severity: 'High', description: PROSE },
      artifact: { name: `package-${n}`, version: '1' },
    }),
    '],"source":{"target":"image"}}',
  ),
  'dependency-check': json(
    '{"reportSchema":"1.1","dependencies":[',
    (file) => ({
      fileName: `package-${file}.jar`,
      filePath: `/lib/${file}`,
      vulnerabilities: times(3, (n) => ({ name: cveAt(file * 3 + n), severity: 'HIGH', description: PROSE })),
    }),
    ']}',
  ),
  gitleaks: json(
    '[',
    (n) => ({
      RuleID: `rule-${n % 200}`,
      File: `src/${n}.ts`,
      StartLine: 7,
      Secret: `made-up-sample-value-${n}`,
      Commit: `${n}`.padStart(40, 'a'),
      Message: PROSE.slice(0, 400),
    }),
    ']',
  ),
  // One app has few findings. What grows is the strings that were taken out of it.
  mobsf: json(
    '{"package_name":"com.example","main_activity":"Main","secrets":["key"],"strings":{"strings_code":[',
    (n) => `${n} ${PROSE.slice(0, 60)}`,
    ']}}',
  ),
};
