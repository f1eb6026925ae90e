import { basename } from 'node:path/posix';
import type { FileUse } from '../event/call.ts';
import type { Analysis } from '../event/effect.ts';
import { Access } from './access.ts';
import { runCommand } from './dispatch.ts';
import { type Frame, newScope, type Shell } from './frame.ts';
import { LIMITS, LimitPassed } from './limits.ts';
import type { Surroundings } from './machine.ts';
import { runPowershell } from './powershell.ts';
import { searchTargets } from './programs/searches.ts';
import { Trace } from './trace.ts';
import { withoutMarks } from './unknowns.ts';
import { runNode, runScript } from './walk.ts';

const SHELL: Shell = { script: runScript, node: runNode, command: runCommand };

/** Follows a call, and gives what reaches the conversation. */
type Follow = (frame: Frame) => string;

function fill(trace: Trace, { cwd, home, temp, variables }: Surroundings, follow: Follow): void {
  const scope = newScope(cwd, { HOME: home, TMPDIR: temp, USER: basename(home), ...variables });
  const start = { stdin: '', env: {}, wrappers: [], callers: [], depth: 0, decidesStatus: true, conditional: false };
  try {
    trace.print(follow({ shell: SHELL, trace, scope, ...start }));
    for (const handler of trace.atExit) trace.print(handler());
  } catch (error) {
    // The parser recurses, so an overflow of the stack is one more way to be nested too deeply.
    if (!(error instanceof LimitPassed || error instanceof RangeError)) throw error;
    trace.unchecked = error instanceof LimitPassed ? error.message : 'it is nested too deeply';
  }
}

/** A deadline costs more than most analyses, so only a call that proves long is followed again under one. */
function analyse(surroundings: Surroundings, follow: Follow): Analysis {
  let trace = new Trace(surroundings.machine, LIMITS.quickText);
  fill(trace, surroundings, follow);
  if (trace.isOutOfText) {
    trace = new Trace(surroundings.machine, LIMITS.text);
    if (!surroundings.underDeadline(() => fill(trace, surroundings, follow)))
      trace.unchecked = 'it takes too long to follow';
  }
  const { statements, effects, unchecked } = trace;
  return unchecked ? { statements, effects, unchecked } : { statements, effects };
}

/** What a POSIX shell would do with a command. */
export function analyseCommand(command: string, surroundings: Surroundings): Analysis {
  return analyse(surroundings, (frame) => runScript(withoutMarks(command), frame));
}

/** PowerShell is only cut into plain statements, each read as a command with its arguments. */
export function analysePowershell(command: string, surroundings: Surroundings): Analysis {
  return analyse(surroundings, (frame) => runPowershell(withoutMarks(command), frame));
}

/** What a file tool does, by path alone. */
export function analyseFiles(files: FileUse[], change: 'replace' | 'edit', surroundings: Surroundings): Analysis {
  return analyse(surroundings, (frame) => {
    const access = new Access(frame);
    const printed = files.map(({ access: kind, path: given, glob }) => {
      const path = withoutMarks(given).replace(/^(~|\$HOME)(?=\/|$)/, () => surroundings.home) || '.';
      if (kind === 'list') access.name(glob?.startsWith('/') ? withoutMarks(glob) : path);
      else if (kind === 'write') access.write(path, frame.trace.unknowns.plain, { change });
      else if (kind === 'delete') access.delete(path);
      else {
        const targets = searchTargets(access, path, glob ? [withoutMarks(glob)] : []);
        return targets.map((target) => access.read(target, { recursive: access.isFolder(target) })).join('');
      }
      return '';
    });
    return printed.join('');
  });
}
