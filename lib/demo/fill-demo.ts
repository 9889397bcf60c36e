import { testClinics } from './clinics.ts';
import { testEnergy } from './energy.ts';
import { setUpFirm } from './firm.ts';
import { testFreight } from './freight.ts';

/** Fills a new instance through its public API, with each step taken by the role that would take it. */
export async function fillDemo(url: string, adminKey: string): Promise<void> {
  const firm = await setUpFirm(url, adminKey);
  await Promise.all([testClinics(firm), testEnergy(firm)]);
  // Last, so that the fullest project is listed first.
  await testFreight(firm);
  await firm.revokeKeys();
}
