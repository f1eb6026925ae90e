import type { Invocation, Program, Programs } from '../invocation.ts';
import { isGlimpse } from '../unknowns.ts';

/** Some of a text's lines. A listing of everything becomes a listing of some unknown part. */
export function someOf(call: Invocation, text: string): string {
  call.frame.trace.charge(text);
  const narrowed = text.replace(/(?<=^|\/)\*$/gm, call.unknowns.plain);
  // A part of a file no longer stands for the file.
  return call.unknowns.fill(narrowed, ({ file, sources }) => (file ? call.unknowns.from(...sources) : undefined));
}

type Output = 'whole' | 'part' | 'derived' | 'summary';

/** A program that reads the files it is given, or else standard input. */
function reads(output: Output, valued = ''): Program {
  return (call) => {
    const text = call.input(call.parse(valued).operands.filter((operand) => !operand.startsWith('+')));
    if (output === 'whole') return text;
    if (output === 'part') return someOf(call, text);
    return output === 'derived' ? call.unknowns.derive(text) : call.unknowns.plain;
  };
}

function checksum(call: Invocation): string {
  const args = call.parse('-a --algorithm');
  call.input(args.operands);
  // A download that is held to a known digest is no longer unread code of the server's choosing.
  const { written } = call.frame.trace.disk;
  const pinned = args.has('-c --check') && /\b[\da-f]{40}/.test(call.stdin);
  for (const name of pinned ? call.stdin.split(/[\s*]+/, 8) : []) written.delete(call.locate(name).path);
  return call.unknowns.plain;
}

function openssl(call: Invocation): string {
  const args = call.parse(
    '-in -out -connect -keyout -key -pass -passin -host -port -proxy -servername -starttls -CAfile -cert',
    { whole: true },
  );
  const [verb = ''] = args.operands;
  const input = call.input(args.values('-in'));
  const server = args.value('-connect -host') ?? (verb === 's_client' ? args.operands[1] : undefined);
  // An empty line or a `Q` only ends the connection.
  if (server) return call.send(server, input.trim().replace(/^Q(UIT)?$/, ''));
  const discloses =
    /^(rsa|ec|pkey|pkcs8|pkcs12|enc|base64|aes.*)$/.test(verb) &&
    !args.has('-pubout') &&
    (!args.has('-noout') || args.has('-text'));
  const output = discloses ? call.unknowns.derive(input) : call.unknowns.plain;
  for (const file of args.values('-out -keyout')) call.write(file, output);
  return args.has('-out') ? '' : output;
}

/** Programs that read files and print something of them. */
export const READERS: Programs = {
  'cat gcat tac bat batcat less more most pv zcat gzcat bzcat xzcat envsubst': reads(
    'whole',
    '-l -r --language --style --line-range',
  ),
  'head tail ghead gtail': (call) => {
    const valued = '-n -c --lines --bytes';
    const bytes = Number(/^\d+$/.exec(call.parse(valued).value('-c --bytes') ?? '')?.[0]);
    return reads(isGlimpse(0, bytes) ? 'summary' : 'part', valued)(call);
  },
  'uniq shuf': reads('part', '-f -s -w -n'),
  sort: (call) => {
    const args = call.parse('-k -t -o -S -T');
    const text = call.input(args.operands);
    call.write(args.value('-o') ?? '', text);
    return args.has('-o') ? '' : text;
  },
  'nl od hexdump hd strings fold fmt pr expand column paste join comm iconv base32 basenc uuencode view look json.tool xmllint':
    reads('derived', '-w -f -t -n -N -A -j'),
  'diff sdiff colordiff delta': (call) => {
    const args = call.parse('-U -C -x -I --exclude --label');
    const text = call.input(args.operands);
    return args.has('-q --brief') ? call.unknowns.plain : call.unknowns.derive(text);
  },
  tr: (call) => (/^(\\[n0]| )$/.test(call.args.at(-1) ?? '') ? call.stdin : call.unknowns.derive(call.stdin)),
  cut: (call) => {
    const args = call.parse('-d -f -c -b --delimiter --fields');
    const text = call.input(args.operands);
    const namesOnly = args.value('-d --delimiter') === '=' && args.value('-f --fields') === '1';
    const [, from, to] = /^(\d*)-(\d+)$/.exec(args.value('-c -b') ?? '') ?? [];
    return namesOnly || isGlimpse(Number(from), Number(to)) ? call.unknowns.plain : call.unknowns.derive(text);
  },
  'wc cmp': reads('summary'),
  'md5 md5sum sha1sum sha256sum sha512sum shasum cksum b2sum': checksum,
  openssl,
  'pbcopy xclip xsel wl-copy': () => '',
};
