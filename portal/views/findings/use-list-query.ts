import { useEffect } from 'preact/hooks';
import { useRights } from '../../session/me.ts';
import { changeQuery, useAddress } from '../../state/address.ts';
import { validQuery } from './list-query.ts';

/** The filters live in the address, under the API's names, so that a filtered list can be linked to. */
export function useListQuery(acrossProjects: boolean) {
  const { isStaff } = useRights();
  const { corrections, ...valid } = validQuery(useAddress().query, { isStaff, acrossProjects });

  useEffect(() => {
    if (Object.keys(corrections).length > 0) changeQuery({ page: valid.page, ...corrections });
  }, [JSON.stringify(Object.entries(corrections))]);

  return valid;
}
