/** A key of any kind, under the project with this uuid or else the owner with this id. */
export function sampleKey(kind, { uuid, id }) {
  const firsts = [uuid, id, `client/${id}`];
  const places = firsts.flatMap((first) => [1, uuid].map((second) => [first, second, 1, 1]));
  const { pk, sk } = places.map((place) => kind.at(...place)).find((key) => kind.partsOf(key));
  return { pk, sk };
}
