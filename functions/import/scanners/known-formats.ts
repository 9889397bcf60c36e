import { acunetix } from './formats/acunetix.ts';
import { appscan } from './formats/appscan.ts';
import { burp } from './formats/burp.ts';
import { burpApi } from './formats/burp-api.ts';
import { checkmarxJson, checkmarxXml } from './formats/checkmarx.ts';
import { dependencyCheckJson, dependencyCheckXml } from './formats/dependency-check.ts';
import { gitleaks } from './formats/gitleaks.ts';
import { grype } from './formats/grype.ts';
import { invictiJson, invictiXml } from './formats/invicti.ts';
import { mobsf } from './formats/mobsf.ts';
import { nessus } from './formats/nessus.ts';
import { nessusCsv } from './formats/nessus-csv.ts';
import { nexpose } from './formats/nexpose.ts';
import { niktoJson, niktoXml } from './formats/nikto.ts';
import { nmap } from './formats/nmap.ts';
import { nuclei } from './formats/nuclei.ts';
import { openvasCsv, openvasXml } from './formats/openvas.ts';
import { pingcastle } from './formats/pingcastle.ts';
import { prowlerCsv, prowlerJson } from './formats/prowler.ts';
import { qualysCsv, qualysXml } from './formats/qualys.ts';
import { qualysWas } from './formats/qualys-was.ts';
import { sarif } from './formats/sarif.ts';
import { scoutsuite } from './formats/scoutsuite.ts';
import { semgrep } from './formats/semgrep.ts';
import { snyk } from './formats/snyk.ts';
import { sshAudit } from './formats/ssh-audit.ts';
import { sslyze } from './formats/sslyze.ts';
import { testsslCsv, testsslJson } from './formats/testssl.ts';
import { trivy } from './formats/trivy.ts';
import { webinspect } from './formats/webinspect.ts';
import { wpscan } from './formats/wpscan.ts';
import { zapJson, zapXml } from './formats/zap.ts';

// No file fits two formats, so their order means nothing.

export const XML_FORMATS = [
  acunetix,
  appscan,
  burp,
  checkmarxXml,
  dependencyCheckXml,
  invictiXml,
  nessus,
  nexpose,
  niktoXml,
  nmap,
  openvasXml,
  pingcastle,
  qualysXml,
  qualysWas,
  webinspect,
  zapXml,
];

export const JSON_FORMATS = [
  burpApi,
  checkmarxJson,
  dependencyCheckJson,
  gitleaks,
  grype,
  invictiJson,
  mobsf,
  niktoJson,
  nuclei,
  prowlerJson,
  sarif,
  scoutsuite,
  semgrep,
  snyk,
  sshAudit,
  sslyze,
  testsslJson,
  trivy,
  wpscan,
  zapJson,
];

export const CSV_FORMATS = [nessusCsv, openvasCsv, prowlerCsv, qualysCsv, testsslCsv];
