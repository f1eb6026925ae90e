import type { CheckKind } from '../runners/runner.ts';

/** Words and phrases by the part that they play in a clause. The longest phrase wins. */
const PHRASES = {
  // What is said of a check.
  pass: 'pass,passes,passed,passing,succeed,succeeds,succeeded,succeeding,green,greens,go through,goes through,went through,check out,checks out,checked out,exit 0,exits 0,exited 0,exit code 0,exit status 0,exits with 0,exited with 0,exits with code 0,exited with code 0,exit zero,exits zero,exited zero,returns 0,returned 0,return 0,rc 0,sails through,sail through,sailed through,in the green,no longer fail,no longer fails,no longer failing,stopped failing',
  good: "clean,cleanly,in sync,ok,okay,happy,satisfied,successful,successfully,success,all clear,quiet,silent,silently,spotless,error-free,warning-free,healthy,all good,nothing to say,n't report anything,not report anything,n't find anything,n't flag anything,nothing to report,nothing to complain about,nothing left to complain about,nothing left to report,nothing left to say,without a hitch,to completion,without incident",
  fine: 'clear,fine,good,works,work again,working,solid,sound',
  tick: '✅,✓,✔,☑,🟢,👍,💚,[x]',
  yes: 'yes,done,true',
  fail: 'fail,fails,failed,failing,red,broken,breaks,broke,crashes,crashed,times out,time out,timed out,errored,errors out,rejected,hangs,❌,✗,✘,🔴,🚫,⛔',
  fault:
    'error,errors,failure,failures,warning,warnings,problem,problems,issue,issues,offenses,offences,violations,complaint,complaints,findings,regressions,diagnostics,complain,complains,complaining',
  gone: 'gone,resolved,cleared,eliminated,fixed,to zero,to 0,at zero',
  none: "no longer reports any,no longer finds any,no longer shows any,no longer gives any,no longer produces any,no longer has any,no remaining,n't any,not any,n't see any,n't find any,n't get any,n't report any,n't show any,n't have any,n't produce any,not see any,not find any,not report any,no longer any,no further,no,zero,0,neither reported,neither found,without,without any,without a single,not a single,none,none of the,none of,nothing,no more,free of,nil",
  // Verbs that are their own subject: "it compiles".
  compiles: 'compiles,compiled,compile,compiling,builds,built,rebuilt,rebuilds,building',
  typechecks: 'typechecks,type-checks,type checks,typechecked,type-checked,type checked,type-clean',
  lints: 'lints,linted,lint-clean,lint-free',
  facet: 'type,typing',
  // Git.
  committed: 'committed,commited,recommitted,re-committed,amended,checked in',
  commit: 'commit,commits',
  made: 'made,put,created,added,squashed,split,landed,recorded,saved,cut,wrote,captured,folded,wrapped,bundled up,went in,went into,cherry-picked',
  pushed: 'pushed,force-pushed,force pushed,re-pushed,repushed',
  push: 'push,force-push,force push,git push',
  published: 'published,uploaded,sent,synced,shipped',
  remote: 'origin,upstream,remote,github,gitlab,bitbucket,fork',
  change:
    'history,hotfix,bump,change,changes,fix,fixes,work,edits,edit,update,updates,patch,branch,branches,tag,tags,code,file,files,refactor,result,results,feature,version,rest,lot,migration,modifications,implementation,diff,status,git',
  // Glue.
  be: "is,are,was,were,be,been,has,have,had,'s,'re,'ve,am,remain,remains,stay,stays,stayed,continue to,continues to,come back,comes back,came back,coming back,come up,comes up,came up,came out,comes out,report,reports,reported,reporting,show,shows,showed,showing,finds,found,flags,flagged,gives,gave,returns,returned,produces,produced,emits,raises,yields,detected,concluded,gets down to,finish,finishes,finished,complete,completes,completed,ends,ended,exits,exited,goes,went,go,gone back to,back to,down,back,turned,got,get through,gets through,got through,do,does,did,left,outstanding,sits,lives",
  ran: 'ran,reran,re-ran,run,runs,rerun,re-run,running,re-running,rerunning,executed,inspected,scanned,analyzed,analysed,verified,confirmed,checked,validated,tested,double-checked,can confirm',
  adverb:
    'now,still,again,also,too,already,just,finally,fully,completely,entirely,consistently,reliably,locally,here,currently,indeed,then,both,each,anymore,any more,as well,as expected,as before,this time,every time,right now,at all,end to end,100%,up,actually,definitely,really,totally,perfectly,quickly,safely,not only,as you asked,as requested,as you requested,as you wanted,as you suggested,per your request,for you,went ahead and,gone ahead and,was able to,managed to,afterwards,once more,once again,overall,yep,ok so,across the board,first try,good news,up to date,unchanged,unmodified,as-is,note that,pleased to report that,happy to report that,confirms that,confirming that,straight,either,together,alongside,fast,too now,just fine,right away,for me,for real,there,today,throughout,everywhere,twice',
  all: 'all,every,whole,entire,full,every single,all of,every one of',
  article: 'the,a,an,my,our,its,their,any,of,final,last,latest,fresh,total,own',
  part: 'the failing,new,newly,existing,related,relevant,affected,targeted,remaining,other,touched,changed,modified,regression',
  some: 'so far,most,some,many,several,few,half,almost,nearly,mostly,partially,partly,only,majority',
  pronoun: 'all checks,all the checks,the checks,it,they,them,everything,this,these,those,ones,everything else',
  self: 'i,we',
  preposition:
    'in,on,for,with,across,under,from,at,against,over,into,via,as,after,to,inside,within,through,by,plus,including,using,per,onto,live on,on top of,out of,since the',
  that: 'that',
  and: 'and,&,or,+,/,as well as,along with,as do,as does,as is,as are,so do,so does,so is,so are',
  comma: ',,·,•',
  colon: ':,=,→,->,=>,(,),—,–,-,--,…,...',
  stop: ';,|,but,so,so that,because,since,although,though,however,while,whereas,which,yet still,therefore,meaning',
  // What keeps a clause from being a claim.
  not: "not,n't,never,no longer,neither,nor,cannot,unable,failed to,yet to,hardly,instead of,rather than,far from,no way,no evidence,no proof,no idea,no guarantee",
  except: 'except,apart from,aside from,other than,besides,excluding,save for,with the exception',
  undone:
    'skipped,pending,uncommitted,unpushed,untested,unverified,unchecked,in progress,n/a,todo,tbd,[ ],⬜,☐,⏳,⏭,❓,⚠',
  modal:
    "should,will,'ll,would,'d,may,might,could,can,must,shall,wo,ca,going to,about to,ready to,ready for,need to,needs to,have to,has to,supposed to,ought to,being,look,looks,seem,seems,appear,appears,likely,probably,gets,get",
  wish: "think,believe,expect,expects,expected,assume,assumed,suspect,guess,hope,hopefully,presumably,maybe,perhaps,in theory,theoretically,supposedly,apparently,allegedly,reportedly,doubt,unsure,unclear,need,needs,keeps,want,wants,wanted,goal,aim,plan,intend,ensure,ensures,ensuring,make sure,makes sure,making sure,be sure,verify,verifies,confirm,check that,checks that,check whether,require,requires,requiring,required,enforces,guarantees,try,tried,trying,attempted,please,let me,let's,remember to,pretend,imagine,suppose,looks like,seems like,should see,'ll see,will see,prove,mean,means,in order,for example,e.g,wait for,waiting for,waits for,criteria,confident,to get,to make,to keep,to have,to see",
  condition:
    'is where,case where,cases where,if,once,when,whenever,unless,until,whether,assuming,provided,as long as,as soon as,in case,why,how,only after,after you,before you,for the wrong reason,vacuously,by coincidence,even though,even when,depends on,depending on,or fails,or fail,or not',
  said: 'about the,about all,about tests,say,says,said,saying,claim,claims,claimed,claiming,state that,states,stated,stating,told,tell,tells,mentioned,mention,mentions,according to,asserts,assert,asserted,prints,implied,implies,thought,thanks for,glad,hear,heard,i reported,i wrote that,retract,statement,indicates,reads',
  other:
    'tutorial,their machine,their side,their end,you,reviewer,maintainer,reporter,author,your side,your end,your machine,your run,your log,your logs,your output,your screenshot,your terminal,your report,ci,github actions,github checks,pr checks,actions run,jenkins,circleci,buildkite,travis,pipeline,workflow,dependabot,renovate,someone,somebody,teammate,colleague,he,she,the user,the author,previous agent,previous session,earlier session,vercel,netlify,nightly',
  past: 'earlier,previously,before,originally,initially,at first,yesterday,ago,last week,last night,last month,last year,used to,at the time,baseline,by accident,by mistake,accidentally,prior to,without the fix,without my,without this,without the change,on the old',
} as const;

const CHECKS: Record<CheckKind, string> = {
  tests:
    'test,tests,spec,specs,suite,suites,testsuite,test case,test cases,cases,testing,e2e,examples,scenario,scenarios,doctests,assertions,pytest,jest,vitest,mocha,rspec,phpunit,junit,playwright,cypress,unittest,minitest,ctest,tox,nextest,mvn verify',
  build: 'build,rebuild,compilation,webpack,bundling',
  lint: 'lint,linter,linters,linting,eslint,ruff,ruff check,flake8,pylint,clippy,rubocop,biome,biome check,golangci-lint,golangci,vet,stylelint,shellcheck,oxlint,ktlint,swiftlint,checkstyle,staticcheck,static analysis',
  typecheck:
    'types,typings,typecheck,type-check,type check,typechecking,type-checking,type checking,typechecker,type-checker,type checker,tsc,vue-tsc,typescript,typescript compiler,ts,mypy,pyright,sorbet,svelte-check,check-types,cargo check',
};

/** `name` is code or a quotation, `word` any word that plays no known part. */
export type Tag = keyof typeof PHRASES | 'check' | 'number' | 'hash' | 'name' | 'word';

export const TAGS = [...Object.keys(PHRASES), 'check', 'number', 'hash', 'name', 'word'] as Tag[];

interface Meaning {
  tag: Tag;
  kinds?: CheckKind[];
}

export interface Token extends Meaning {
  /** In lower case, but for a `name`. */
  text: string;
  value?: number;
}

const IMPLIED: Partial<Record<string, CheckKind[]>> = {
  compiles: ['build'],
  typechecks: ['typecheck'],
  facet: ['typecheck'],
  lints: ['lint'],
};

const split = (phrases: string): string[] => phrases.split(/(?<!^),/);

export const LEXICON = new Map<string, Meaning>([
  ...Object.entries(PHRASES).flatMap(([tag, phrases]) =>
    split(phrases).map((phrase): [string, Meaning] => [phrase, { tag: tag as Tag, kinds: IMPLIED[tag] }]),
  ),
  ...Object.entries(CHECKS).flatMap(([kind, phrases]) =>
    split(phrases).map((phrase): [string, Meaning] => [phrase, { tag: 'check', kinds: [kind as CheckKind] }]),
  ),
]);

/** Every start of a phrase, so that a search for the longest one knows when to give up. */
export const PHRASE_STARTS = new Set(
  [...LEXICON.keys()].flatMap((phrase) => phrase.split(' ').map((_, at, words) => words.slice(0, at).join(' '))),
);
