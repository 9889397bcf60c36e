import { DropZone } from '../../ui/drop-zone.tsx';
import { ImportReview } from './import-review.tsx';
import { chooseFiles, useImporting } from './importer.ts';

const HINT =
  'Findings in a CSV, TSV or Excel file, or the output of Nessus, Burp, Nmap or another scanner. ' +
  'You see a dry run before anything is stored.';

export function ImportTab({ projectUuid }: { projectUuid: string }) {
  const importing = useImporting(projectUuid);
  if (importing) return <ImportReview key={importing.id} importing={importing} />;
  return (
    <div class="import-start">
      <DropZone
        label="Drop a spreadsheet or a scan here, or choose a file"
        hint={HINT}
        onFiles={(files) => chooseFiles(projectUuid, files)}
      />
    </div>
  );
}
