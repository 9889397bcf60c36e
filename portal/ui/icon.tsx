const PATHS = {
  alert: 'M12 8v5m0 3.5v.01M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z',
  building: 'M5 20.5v-16h9v16m0-11h5v11M3 20.5h18M8.5 8.5h2m-2 4h2m-2 4h2',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  close: 'M6 6l12 12M18 6 6 18',
  down: 'm6 9.5 6 6 6-6',
  download: 'M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14',
  edit: 'M4.5 19.5l1-4.5L16 4.5 19.5 8 9 18.5zM13.5 7l3.5 3.5',
  file: 'M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zm0 0v5h5M9 13h6m-6 4h4',
  folder: 'M3 7a2 2 0 0 1 2-2h4l2.5 2.5H19a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z',
  grip: 'M5 8h14M5 12h14M5 16h14',
  key: 'M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.3 1.2L20 3.5m-3.5 3.5 3 3',
  lock: 'M6 11h12v9H6zm2.5 0V7.5a3.5 3.5 0 0 1 7 0V11',
  mail: 'M3.5 6h17v12h-17zm0 1 8.5 6.5L20.5 7',
  people:
    'M9.5 5a3.25 3.25 0 1 0 0 6.5 3.25 3.25 0 0 0 0-6.5zM3.5 19.5a6 5 0 0 1 12 0M16 5.3a3.25 3.25 0 0 1 0 5.9m2 3.9a5 5 0 0 1 2.5 4.4',
  plus: 'M12 5v14M5 12h14',
  retest: 'M19.5 12a7.5 7.5 0 1 1-2.5-5.6L19.5 9m0-5v5h-5',
  search: 'M11 4.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zm4.7 11.2L20 20',
  trash: 'M4.5 7h15M9.5 7V4.5h5V7m-8 0 1 12.5h9l1-12.5',
  up: 'm6 14.5 6-6 6 6',
  upload: 'M12 15V4M7.5 8.5 12 4l4.5 4.5M5 19.5h14',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
