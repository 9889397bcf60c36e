# First: openapi-python-client generate --url "$ASSAY_URL/api/v1/openapi.json" --meta none
import os

from assay_client import AuthenticatedClient
from assay_client.api.findings import create_finding, list_project_findings
from assay_client.api.projects import create_project
from assay_client.models import CreateFindingBody, CreateProjectBody

client = AuthenticatedClient(os.environ["ASSAY_URL"] + "/api/v1", os.environ["ASSAY_API_KEY"])

project = create_project.sync(client=client, body=CreateProjectBody(name="Shop test")).data
body = CreateFindingBody.from_dict({"title": "SQL injection", "impact": "critical", "probability": "high"})
create_finding.sync(project.uuid, client=client, body=body)

for finding in list_project_findings.sync(project.uuid, client=client).data:
    print(finding.risk, finding.title)
