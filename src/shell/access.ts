import { resolve } from 'node:path/posix';
import type { Effect, FileEffect, SendEffect } from '../event/effect.ts';
import { addressOf } from './address.ts';
import type { Frame } from './frame.ts';
import { isWithin } from './glob.ts';
import { LIMITS, LimitPassed } from './limits.ts';
import { isKnown, startsUnknown } from './unknowns.ts';

type Manner = Pick<FileEffect, 'recursive' | 'change' | 'redirected' | 'copiedTo' | 'mode'>;

/** A path in the terms of the machine that holds it. */
interface Location {
  path: string;
  remote?: string;
}

export const STDIN = /^(-|\/dev\/stdin|\/dev\/fd\/0)$/;
const TERMINAL = /^\/dev\/(stdout|stderr|tty|fd\/[12])$/;
const NO_FILE = /^\/dev\/(null|zero|u?random|full|fd\/\d+)$/;

/** How a statement touches files and the network. Every such effect is made here. */
export class Access {
  constructor(
    readonly frame: Frame,
    readonly statement?: number,
  ) {}

  emit<Kind extends Effect>(effect: Kind): Kind {
    const { trace, remote } = this.frame;
    trace.step();
    const placed = { statement: this.statement, ...(remote && { remote: remote.name }), ...effect };
    trace.effects.push(placed);
    return placed;
  }

  show(text: string): string {
    return this.frame.trace.unknowns.show(text);
  }

  /** An operand joined to the working folder, with its `..` still in place. */
  private joined(operand: string): string {
    const path = operand.startsWith('/') || startsUnknown(operand) ? operand : `${this.frame.scope.cwd}/${operand}`;
    if (path.length > LIMITS.path) throw new LimitPassed('a path in it is too long');
    this.frame.trace.step(path.length >> 7);
    return path;
  }

  absolute(operand: string): string {
    const path = this.joined(operand);
    return startsUnknown(path) ? path : resolve(path);
  }

  locate(operand: string, followLast = true): Location {
    const { remote, trace } = this.frame;
    const path = this.joined(operand);
    if (startsUnknown(path)) return { path, remote: remote?.name };
    if (!remote) return { path: trace.disk.real(path, followLast) };
    const inside = resolve(path);
    const mount = remote.mounts?.find(([folder]) => isWithin(inside, folder));
    if (!mount) return { path: inside, remote: remote.name };
    const outside = mount[1] + inside.slice(mount[0].length);
    return { path: startsUnknown(outside) ? outside : trace.disk.real(outside, followLast) };
  }

  isFolder(operand: string): boolean {
    return /(^|\/)\.{0,2}$/.test(operand) || this.frame.trace.disk.entry(this.locate(operand).path)?.kind === 'folder';
  }

  /** What the call itself has put in a file. */
  written(operand: string): string | undefined {
    return this.frame.trace.disk.written.get(keyOf(this.locate(operand)));
  }

  /** The file's content: what the call wrote there, or else an unknown that stands for it. */
  read(operand: string, manner: Manner = {}): string {
    const { trace, stdin } = this.frame;
    if (STDIN.test(operand)) return stdin;
    if (!operand || NO_FILE.test(operand))
      return operand === '/dev/null' ? '' : (this.written(operand) ?? trace.unknowns.plain);
    const effects = this.touch('read', operand, manner);
    const { path, remote } = this.locate(operand);
    const sources = effects.map((effect) => ({ kind: 'file', effect }) as const);
    const written = this.written(operand);
    if (written !== undefined) return trace.charge(written);
    return trace.unknowns.add({ label: '$(…)', sources, file: remote ? undefined : path });
  }

  write(operand: string, content: string, manner: Manner = { change: 'replace' }): void {
    const { trace } = this.frame;
    if (TERMINAL.test(operand)) trace.print(content);
    if (!operand || TERMINAL.test(operand) || NO_FILE.test(operand)) return;
    this.touch('write', operand, manner);
    if (manner.change === 'permissions' || manner.change === 'edit') return;
    const location = this.locate(operand);
    const kept = manner.change === 'append' ? (this.written(operand) ?? this.contentBefore(location)) : '';
    if (content || manner.change !== 'create') trace.disk.written.set(keyOf(location), trace.charge(kept + content));
  }

  delete(operand: string, manner: Manner = {}): void {
    if (operand) this.touch('delete', operand, manner);
  }

  name(operand: string): void {
    if (!operand || operand.length > LIMITS.path / 2 || this.frame.remote) return;
    const { path } = this.locate(operand);
    if (!startsUnknown(path)) this.emit({ kind: 'name', path: this.show(path) });
  }

  /** Contacts an address, with `data` going along. Gives what comes back. */
  send(address: string | undefined, data = '', extra: Partial<SendEffect> = {}): string {
    const { unknowns } = this.frame.trace;
    // A base address that was read from a file of settings is where the request goes, not what it sends.
    const beyondBase = address?.replace(/^.(?=\/|$)/, '') ?? '';
    const sources = unknowns.sourcesOf(beyondBase + data);
    const files = sources.flatMap((source) => (source.kind === 'file' ? source.effect.path : []));
    const secrets = sources.flatMap((source) =>
      source.kind === 'secret' || source.kind === 'environment' ? source.name : [],
    );
    const where = address === undefined ? {} : addressOf(this.show(address));
    // An address that a command computed can hold anything.
    const computed = unknowns.in(address ?? '').some(({ label }) => label === '$(…)');
    const carries = data !== '' || computed || secrets.length > 0;
    const effect: SendEffect = { kind: 'send', ...where, carries, ...extra };
    if (files.length) effect.files = [...new Set(files)];
    if (secrets.length) effect.secrets = [...new Set(secrets)];
    this.emit(effect);
    return unknowns.from({ kind: 'download', name: effect.host ?? 'the network' });
  }

  private contentBefore({ path, remote }: Location): string {
    const { disk, unknowns } = this.frame.trace;
    if (!remote && !disk.entry(path)) return '';
    const sources = [{ kind: 'file', effect: this.emit<FileEffect>({ kind: 'read', path: this.show(path) }) } as const];
    return `${unknowns.add({ label: '$(…)', sources, file: path })}\n`;
  }

  private touch(kind: FileEffect['kind'], operand: string, manner: Manner): FileEffect[] {
    const { trace, remote: elsewhere } = this.frame;
    // Deleting a link leaves its target alone, unless a slash follows it.
    const followLast = kind !== 'delete' || operand.endsWith('/');
    const { path, remote } = this.locate(operand, followLast);
    if (remote && elsewhere?.fresh) return [];
    const effect: FileEffect & Pick<Effect, 'remote'> = { kind, path: this.show(path), ...manner, remote };
    if (!isKnown(path)) Object.assign(effect, this.doubtsAbout(operand, path));
    const named = this.absolute(operand);
    if (named !== path && !elsewhere) effect.alias = this.show(named);
    const matches = remote || effect.unresolved ? [] : trace.disk.matches(path);
    const matched = matches.map((match) => ({
      ...effect,
      path: trace.disk.real(match, followLast),
      alias: match,
      matched: true as const,
    }));
    return [effect, ...matched].map((each) => this.emit(each));
  }

  private doubtsAbout(operand: string, path: string): Pick<FileEffect, 'unresolved' | 'ifUnset'> {
    const { unknowns } = this.frame.trace;
    // After `cd $UNSET`, only "everything here" is worth a stop.
    const subject = /^[./*]+$/.test(operand) ? this.joined(operand) : operand;
    const emptied = unknowns.fill(subject, ({ unset }) => (unset ? '' : undefined));
    const bare = emptied && emptied !== subject ? this.absolute(emptied) : undefined;
    return { unresolved: startsUnknown(path), ifUnset: bare !== undefined && isKnown(bare) ? bare : undefined };
  }
}

const keyOf = ({ path, remote }: Location): string => (remote ? `${remote}:${path}` : path);
