import type { Invocation, Programs } from '../invocation.ts';

const SELECTORS = '-u -U -g -G -P -s -t -F --signal --user --parent';

/** The pattern by which `pkill` and its kin choose processes. A user alone chooses all of that user's. */
function patternOf(call: Invocation): string | undefined {
  const args = call.parse(SELECTORS, { whole: true });
  return args.operands.join('|') || (args.has('-u -U --user') ? '.' : undefined);
}

function kill(call: Invocation): string {
  const [first = '', ...rest] = call.args;
  if (/^-[0lL]$/.test(first) || (first === '-s' && rest[0] === '0')) return '';
  const targets = /^-[sn]$/.test(first) ? rest.slice(1) : first.startsWith('-') ? rest : call.args;
  for (const target of targets) {
    if (/^-?\d+$/.test(target)) call.emit({ kind: 'signal', by: 'id', target });
    for (const source of call.unknowns.sourcesOf(target)) {
      if (source.kind === 'process' && source.name)
        call.emit({ kind: 'signal', by: 'name', target: call.show(source.name) });
      if (source.kind === 'file') call.emit({ kind: 'signal', by: 'file', target: source.effect.path });
    }
  }
  return '';
}

/** Programs that find and signal processes. */
export const PROCESSES: Programs = {
  kill,
  'pkill killall fkill': (call) => {
    const target = patternOf(call);
    if (target && !call.args.includes('-0')) call.emit({ kind: 'signal', by: 'name', target: call.show(target) });
    return '';
  },
  'pgrep pidof': (call) => call.unknowns.from({ kind: 'process', name: patternOf(call) ?? '' }),
  ps: (call) => call.unknowns.from({ kind: 'process', name: '' }),
};
