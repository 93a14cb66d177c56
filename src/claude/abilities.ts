export const NEWEST_TESTED = '2.1.358';

/** What reprise relies on, and the first version of Claude Code known to do it. */
export const ABILITIES = {
  anyFolder: { since: '2.1.223', what: 'resume a session outside the folder that it is filed under' },
  ageLimit: { since: '2.1.211', what: 'be kept from continuing a turn when managed settings tell it to' },
  callControl: { since: '2.1.260', what: 'wait for reprise before it runs a deferred call' },
  cutOffCall: { since: '2.1.281', what: 'show the model a tool call that was cut off' },
};

export type Ability = keyof typeof ABILITIES;
