import { basename, dirname } from 'node:path/posix';
import type { FileEffect } from '../../event/effect.ts';
import type { Invocation, Program, Programs } from '../invocation.ts';
import { LIMITS } from '../limits.ts';

/** Where a file lands when it is copied to `target`, which may be a folder. */
export function landing(call: Invocation, source: string, target: string, many: boolean): string {
  return many || call.isFolder(target) ? `${target}/${basename(source)}` : target;
}

/** The files that a glob stands for, where all can be seen. Only their names are taken in the target folder. */
function namesFor(call: Invocation, source: string): string[] {
  const { path, remote } = call.locate(source);
  const matches = remote ? [] : call.frame.trace.disk.matches(path);
  return matches.length && matches.length < LIMITS.matches ? matches : [source];
}

function transfer(call: Invocation): string {
  const moves = /mv$/.test(call.program);
  const args = call.parse(`-t --target-directory -S --suffix ${call.program === 'install' ? '-m -o -g' : ''}`);
  if (call.program === 'install' && args.has('-d')) return makeFolders(call, args.operands);
  const folder = args.value('-t --target-directory');
  const sources = folder ? args.operands : args.operands.slice(0, -1);
  const target = folder ?? args.operands.at(-1) ?? '';
  const recursive = moves || args.has('-r -R -a --recursive --archive');
  for (const source of sources) {
    const landingOf = (name: string): string =>
      args.has('-T') ? target : landing(call, name, target, folder !== undefined || sources.length > 1);
    const to = landingOf(source);
    const copiedTo = call.show(call.locate(to).path);
    const content = call.read(source, { recursive: recursive && (!moves || call.isFolder(source)), copiedTo });
    if (moves) call.delete(source, { recursive, copiedTo });
    const keeps = args.has('-n --no-clobber -b --backup');
    const change = keeps ? 'create' : source === '/dev/null' ? 'erase' : 'replace';
    for (const name of namesFor(call, source)) call.write(landingOf(name), content, { change });
  }
  return '';
}

function link(call: Invocation): string {
  const args = call.parse('-t -S');
  const [source = '', target = '.'] = args.operands;
  const at = args.has('-n -T -h') ? target : landing(call, source, target, false);
  const { path, remote } = call.locate(at, false);
  // The link itself is replaced, not what it points to.
  const folder = call.locate(dirname(at)).path;
  call.frame.trace.disk.makeFolder(folder);
  call.frame.trace.disk.make(path, { kind: 'file' });
  call.write(`${folder}/${basename(at)}`, '', {
    change: !args.has('-f --force') ? 'create' : source === '/dev/null' ? 'erase' : 'replace',
  });
  if (!remote)
    call.frame.trace.disk.make(path, {
      kind: 'link',
      target: args.has('-s --symbolic') ? source : call.absolute(source),
    });
  return '';
}

function makeFolders(call: Invocation, folders: string[]): string {
  for (const folder of folders) {
    call.write(folder, '', { change: 'create' });
    if (!call.frame.remote) call.frame.trace.disk.makeFolder(call.locate(folder).path);
  }
  return '';
}

function changePermissions(call: Invocation): string {
  // `chmod -x` has a mode where other programs have options.
  const words = call.args.filter((arg) => !/^(-[RfvchHLP]+|--.*)$/.test(arg));
  const [mode, ...files] = call.args.some((arg) => arg.startsWith('--reference')) ? ['', ...words] : words;
  const recursive = call.args.some((arg) => /^(-[a-z]*R[a-z]*|--recursive)$/.test(arg));
  for (const file of files)
    call.write(file, '', { change: 'permissions', recursive, mode: call.program === 'chmod' ? mode : undefined });
  return '';
}

function changes(change: FileEffect['change'], valued: string): Program {
  return (call) => {
    for (const file of call.parse(valued).operands) call.write(file, '', { change });
    return '';
  };
}

function deletes(always: boolean): Program {
  return (call) => {
    const args = call.parse();
    for (const file of args.operands) call.delete(file, { recursive: always || args.has('-r -R --recursive') });
    return '';
  };
}

/** Programs that make, move and remove files. */
export const FILES: Programs = {
  'rm grm unlink srm': deletes(false),
  'rimraf del-cli trash trash-put wipe': deletes(true),
  'cp gcp mv gmv install ditto': transfer,
  gio: (call) =>
    /^(trash|remove)$/.test(call.args[0] ?? '') ? call.become(['trash', ...call.args.slice(1)]) : undefined,
  ln: link,
  mkdir: (call) => makeFolders(call, call.parse('-m --mode').operands),
  touch: changes('create', '-d -t -r --date --reference'),
  truncate: changes('erase', '-s -r --size --reference'),
  shred: changes('erase', '-n -s --iterations --size'),
  'patch dos2unix sudoedit': changes('edit', '-i -p -d'),
  'vi vim nvim nano emacs ed ex': (call) => {
    const files = call.parse('-c -S -u').operands.filter((operand) => !operand.startsWith('+'));
    for (const file of files) call.write(file, '', { change: 'edit' });
    return call.unknowns.derive(call.input(files));
  },
  'chmod chown chgrp chattr chflags setfacl': changePermissions,
  'tee sponge': (call) => {
    const args = call.parse();
    const change = args.has('-a --append') ? 'append' : call.stdin.trim() ? 'replace' : 'erase';
    for (const file of args.operands) call.write(file, call.stdin, { change });
    return call.program === 'tee' ? call.stdin : '';
  },
  'dd dcfldd': (call) => {
    const operand = (name: string): string | undefined =>
      call.args.findLast((arg) => arg.startsWith(name))?.slice(name.length);
    const [input = '-', output] = [operand('if='), operand('of=')];
    const content = call.read(input);
    // With a count, zeroes make a new file of some size.
    const erases = /^\/dev\/(zero|null|u?random)$/.test(input) && !operand('count=');
    if (output) call.write(output, content, { change: erases ? 'erase' : 'replace' });
    return output ? '' : content;
  },
  'ls gls': (call) => {
    const args = call.parse('-I --ignore');
    for (const operand of args.operands.length ? args.operands : ['.']) call.name(operand);
    if (args.has('-l -t')) return call.unknowns.plain;
    // A folder's entries come without the folder; a glob's matches keep theirs.
    const names = args.operands.map((operand) =>
      args.has('-d') || operand.includes('*') ? operand : call.unknowns.plain,
    );
    return `${names.length ? names.join('\n') : '*'}\n`;
  },
};
