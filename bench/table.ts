type Cell = string | number;

const digits = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});

/** Prints aligned columns: the first to the left, the others to the right. */
export function printTable(header: string[], rows: Cell[][]): void {
  const lines = [header, ...rows].map((row) =>
    row.map((cell) => (typeof cell === 'number' ? digits.format(cell) : cell)),
  );
  const widthOf = (column: number): number => Math.max(...lines.map((line) => line[column]?.length ?? 0));
  for (const line of lines) {
    console.log(
      line.map((cell, column) => (column ? cell.padStart(widthOf(column)) : cell.padEnd(widthOf(0)))).join('  '),
    );
  }
}
