// Tables as JSON can hold them. Parsing arrays of numbers would be the largest cost of a first scan; base64 is nearly free.

type Table = Uint16Array | Int32Array;
type StoredTable = { bits: number; base64: string };

export type Stored<T> = { [Key in keyof T]: T[Key] extends Table ? StoredTable : T[Key] };

const mapValues = (record: object, change: (value: unknown) => unknown): object =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

export function store<T extends object>(tables: T): Stored<T> {
  return mapValues(tables, (value) =>
    value instanceof Uint16Array || value instanceof Int32Array
      ? { bits: value.BYTES_PER_ELEMENT * 8, base64: Buffer.from(value.buffer).toString('base64') }
      : value,
  ) as Stored<T>;
}

export function restore<T>(stored: Stored<T>): T {
  return mapValues(stored, (value) => {
    const { bits, base64 } = value as Partial<StoredTable>;
    if (base64 === undefined) return value;
    const { buffer } = new Uint8Array(Buffer.from(base64, 'base64'));
    return bits === 16 ? new Uint16Array(buffer) : new Int32Array(buffer);
  }) as T;
}
