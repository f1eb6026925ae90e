import { expect, it } from 'vitest';
import { type Asked, analysed } from '../../test/support/analysed.ts';
import { actsOf } from './acts.ts';

it.each<[Asked, string[]]>([
  ['git -C shop push origin main', ['git.push']],
  ['sh -c "git push && gh -R acme/shop pr merge 7"', ['git.push', 'github.merge']],
  ['gh pr create --title merge', ['github.open']],
  ['gh release create v1', ['github.release']],
  ['gh api -X POST repos/acme/shop/merges -f base=main', ['github.any']],
  [['mcp__github__merge_pull_request', {}], ['github.merge']],
  ['aws --profile shop ec2 stop-instances --instance-ids i-1', ['aws.ec2.stopinstances']],
  ['aws s3api put-object --bucket shop --key a', ['aws.s3.putobject']],
  ['aws s3 Private_Word', ['aws.any']],
  ['terraform apply -auto-approve', ['aws.any']],
  ['git push --dry-run; git fetch; echo git push', []],
  ['gh pr view 7; aws s3 ls; aws ec2 describe-instances; terraform plan', []],
  [['mcp__github__get_pull_request', {}], []],
])('finds in %j the acts %j', (asked, acts) => {
  const [call, { analysis }] = analysed(asked);
  expect(actsOf(call, analysis)).toEqual(acts);
});
