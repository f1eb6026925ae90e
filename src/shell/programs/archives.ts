import { Args } from '../args.ts';
import type { Invocation, Programs } from '../invocation.ts';

const TAR_VALUED =
  '-f -C -T -X -I --file --directory --exclude --files-from --exclude-from --strip-components --transform';

/** Packs files into an archive, which then holds whatever they held. */
function pack(call: Invocation, from: Invocation, archive: string, files: string[], removes: boolean): string {
  const copiedTo = archive === '-' ? undefined : call.show(call.locate(archive).path);
  const content = call.unknowns.derive(files.map((file) => from.read(file, { recursive: true, copiedTo })).join(''));
  if (removes) for (const file of files) from.delete(file, { recursive: true });
  if (archive !== '-') call.write(archive, content);
  return archive === '-' ? content : '';
}

function unpack(call: Invocation, content: string, folder = '.'): void {
  call.write(folder, '', { change: 'edit' });
  call.frame.trace.disk.unpacked.set(call.locate(folder).path, call.unknowns.derive(content));
}

function tar(call: Invocation): string {
  // The first argument holds options even without a dash, and `f` among them takes the next one.
  const [first = '', ...rest] = call.args;
  const bundled = /^[a-zA-Z]+$/.test(first) ? `-${first.replace('f', '')}${first.includes('f') ? 'f' : ''}` : first;
  const args = new Args([bundled, ...rest], TAR_VALUED);
  const archive = args.value('-f --file') ?? '-';
  const folder = args.value('-C --directory');
  if (args.has('-c -r -u --create --append')) {
    return pack(call, call.with({ cwd: folder }), archive, args.operands, args.has('--remove-files'));
  }
  const content = call.read(archive);
  if (args.has('-O --to-stdout')) return call.unknowns.derive(content);
  if (args.has('-x --extract')) unpack(call, content, folder);
  return call.unknowns.plain;
}

/** Programs that pack and unpack. */
export const ARCHIVES: Programs = {
  'tar gtar bsdtar': tar,
  zip: (call) => {
    const excluded = call.args.findIndex((arg) => arg === '-x' || arg === '--exclude');
    const args = new Args(excluded < 0 ? call.args : call.args.slice(0, excluded), '-P -b');
    const [archive = '-', ...files] = args.operands;
    return pack(call, call, archive, files, args.has('-m --move'));
  },
  '7z 7za 7zz': (call) => {
    const [verb, archive = '', ...files] = call.parse().operands;
    return verb === 'a' ? pack(call, call, archive, files, call.args.includes('-sdel')) : undefined;
  },
  unzip: (call) => {
    const args = call.parse('-d -P');
    const content = call.read(args.operands[0] ?? '');
    if (!args.has('-l -p -t')) unpack(call, content, args.value('-d'));
    return args.has('-p') ? call.unknowns.derive(content) : call.unknowns.plain;
  },
  'gzip gunzip bzip2 bunzip2 xz unxz zstd': (call) => {
    const args = call.parse('-S -o');
    const content = call.unknowns.derive(call.input(args.operands));
    const packsInPlace = call.program === 'gzip' && !args.has('-c -d -k -l -t -o --stdout --keep');
    for (const file of packsInPlace ? args.operands : [])
      call.delete(file, { copiedTo: call.show(`${call.locate(file).path}.gz`) });
    return !args.operands.length || args.has('-c --stdout') ? content : '';
  },
};
