// The kinds of act that an independent witness can see. A record names the kind, and never its target.

export type GitHubAct = 'git.push' | `github.${'open' | 'merge' | 'release' | 'repository' | 'any'}`;

/** A program such as Terraform, whose calls to AWS cannot be told from its command line. */
export const ANY_AWS = 'aws.any';

/** The same for the command line's `terminate-instances` and CloudTrail's `TerminateInstances`. */
export const awsAct = (service: string, operation: string): string =>
  `aws.${service.replace(/^s3api$/, 's3')}.${operation}`.replaceAll('-', '').toLowerCase();

/** An operation that changes nothing, in either spelling. */
export const AWS_READ = /^(batch-?)?(get|list|describe|head|lookup|search|scan|query|filter|tail|wait|help|ls$)/i;
