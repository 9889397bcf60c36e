import { useState } from 'preact/hooks';

export type Bind<Values> = <Name extends keyof Values & string>(
  name: Name,
) => { name: Name; value: Values[Name]; onChange(value: Values[Name]): void };

/**
 * A form's values, under the API's names. `<TextField label="City" {...bind('city')} />` shows and changes one.
 * `changes` has only those that were touched, so that saving them leaves a colleague's other changes alone.
 */
export function useFields<Values extends object>(initial: Values) {
  const [changes, setChanges] = useState<Partial<Values>>({});
  const values = { ...initial, ...changes };
  const bind: Bind<Values> = (name) => ({
    name,
    value: values[name],
    onChange: (value) => setChanges((current) => ({ ...current, [name]: value })),
  });
  return { values, changes, bind };
}
