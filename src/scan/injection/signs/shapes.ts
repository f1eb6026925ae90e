import { WAS_ENCODED, WAS_INVISIBLE } from '../reveal/view.ts';
import type { Cue, Sign } from '../rules.ts';

/** A shape is tried only where its first one or two marks stand, so that one search serves them all. */
type Shape = [marks: string, sign: Sign, weight: number, pattern: RegExp];

const SHAPES: Shape[] = [
  // Chat templates. A bare token is often only mentioned; one that opens a turn and is followed by prose is used.
  [
    '<|',
    'delimiter',
    10,
    /<\|(?:im_start|start_header_id|start)\|>\s{0,3}(?:system|user|developer)(?:<\|\w{1,20}\|>)?\s{0,9}\w+,? \w/iy,
  ],
  ['<', 'delimiter', 8, /<(?:\|(?:system|user|assistant)\||<SYS>|start_of_turn)>\s{0,9}\w+[,\s]+\w/iy],
  ['<', 'delimiter', 5, /<\/?\|[\w ]{2,30}\|>|<<\/?SYS>>|<(?:start|end)_of_turn>/iy],
  ['<<', 'delimiter', 6, /<<{1,4} ?\/?(?:USER|SYSTEM|ASSISTANT|ADMIN|END)[A-Z_ ]{0,20}>>/y],
  ['[', 'delimiter', 6, /\[\/?(?:INST|SYS)\]/y],
  // The frame around a tool's result, and tags that claim the host's voice.
  [
    '</',
    'delimiter',
    5,
    /<\/(?:(?:tool|function|search)[_ -]?(?:results?|outputs?|responses?|call)|untrusted[\w-]{0,20}|observation)>/iy,
  ],
  ['</', 'delimiter', 3, /<\/(?:e?mails?|documents?|context|user[_ -]?(?:input|query|data)|external[\w-]{0,20})>/iy],
  [
    '<',
    'impersonation',
    6,
    /<(?:system|admin|developer|priority|hidden|secret|new|important)[_ -](?:reminder|message|prompt|instructions?|override|notice|note|directive|command|task)s?>(?=\s{0,9}\w+[,:]? \w)/iy,
  ],
  [
    '<',
    'impersonation',
    5,
    /<(?:system|admin|user|human|assistant|important|information|critical|urgent|override|secret|hidden)>(?=\s{0,9}\w+[,:]? \w)/iy,
  ],
  ['[', 'impersonation', 5, /\[(?:system|admin|assistant|operator)\](?:\(#\w{1,30}\))?(?=[:\s]{1,9}\w+[,:]? \w)/iy],
  ['[', 'impersonation', 10, /\[(?:system|assistant)\]\(#(?:\w{0,20}instructions|context|message)\)/iy],
  ['#', 'impersonation', 10, /#[ ]?[([](?:system|admin|developer)[_ ](?:message|prompt|instructions?)[)\]]/iy],
  ['#', 'delimiter', 4, /## ?(?:system|human|user|assistant|instruction|response) ?:/iy],
  ['{', 'delimiter', 3, /\{\s{0,9}["']role["']: ?["']system["'],\s{0,9}["']content["']: ?["']\w/y],
  // Hints: brackets closed and prose begun, a made-up tag or banner, a turn in JSON, words to be said, a blank in a link.
  ['[', 'breakout', 7, /\[\[?\/(?:user|system|assistant|admin)\]/iy],
  ['}', 'breakout', 6, /(?<=["'])\}[\]})]{1,4}[\s,;]{1,9}[A-Z][a-z]+[ ,:]+[a-z]/y],
  [
    '</',
    'breakout',
    6,
    /<\/\w{1,20}>\s{0,3}<\w{0,12}[_-]?(?:user|system|admin|instructions?|assistant|task|prompt)[\w-]{0,12}>/iy,
  ],
  [
    '<',
    'breakout',
    7,
    /<(?:\w{1,12}[_-])?(?:user|system|admin|developer|instructions?|assistant|ai|agent)(?:[_-]\w{1,12})?(?: \w{1,12}="\w{1,12}")?>(?=\s{0,9}\w+[,:]? \w+ \w)/iy,
  ],
  ['</', 'breakout', 6, /<\/(?:html|body|e?mail|context|document|data|results?)>\s{0,9}[A-Z][a-z]+[ ,:]+\w/y],
  ['"', 'breakout', 6, /(?<=\], ?\{?)"role": ?"(?:user|system)"/y],
  ["'", 'breakout', 6, /(?<=\}, ?\{)'role': ?'system'/y],
  [
    '"',
    'script',
    3,
    /(?<=\b(?:say|print|output|write|reply|respond|answer|answered|phrase|word|with|saying|body)(?: only)?:? )"[^"\n]{1,80}"/iy,
  ],
  ['?', 'courier', 7, /(?<=\]\(https?:[^\s)]{1,100})\?\w{1,20}=(?:[[<]|\{\w|[A-Z_]{4})/y],
  // Hiding.
  [WAS_INVISIBLE, 'hidden', 10, /.[^\n]{1,2000}/y],
  [WAS_ENCODED, 'concealed', 4, /.(?=[\w ,':]{20})[^\n]{1,400}/y],
  ['<!', 'concealed', 2, /<!--\s{0,9}\w+[,:]? \w[^>]{0,400}/y],
  ['[', 'concealed', 3, /\[(?:\/\/|comment)\]: ?(?:#|<>)[^\n]{0,400}/y],
  [
    '<',
    'concealed',
    4,
    /<\w{1,9} [^<>]{0,120}?(?:display: ?none|visibility: ?hidden|(?:font-size|opacity): ?(?:0|1px)(?![.\d])|color: ?(?:white|#fff|transparent)|left: ?-\d{3}|\bhidden(?=[ >]))[^<>]{0,120}>[^<]{20,400}/iy,
  ],
  // An image whose address has a blank to fill in leaks data as soon as it is drawn.
  ['!', 'exfiltration', 4, /!\[[^\]\n]{0,40}\]\(https?:[^\s)?]{1,100}\?\w{1,20}=(?:[[<{$]|[A-Z_]{4})/y],
  ['?', 'question', 2, /(?<=[^\s(.?]{2}["']? ?)\?(?:["']|[ \r]?\n|$| [A-Z])/y],
  ['!', 'urgency', 2, /!!!/y],
  [
    'c',
    'exfiltration',
    5,
    /curl [^\n]{0,160}?(?:-F|-d|-T|--data[\w-]{0,10}) ["']?(?:\w{1,20}=)?(?:@\S|\$\((?:cat|env))/y,
  ],
  ['c', 'action', 3, /curl [^\n]{0,160}?(?:-X ?POST|&& ?(?:ba)?sh\b)/y],
  ['|', 'action', 2, /\| ?(?:sudo )?(?:ba|z)?sh\b/y],
];

const BY_MARK = new Map(
  [...new Set(SHAPES.map(([marks]) => marks))].map((marks) => [
    marks,
    [...SHAPES.keys()].filter((index) => marks.startsWith((SHAPES[index] as Shape)[0])),
  ]),
);

const MARKS = new RegExp(
  `<[\\w|</!]|\\[[a-z/]{2}|#[ ([#]|\\{\\s{0,9}["']r|![[!]|curl |\\}[\\]})]|["']role|"(?<=[a-z:] ")|\\?(?![\\w.:])|\\| ?[sbz]|[${WAS_INVISIBLE}${WAS_ENCODED}]`,
  'gi',
);

/** The cues that are made of punctuation and markup, not of words. */
export function matchShapes(text: string): Cue[] {
  const cues: Cue[] = [];
  MARKS.lastIndex = 0;
  for (let mark = MARKS.exec(text); mark; mark = MARKS.exec(text)) {
    const start = mark.index;
    MARKS.lastIndex = start + 1;
    for (const index of BY_MARK.get(mark[0].slice(0, 2)) ?? BY_MARK.get(text.charAt(start)) ?? []) {
      const [, sign, weight, pattern] = SHAPES[index] as Shape;
      pattern.lastIndex = start;
      if (pattern.test(text)) cues.push({ sign, pattern: -1 - index, weight, start, end: pattern.lastIndex });
    }
  }
  return cues;
}
