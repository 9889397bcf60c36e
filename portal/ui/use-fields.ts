import { useState } from 'preact/hooks';

/** A form's values, under the API's names. `<TextField label="City" {...bind('city')} />` shows and changes one. */
export function useFields<Values extends object>(initial: Values) {
  const [values, setValues] = useState(initial);
  const bind = <Name extends keyof Values & string>(name: Name) => ({
    name,
    value: values[name],
    onChange: (value: Values[Name]) => setValues((current) => ({ ...current, [name]: value })),
  });
  return { values, bind };
}
