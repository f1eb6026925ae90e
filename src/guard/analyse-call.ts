import { resolve } from 'node:path/posix';
import type { Call } from '../event/call.ts';
import type { Analysis, Effect } from '../event/effect.ts';
import type { Policy } from '../policy/policy.ts';
import type { Place } from '../session/place.ts';
import { addressOf } from '../shell/address.ts';
import { analyseCommand, analyseFiles, analysePowershell } from '../shell/analyse.ts';
import { isWithin } from '../shell/glob.ts';
import type { Machine, Surroundings } from '../shell/machine.ts';
import { underDeadline } from './deadline.ts';
import { machine as thisMachine } from './machine.ts';
import { isCredential } from './rules/credential-files.ts';
import { Terrain } from './rules/terrain.ts';
import { tagsOf } from './tags.ts';
import { targetsOf } from './tool-targets.ts';
import { isOnWindows, posixAction, posixPath, posixPlace } from './windows-paths.ts';

const EDITS = /edit|replace|patch/i;

function fetchEffects(url: string, surroundings: Surroundings): Effect[] {
  if (/^file:\/\//i.test(url))
    return analyseFiles([{ access: 'read', path: url.slice(7) }], 'edit', surroundings).effects;
  const { host } = addressOf(URL.canParse(url) && /^https?:/i.test(url) ? new URL(url).href : url);
  return [{ kind: 'send', host, url, carries: false }];
}

function analyseAction({ action, tool, class: kind }: Call, surroundings: Surroundings): Analysis {
  switch (action.kind) {
    case 'shell': {
      const analyse = action.dialect === 'powershell' ? analysePowershell : analyseCommand;
      return analyse(action.command, { ...surroundings, cwd: resolve(surroundings.cwd, action.cwd ?? '') });
    }
    case 'files':
      return analyseFiles(action.files, EDITS.test(tool) || kind === 'mcp' ? 'edit' : 'replace', surroundings);
    case 'fetch':
      return { statements: [], effects: action.urls.flatMap((url) => fetchEffects(url.trim(), surroundings)) };
    case 'tool':
      return {
        statements: [],
        effects: kind === 'network' ? [{ kind: 'send', carries: false, purpose: 'service' }] : [],
      };
  }
}

/** What the analyser reads ends up in statements, which `gatelog check` prints. So it is never shown a credential. */
function withoutCredentials(machine: Machine, place: Place): Machine {
  const terrain = new Terrain(place, machine);
  const isSecret = (path: string): boolean =>
    isWithin(path, terrain.real(place.gatelogHome)) || isCredential(path, terrain);
  return { ...machine, text: (path, maxBytes) => (isSecret(path) ? undefined : machine.text(path, maxBytes)) };
}

/** What a call would do. */
export function analyseCall(
  call: Call,
  cwd: string,
  place: Place,
  policy: Policy,
  machine: Machine = thisMachine,
): Analysis {
  if (isOnWindows(place))
    return analyseCall(
      { ...call, action: posixAction(call.action) },
      posixPath(cwd),
      posixPlace(place),
      policy,
      machine,
    );
  const variables = { GATELOG_HOME: place.gatelogHome };
  const temp = place.temp[0] ?? '/tmp';
  const action = (call.class === 'mcp' && targetsOf(call)) || call.action;
  const analysis = analyseAction(
    { ...call, action },
    {
      machine: withoutCredentials(machine, place),
      cwd,
      home: place.userHome,
      temp,
      variables,
      underDeadline,
    },
  );
  return { ...analysis, tags: tagsOf(call, analysis.effects, policy) };
}
