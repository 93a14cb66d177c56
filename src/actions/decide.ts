export { type DecisionOptions, type DecisionPlan, planDecision } from './decide/plan.ts';
export { runDecision } from './decide/run.ts';
