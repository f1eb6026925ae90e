import { Args } from '../args.ts';
import type { Invocation, Program, Programs } from '../invocation.ts';
import { handOver } from './wrappers.ts';

/** A tool that runs a command after one of its verbs, such as `uv run`, its own options and `skip` operands. */
function after(verbs: RegExp, valued = '', skip = 0): Program {
  return (call) => {
    const { operands } = call.parse(valued, { leading: true });
    const verb = verbs.exec(`${operands.slice(0, 2).join(' ')} `)?.[1];
    if (!verb) return undefined;
    const args = new Args(operands.slice(verb.split(' ').length), valued, { leading: true });
    const dashes = skip ? args.operands.indexOf('--') : -1;
    const command = args.operands.slice(dashes >= 0 ? dashes + 1 : args.dashes === 0 ? 0 : skip);
    const script = args.value('--command --run');
    if (call.program === 'uv' && /\.py$/.test(command[0] ?? '')) command.unshift('python');
    return script ? call.shell(script) : handOver(call, command, args.value('--directory'), `${call.program} ${verb}`);
  };
}

/** Runs a package's program. `fetches`: the package comes from a registry whether or not it is installed. */
export function runPackage(call: Invocation, words: string[], wrapper: string, fetches: boolean): string | undefined {
  const args = new Args(words, '-p --package -c --call --from --with --python --spec -w --workspace --registry', {
    leading: true,
  });
  const [name = '', ...rest] = args.operands;
  if (fetches || args.has('-y --yes') || /.@/.test(name)) call.send(undefined, '', { purpose: 'install' });
  const script = args.value('-c --call');
  if (script) return call.shell(script);
  const program = name.replace(/^@([\w-]+)\/cli(@.*)?$/, '$1');
  return call.become(name ? [program, ...(rest[0] === '--' ? rest.slice(1) : rest)] : [], call, wrapper);
}

const UV_VALUED =
  '--with --python -p --project --directory --extra --group --package --env-file --with-requirements --from';

/** Programs that run another inside some environment. */
export const RUNNERS: Programs = {
  'npx bunx': (call) => runPackage(call, call.args, call.program, false),
  'pnpx uvx': (call) => runPackage(call, call.args, call.program, true),
  uv: after(/^(run|tool run) /, UV_VALUED),
  'poetry pipenv pdm hatch rye pipx pixi devbox volta': after(/^(run) /, '-C -e --spec --environment --node'),
  'conda mamba micromamba': after(/^(run) /, '-n --name -p --prefix --cwd'),
  'bundle bundler composer asdf rbenv pyenv nodenv fnm ddev opam stack lerna': after(/^(exec) /, '--using'),
  'mise rtx direnv aws-vault chamber nvm': after(/^(exec|x) /, '', 1),
  'doppler op infisical railway foreman honcho dotenvx': after(
    /^(run) /,
    '-p -c -e -f -s --project --config --env --env-file --command --service --environment',
  ),
  nodemon: (call) => {
    const script = call.parse('-x --exec').value('-x --exec');
    return script && call.shell(script);
  },
  java: (call) =>
    call.args[0] === '-jar' && /(^|\/)bfg[\w.-]*$/.test(call.args[1] ?? '')
      ? call.become(['bfg', ...call.args.slice(2)])
      : undefined,
  rustup: after(/^(run) /, '', 1),
  'dotenv dotenv-cli env-cmd': (call) => {
    const { operands } = call.parse('-e -f -v -c --file', { leading: true });
    return call.become(operands.filter((word, index) => !(index < 2 && /^(run|--)$/.test(word))));
  },
  'spring sail lando symfony corepack': (call) => call.become(call.parse('', { leading: true }).operands),
  'microk8s k3s k0s minikube': (call) =>
    call.become(
      /^(kubectl|helm)/.test(call.args[0] ?? '') ? call.args.filter((arg, at) => at !== 1 || arg !== '--') : [],
    ),
  rtk: (call) => call.become(call.args[0] === 'proxy' ? call.args.slice(1) : call.args),
  'nix nix-shell': (call) => {
    const at = call.args.findIndex((arg) => /^(-c|--command|--run)$/.test(arg));
    if (at < 0) return undefined;
    return call.program === 'nix' ? call.become(call.args.slice(at + 1)) : call.shell(call.args[at + 1] ?? '');
  },
};
