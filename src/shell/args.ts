const listed = (names: string, name: string): boolean => ` ${names} `.includes(` ${name} `);

export interface Syntax {
  /** Options end at the first operand, as for a program that runs another. */
  leading?: boolean;
  /** `-abc` is one option, not three. */
  whole?: boolean;
}

/** A program's arguments. Wherever options are named, they are one string with spaces between: `'-f --force'`. */
export class Args {
  readonly operands: string[] = [];
  readonly options: [name: string, value?: string][] = [];
  /** How many operands came before `--`, if it is there. */
  dashes?: number;

  /** `valued` names the options that take a value. */
  constructor(args: readonly string[], valued = '', { leading, whole }: Syntax = {}) {
    for (let at = 0; at < args.length; at++) {
      const arg = args[at] ?? '';
      const ended = this.dashes !== undefined || (leading && this.operands.length > 0);
      if (ended || arg === '-' || !arg.startsWith('-')) this.operands.push(arg);
      else if (arg === '--') this.dashes = this.operands.length;
      else {
        const wanting =
          whole || arg.startsWith('--') || listed(valued, arg) ? this.long(arg, valued) : this.short(arg, valued);
        if (wanting) this.options.push([wanting, args[++at] ?? '']);
      }
    }
  }

  has(names: string): boolean {
    return this.options.some(([name]) => listed(names, name));
  }

  values(names: string): string[] {
    return this.options.flatMap(([name, value]) => (value !== undefined && listed(names, name) ? value : []));
  }

  value(names: string): string | undefined {
    return this.values(names).at(-1);
  }

  /** Whether it only prints help or says what it would do. */
  rehearses(also = ''): boolean {
    const names = `--help -help --dry-run --dryrun -dry-run --what-if --pretend ${also}`;
    return this.options.some(([name, value]) => listed(names, name) && !/^(none|false|0)$/.test(value ?? ''));
  }

  // Both give the option's name when the next argument is its value.

  private long(arg: string, valued: string): string | undefined {
    const equals = arg.indexOf('=');
    if (equals < 0 && listed(valued, arg)) return arg;
    this.options.push(equals < 0 ? [arg] : [arg.slice(0, equals), arg.slice(equals + 1)]);
    return undefined;
  }

  private short(arg: string, valued: string): string | undefined {
    for (let at = 1; at < Math.min(arg.length, 64); at++) {
      const name = `-${arg[at]}`;
      if (!listed(valued, name)) this.options.push([name]);
      else if (at === arg.length - 1) return name;
      else return void this.options.push([name, arg.slice(at + 1)]);
    }
    return undefined;
  }
}

/** A list without the leading items that pass a test. */
export function dropWhile<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const first = items.findIndex((item) => !test(item));
  return first < 0 ? [] : items.slice(first);
}

/** Splits `NAME=VALUE` at its first equals sign. */
export function splitAssignment(text: string): [name: string, value: string] | undefined {
  const name = /^[A-Za-z_]\w*(?==)/.exec(text)?.[0];
  return name === undefined ? undefined : [name, text.slice(name.length + 1)];
}
