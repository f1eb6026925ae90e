import type { Boundary } from '../policy/schema.ts';

/** Boundaries that many people want, by the word that `gatelog policy add` takes. */
export const STARTERS: Record<string, Boundary> = {
  deploys: {
    name: 'Production deploys',
    response: 'hold',
    commands: [
      ...['vercel*--prod*', 'netlify deploy*--prod*', 'fly deploy*', 'flyctl deploy*', 'wrangler deploy*'],
      ...['firebase deploy*', 'railway up*', 'cdk deploy*', 'gcloud * deploy *', 'git push heroku*', 'kamal deploy*'],
      ...['terraform apply*', 'tofu apply*', 'pulumi up*', 'kubectl*apply*prod*', 'kubectl*prod*apply*'],
      ...['helm upgrade*prod*', 'helm install*prod*', 'serverless deploy*prod*', 'sls deploy*prod*'],
      ...['npm run deploy*prod*', 'make deploy*prod*', 'deploy*prod*'],
    ],
  },
  main: {
    name: 'Pushes to main',
    response: 'hold',
    commands: ['main', 'master'].flatMap((branch) =>
      [` ${branch}`, `:${branch}`, `+${branch}`, `heads/${branch}`].flatMap((end) => [
        `git push*${end}`,
        `git push*${end} *`,
      ]),
    ),
  },
  payments: {
    name: 'Payments',
    response: 'hold',
    commands: ['stripe *--live*'],
    web: [
      'api.stripe.com',
      'api.paypal.com',
      'api-m.paypal.com',
      'connect.squareup.com',
      'api.paddle.com',
      '*-live.adyenpayments.com',
    ],
    tools: ['mcp__*stripe*', 'mcp__*paypal*', 'mcp__*square*'],
  },
  publishing: {
    name: 'Publishing',
    response: 'hold',
    commands: [
      ...['npm', 'pnpm', 'yarn', 'yarn npm', 'bun', 'cargo', 'poetry', 'uv', 'changeset'].map(
        (tool) => `${tool} publish*`,
      ),
      ...['twine upload*', 'gem push*', 'dotnet nuget push*', 'mvn*deploy*', 'docker push*', 'gh release create*'],
    ],
  },
};
