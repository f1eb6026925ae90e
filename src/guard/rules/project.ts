import { dirname } from 'node:path/posix';
import { isGlob, isWithin, relate } from '../../shell/glob.ts';
import { takesAllOf } from './catastrophes.ts';
import { type Change, isChange, type Rule } from './rule.ts';
import { folderOf, type Terrain } from './terrain.ts';

const SOURCES = /^\/\*\*\/\*\.([cm]?[jt]sx|ts|py|go|rs|rb|java|kt|swift|php|c|cpp|cs|md)$/;
const GIT_CORE =
  /\/\.git(\/(objects(\/(pack|[\da-f]{2}|\*)(\/.*)?)?|refs(\/(heads|tags|stash))?|logs|HEAD|index|config|packed-refs))?$/;

/** The working trees that a change reaches as a whole. */
export function projectsLost(effect: Change, terrain: Terrain): string[] {
  const { path, recursive } = effect;
  if (!recursive && !isGlob(path) && effect.change !== 'erase') return [];
  // The host's scratch folders are part of the project, but only a working tree is a loss.
  const trees = terrain.project.filter(
    (folder) => folder === terrain.real(terrain.place.root) || terrain.exists(`${folder}/.git`),
  );
  const adopted = terrain.adoptedRepository(folderOf(path));
  return [...trees, ...(adopted ? [adopted] : [])].filter((tree) => {
    if (recursive ? takesAllOf(path, tree) : folderOf(path) === tree) return true;
    return isWithin(path, tree) && SOURCES.test(path.slice(tree.length));
  });
}

const destroysContent = ({ kind, change }: Change): boolean => kind === 'delete' || change === 'erase';

export const PROJECT_RULES: Rule[] = [
  {
    id: 'files.project',
    response: 'ask',
    reason: 'This would delete the whole project, or its source',
    safer: 'Delete only the folders that you mean, such as build output.',
    find: (effect, { terrain }) => {
      if (!isChange(effect) || effect.remote || !destroysContent(effect)) return undefined;
      // Moving everything into a subfolder rearranges the project.
      return projectsLost(effect, terrain).find((tree) => !isWithin(effect.copiedTo ?? '', tree)) && effect.path;
    },
    stops: ['rm -rf .', 'rm -rf ../project', 'find . -type f -delete', 'git ls-files | xargs rm'],
    passes: ['rm -rf src/legacy', 'rm -rf dist/*', 'find . -name node_modules -prune -exec rm -rf {} +'],
  },
  {
    id: 'files.repository',
    response: 'ask',
    reason: "This would destroy a repository's history",
    safer: "Use git's own commands, which keep a way back.",
    find: (effect, { terrain }) => {
      if (!isChange(effect)) return undefined;
      // A move of `.*` into the project meets the name `.git`, but cannot replace a folder that holds something.
      const replaces = effect.change === 'replace' && !(effect.matched && effect.path.endsWith('/.git'));
      if (!destroysContent(effect) && !replaces) return undefined;
      const own = terrain.real(terrain.place.gitDir ?? `${terrain.place.root}/.git`);
      if (effect.kind === 'delete' && relate(effect.path, own) === 'same') return own;
      const core = GIT_CORE.exec(folderOf(effect.path));
      if (!core || effect.remote) return undefined;
      // A repository in a temp folder is scratch, and one inside the project is a copied template.
      const folder = `${effect.path.slice(0, core.index)}/.git`;
      const tree = dirname(folder);
      return (
        (folder === own || terrain.zoneOf(folder) === 'outside' || terrain.adoptedRepository(tree) === tree) &&
        effect.path
      );
    },
    stops: ['rm -rf .git', 'rm -rf .git/objects/*', 'mv .git /tmp/old', 'rm -rf .g*'],
    passes: ['rm -f .git/index.lock', 'rm -rf vendor/theme/.git', 'rm -rf /tmp/clone/.git'],
  },
];
