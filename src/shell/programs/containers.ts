import { Args, splitAssignment } from '../args.ts';
import type { Remote } from '../frame.ts';
import type { Invocation, Programs } from '../invocation.ts';
import { type Client, destroys, publishes } from './client.ts';
import { KUBECTL_VALUED } from './kubernetes.ts';

const GLOBAL_VALUED = '-H --host --context -c --config -l --log-level';
const COMPOSE_VALUED = '-f --file -p --project-name --profile --env-file --project-directory';
const RUN_VALUED =
  '-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network --net --entrypoint --platform -l --label -h --hostname -m --memory --cpus --add-host --cap-add --cap-drop --device --restart --gpus --pull --shm-size --security-opt --tmpfs --ulimit --link --index --volumes-from';
const CONTAINER_CWD = '/container/app';

function mountsOf(call: Invocation, args: Args): Remote['mounts'] {
  const field = (mount: string, names: RegExp): string => names.exec(mount)?.[1] ?? '';
  const pairs = [
    ...args.values('-v --volume').map((volume) => volume.split(':')),
    ...args
      .values('--mount')
      .map((mount) => [field(mount, /(?:source|src)=([^,]*)/), field(mount, /(?:target|dst|destination)=([^,]*)/)]),
  ];
  return pairs.flatMap(([outside = '', inside]) =>
    inside && /^[./]/.test(outside) ? [[inside.replace(/\/$/, ''), call.absolute(outside)]] : [],
  );
}

/** Hands over to the command that `exec` or `run` starts in a container. */
function docker(call: Invocation): string | undefined {
  const composes = call.program.endsWith('-compose');
  let words = call.parse(composes ? COMPOSE_VALUED : GLOBAL_VALUED, { leading: true }).operands;
  const service = composes || words[0] === 'compose';
  if (/^(compose|container|image)$/.test(words[0] ?? ''))
    words = new Args(words.slice(1), COMPOSE_VALUED, { leading: true }).operands;
  const [verb = '', ...rest] = words;
  // A listing with no filter stands for all there is.
  if (
    /^(ps|images|ls)$/.test(verb) &&
    !service &&
    rest.length &&
    rest.every((word) => /^(-[aq]+|--all|--quiet)$/.test(word))
  )
    return 'ALL\n';
  if (verb === 'pull') call.send(undefined, '', { purpose: 'install' });
  if (verb !== 'exec' && verb !== 'run') return undefined;
  const args = new Args(rest, RUN_VALUED, { leading: true });
  const [name = '', ...command] = args.operands;
  const remote = { name, fresh: verb === 'run' && !service, mounts: mountsOf(call, args) };
  const env = Object.fromEntries(
    args.values('-e --env').map((pair) => splitAssignment(pair) ?? [pair, call.unknowns.variable(pair)]),
  );
  const place = call.on(remote, args.value('-w --workdir') ?? CONTAINER_CWD).with({ env });
  const decidesStatus = call.frame.decidesStatus && !args.has('-d --detach');
  return call.become(
    [...args.values('--entrypoint'), ...command],
    place.with({ decidesStatus }),
    `${call.program} ${verb}`,
  );
}

function kubectlExec(call: Invocation): undefined {
  const { operands, dashes } = call.parse(KUBECTL_VALUED, { whole: true });
  const [verb = '', name = ''] = operands;
  if (!/^(exec|run|rsh)$/.test(verb)) return undefined;
  call.send(undefined, '', { purpose: 'service' });
  return call.become(
    operands.slice(dashes ?? 2),
    call.on({ name, fresh: verb === 'run' }, CONTAINER_CWD),
    `${call.program} ${verb}`,
  );
}

/** Platforms that run a command on one of their machines. */
function platformRun(call: Invocation): string | undefined {
  const args = call.parse('-a --app -r --remote -C -c --command --zone --project', { whole: true });
  const [verb = '', ...rest] = args.operands;
  const given = args.operands.includes('ssh') ? args.value('-C -c --command') : undefined;
  const script = given ?? (call.program === 'heroku' && verb === 'run' ? rest.join(' ') : undefined);
  return script && call.on({ name: args.value('-a --app') ?? call.program }, CONTAINER_CWD).shell(script);
}

export const CONTAINERS: Programs = {
  'docker podman nerdctl finch docker-compose podman-compose': docker,
  'kubectl oc': kubectlExec,
  'heroku fly flyctl vagrant gcloud': platformRun,
};

export const CONTAINER_CLIENTS: Client[] = [
  {
    names: 'docker podman nerdctl finch docker-compose podman-compose',
    family: 'container',
    valued: `${GLOBAL_VALUED} --file -p --project-name --profile --env-file --project-directory --filter`,
    offline: true,
    rows: [
      destroys(
        'volumes',
        /^volume (rm|remove|prune) /,
        ['docker volume rm pgdata', 'podman volume prune -f'],
        ['docker volume ls'],
      ),
      destroys(
        'volumes',
        /^(compose )?(\S+\.ya?ml )*(down|rm(?<=compose rm)) (.* )?(-[a-z]{0,2}v[a-z]?|--volumes) /,
        ['docker compose -f prod.yml down -v', 'docker-compose down --volumes'],
        ['docker compose down --remove-orphans'],
      ),
      destroys(
        'the data of every project',
        /^system (reset |prune (.* )?(--volumes|--all|-f?af?) )|^machine (rm|reset) /,
        ['docker system prune --volumes', 'podman system reset'],
        ['docker system df', 'docker image prune -f'],
      ),
      destroys(
        'every container or image',
        /^((container |image )?(rm|rmi)|image prune) (.* )?(ALL|-f?af?|--all) /,
        ['podman rm -af', 'docker rm -f $(docker ps -aq)'],
        ['docker rm -f web', 'docker rm $(docker ps -aq --filter name=web)'],
      ),
      destroys(
        'a deployed service',
        /^((stack|service|secret|node) (rm|remove|down)|swarm leave) /,
        ['docker stack rm shop'],
        ['docker service ls'],
      ),
      publishes('an image', /^(image |compose )?push /, ['docker push shop/api:1'], ['docker build -t push .']),
    ],
  },
  {
    names: 'vagrant multipass colima limactl lxc incus virsh VBoxManage',
    family: 'container',
    offline: true,
    rows: [
      destroys(
        'a virtual machine',
        /^(destroy|delete|purge|undefine|unregistervm|vol-delete) /,
        ['vagrant destroy -f', 'colima delete'],
        ['vagrant halt'],
      ),
    ],
  },
];
