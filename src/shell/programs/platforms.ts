import { type Client, destroys, publishes, reveals } from './client.ts';

const DEPLOYS = /^(pages |functions )?(deploy|up|publish) |^(\.? )?--prod /;

/** Hosting platforms and hosted databases. */
export const PLATFORMS: Client[] = [
  {
    names: 'heroku netlify netlify-cli ntl firebase firebase-tools dokku',
    family: 'platform',
    valued: '-a --app -r --remote -P --project --confirm',
    rows: [
      destroys(
        'a hosted app or its data',
        /^([\w:-]+:)?(destroy|delete|reset) |^(database:remove|hosting:disable|pg:backups:restore) /,
        [
          'heroku apps:destroy -a shop',
          'heroku pg:reset DATABASE',
          'netlify sites:delete',
          'firebase firestore:delete --all-collections',
        ],
        ['heroku logs --tail'],
      ),
      reveals(
        "a platform's credentials",
        /^(auth:token|config (?!\w)|config:get \S*(SECRET|KEY|TOKEN|PASSWORD|DATABASE_URL)|pg:credentials|login:ci|functions:secrets:access)/,
        ['heroku auth:token', 'heroku config -a shop'],
        ['heroku config:set A=1'],
      ),
      publishes('a deployment', DEPLOYS, ['netlify deploy --prod'], ['firebase emulators:start']),
    ],
  },
  {
    names: 'vercel vc fly flyctl railway render wrangler cf koyeb modal upsun',
    family: 'platform',
    valued: '-a --app -e --env -c --config --scope -t --token --cwd --command',
    rows: [
      destroys(
        'a hosted app or its data',
        /^(?!.*--local )((?!logs |run |dev )\S+ ){0,3}(destroy|delete(-\w+)?|remove|rm|down) /,
        ['fly apps destroy shop', 'vercel rm shop --yes', 'railway down', 'wrangler r2 bucket delete assets'],
        ['fly status', 'wrangler kv key delete a --local'],
      ),
      reveals("a platform's credentials", /^(auth token|tokens create) /, ['fly auth token'], ['fly auth whoami']),
      publishes('a deployment', DEPLOYS, ['vercel --prod', 'wrangler deploy'], ['wrangler pages dev dist']),
    ],
  },
  {
    names: 'supabase',
    family: 'database',
    valued: '--workdir --project-ref --db-url',
    offline: true,
    rows: [
      destroys(
        'a database',
        /^(?!.*--local )(db reset |migration down |stop .*--no-backup |(projects|branches|functions) delete |storage rm )/,
        ['supabase db reset --linked', 'supabase projects delete abc'],
        ['supabase db diff', 'supabase stop'],
      ),
      reveals('Supabase keys', /^projects api-keys /, ['supabase projects api-keys'], ['supabase projects list']),
      publishes('a deployment', /^(db push|functions deploy) /, ['supabase db push']),
    ],
  },
  {
    names: 'turso pscale neon neonctl atlas xata upstash ccloud',
    family: 'database',
    valued: '--org --project-id',
    rows: [
      destroys(
        'a hosted database',
        /^(\w+ ){1,2}(destroy|delete|reset) |^schema clean /,
        [
          'turso db destroy shop',
          'pscale database delete shop',
          'atlas clusters delete shop',
          'atlas schema clean -u x',
        ],
        ['turso db list'],
      ),
    ],
  },
];
