import type { Program, Programs } from '../invocation.ts';
import { ARCHIVES } from './archives.ts';
import { BUILTINS } from './builtins.ts';
import { type Client, programsOf } from './client.ts';
import { CLOUDS } from './clouds.ts';
import { CMDLETS } from './cmdlets.ts';
import { CONTAINER_CLIENTS, CONTAINERS } from './containers.ts';
import { COPIERS } from './copiers.ts';
import { DATABASE_CLIENTS, DATABASES } from './databases.ts';
import { FILES } from './files.ts';
import { FIND } from './find.ts';
import { FORGE_CLIENTS, FORGES } from './forges.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { GIT } from './git.ts';
import { INTERPRETERS } from './interpreters.ts';
import { KEYRINGS } from './keyrings.ts';
import { KUBERNETES } from './kubernetes.ts';
import { OURSELVES } from './ourselves.ts';
import { PACKAGES, REGISTRIES } from './packages.ts';
import { PLATFORMS } from './platforms.ts';
import { PRINTERS } from './printers.ts';
import { PROCESSES } from './processes.ts';
import { PROVISIONERS } from './provisioners.ts';
import { READERS } from './readers.ts';
import { REMOTES } from './remotes.ts';
import { RUNNERS } from './runners.ts';
import { SEARCHES } from './searches.ts';
import { SYSTEM, SYSTEM_CLIENTS } from './system.ts';
import { WEB } from './web.ts';
import { WRAPPERS } from './wrappers.ts';

/** The programs that are described by rows alone. */
export const CLIENTS: readonly Client[] = [
  ...[CLOUDS, PLATFORMS, PROVISIONERS, KUBERNETES, CONTAINER_CLIENTS, FORGE_CLIENTS].flat(),
  ...[DATABASE_CLIENTS, FRAMEWORKS, KEYRINGS, REGISTRIES, SYSTEM_CLIENTS].flat(),
];

const byName = new Map<string, Program>();

/** A program may be in several families. Each has its say, until one hands over to another command. */
function add(programs: Programs): void {
  for (const [names, program] of Object.entries(programs)) {
    for (const name of names.split(' ')) {
      const earlier = byName.get(name);
      byName.set(name, (call) => {
        const printed = earlier?.(call);
        return call.successor ? printed : (program(call) ?? printed);
      });
    }
  }
}

export function programFor(name: string): Program | undefined {
  if (!byName.size) {
    [BUILTINS, PRINTERS, WRAPPERS, RUNNERS, INTERPRETERS, FILES, ARCHIVES, FIND, READERS, SEARCHES, GIT].forEach(add);
    [WEB, REMOTES, COPIERS, CONTAINERS, DATABASES, FORGES, PACKAGES, PROCESSES, SYSTEM, CMDLETS, OURSELVES].forEach(
      add,
    );
    CLIENTS.map(programsOf).forEach(add);
  }
  // Such as python3.12 and mkfs.ext4. Some file systems ignore case.
  return byName.get(name) ?? byName.get(name.toLowerCase().replace(/[\d.]+$|(?<=^mkfs)\..*|(?<=^newfs)_.*/, ''));
}
