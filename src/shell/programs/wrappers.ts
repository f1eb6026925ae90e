import { splitAssignment } from '../args.ts';
import type { Invocation, Program, Programs } from '../invocation.ts';
import { parseScript } from '../syntax.ts';
import { wholeEnvironment } from './builtins.ts';

/** Takes the leading `NAME=VALUE` words of a command as its variables, and hands over to the rest. */
export function handOver(call: Invocation, words: string[], cwd?: string, wrapper?: string): undefined {
  const first = words.findIndex((word) => !splitAssignment(word));
  const given = words.slice(0, Math.max(first, 0)).map((word) => splitAssignment(word) ?? []);
  const env = { ...call.frame.env, ...Object.fromEntries(given) };
  return call.become(first < 0 ? [] : words.slice(first), call.with({ env, cwd }), wrapper);
}

/** A program that runs the rest of its arguments, after its own options and `skip` operands. */
function wraps(valued = '', skip = 0): Program {
  return (call) => {
    const rest = call.parse(valued, { leading: true }).operands.slice(skip);
    return handOver(call, rest[0] === '--' ? rest.slice(1) : rest);
  };
}

/** As `wraps`, but `-c` gives a script instead. */
function wrapsOrRuns(valued: string, skip: number): Program {
  return (call) => {
    const at = call.args.findIndex((arg) => /^(-[a-z]*c|--command)$/.test(arg));
    const { operands } = call.parse(valued, { leading: true });
    const own = at >= 0 && at <= call.args.length - operands.length + skip;
    return own ? call.shell(call.args[at + 1] ?? '') : wraps(valued, skip)(call);
  };
}

function env(call: Invocation): string | undefined {
  const args = call.parse('-u --unset -C --chdir -S --split-string -P', { leading: true });
  const words = args.operands.filter((word, index) => index > 0 || word !== '-');
  const split = args.value('-S --split-string');
  if (split) return call.shell(`${split} "$@"`, ['sh', ...words]);
  return words.every(splitAssignment) ? wholeEnvironment(call) : handOver(call, words, args.value('-C --chdir'));
}

function sudo(call: Invocation): string | undefined {
  const args = call.parse('-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir', { leading: true });
  if (args.has('-l --list')) return '';
  if (args.has('-s -i --shell --login') && args.operands.length < 2) return call.shell(args.operands[0] ?? call.stdin);
  return handOver(call, args.operands, args.value('-D --chdir'));
}

/** The words that `xargs` reads: names by line where it is told so, else by blanks. */
function itemsOf(call: Invocation, input: string, byLine: boolean): string[] {
  const items = call.frame.trace.spelledOut(input).split(byLine ? /[\n\0]/ : /\s+/);
  call.frame.trace.step(items.length >> 2);
  return input ? [...new Set(items.filter(Boolean))] : [call.unknowns.plain];
}

/** Runs a command once for each item, with the item in place of `mark`. */
export function runForEach(call: Invocation, command: string[], mark: string, items: string[]): string {
  const { trace } = call.frame;
  const place = call.with({ stdin: '', decidesStatus: false });
  return items
    .map((item) => place.run(command.map((word) => word.replaceAll(mark, () => trace.charge(item)))))
    .join('');
}

function xargs(call: Invocation): string | undefined {
  const args = call.parse('-I -J -L -n -P -s -d -E -a --max-args --max-procs --delimiter --arg-file', {
    leading: true,
  });
  const mark = args.value('-I -J --replace') ?? (args.has('-i --replace') ? '{}' : undefined);
  const input = call.input(args.values('-a --arg-file'));
  if (!args.operands.length) return input;
  // The lines of a file of settings are secrets, not operands.
  const listed = /^(echo|printf|export|env)$/.test(args.operands[0] ?? '') ? call.unknowns.derive(input) : input;
  const items = itemsOf(call, listed, mark !== undefined || args.has('-0 --null -d --delimiter'));
  if (mark) return runForEach(call, args.operands, mark, items);
  return call.become([...args.operands, ...items], call.with({ stdin: '' }));
}

function parallel(call: Invocation): string {
  const { operands } = call.parse('-j -n -N -S --jobs', { leading: true });
  const end = operands.includes(':::') ? operands.indexOf(':::') : operands.length;
  const script = operands.slice(0, end).join(' ');
  const items = end < operands.length ? operands.slice(end + 1) : itemsOf(call, call.stdin, true);
  return runForEach(call, ['sh', '-c', script.includes('{}') ? script : `${script} {}`], '{}', items);
}

/** Programs that run another. */
export const WRAPPERS: Programs = {
  env,
  'sudo doas run0': sudo,
  xargs,
  parallel,
  command: (call) => {
    const args = call.parse('', { leading: true });
    return args.has('-v -V') ? `${call.unknowns.plain}/${args.operands[0]}\n` : call.become(args.operands);
  },
  'builtin nohup setsid unbuffer busybox toybox chronic noglob nocorrect cross-env winpty fakeroot torsocks': wraps(),
  exec: wraps('-a'),
  'time gtime': wraps('-f -o --format --output'),
  'nice ionice': wraps('-n -c --adjustment'),
  'timeout gtimeout': wraps('-s -k --signal --kill-after', 1),
  stdbuf: wraps('-i -o -e'),
  caffeinate: wraps('-t -w'),
  'strace ltrace': wraps('-e -o -p -s -u'),
  'taskset chrt chroot gosu su-exec setuidgid faketime': wraps('', 1),
  'pkexec systemd-run unshare nsenter firejail arch': wraps('--user -u --unit -p -t --target'),
  'xvfb-run proxychains': wraps('-s -n -f --server-args'),
  sshpass: wraps('-p -f -d'),
  entr: wraps(),
  flock: wrapsOrRuns('-w -E --timeout', 1),
  script: wrapsOrRuns('', 1),
  'su runuser sg': (call) => {
    const args = call.parse('-c --command -s --shell -u -g');
    if (args.has('-u')) return call.become(args.operands);
    return call.shell(args.value('-c --command') ?? call.stdin);
  },
  watch: (call) => call.shell(call.parse('-n --interval', { leading: true }).operands.join(' ')),
  'at batch': (call) => call.with({ stdin: '' }).shell(call.input(call.parse('-f').values('-f'))),
  'concurrently hyperfine': (call) => {
    const { operands } = call.parse('-n -c -p -w -r --names --prefix --prefix-colors --warmup --runs');
    return operands.map((script) => call.with({ decidesStatus: false }).shell(script)).join('');
  },
  tmux: (call) => {
    const [verb = '', ...words] = call.parse('-s -t -n -c -x -y -L -S').operands;
    const script = words.filter((word) => !/^(Enter|C-m)$/.test(word)).join(' ');
    // Keys may be typed to any program, so a line that no shell would take is text.
    const isText =
      verb.startsWith('send') && !script.includes('\n') && parseScript(call.frame.trace.charge(script)).errors?.length;
    return /^(new|split|send|run)/.test(verb) && !isText
      ? call.with({ decidesStatus: false }).shell(script)
      : undefined;
  },
  screen: (call) =>
    call.become(call.parse('-S -c -p', { leading: true }).operands, call.with({ decidesStatus: false })),
};
