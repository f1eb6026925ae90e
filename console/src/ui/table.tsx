import type { ReactNode } from 'react';

interface Props<Row> {
  label: string;
  rows: Row[];
  /** By heading. The first names the row, and one whose heading is `Actions` shows none. */
  columns: Record<string, (row: Row) => ReactNode>;
}

export function Table<Row extends { id: string | number }>({ label, rows, columns }: Props<Row>): ReactNode {
  return (
    <table className="listing" aria-label={label}>
      <thead>
        <tr>
          {Object.keys(columns).map((name) => (
            <th key={name}>{name === 'Actions' ? <span className="unseen">{name}</span> : name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>
            {Object.entries(columns).map(([name, cell]) => (
              <td key={name} data-name={name}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
