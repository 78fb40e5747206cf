export { type ErrorFacts, type ErrorKind, RepertoireError } from "./base/errors.js";
export type { Message } from "./base/messages/message.js";
export type { Settings } from "./base/settings/settings.js";
export type { DoctorOptions } from "./doctor/doctor.js";
export type { EvalOptions } from "./doctor/eval/evaluate-routing.js";
export type { LabelledRequest } from "./doctor/eval/labelled-requests.js";
export type { SkillStats, StatsOptions } from "./doctor/stats.js";
export type { LogEntry } from "./doors/http/log.js";
export type { RunningServer, ServerOptions } from "./doors/http/start-server.js";
export { type Library, type LibraryOptions, openLibrary } from "./doors/library/open-library.js";
export type * from "./doors/library/results.js";
export type { CompareFoldersOptions } from "./evolve/compare/compare.js";
export type {
  AgentEvaluator,
  Attempt as EvaluatorInput,
  CheckerFunction,
  EvaluatorChoice,
  EvaluatorFunction,
  Grade,
} from "./evolve/evaluators/evaluator.js";
export type { EvolveOptions } from "./evolve/evolve.js";
export { compareVersions } from "./evolve/gate/compare-versions.js";
export type { TracePoint, Verdict } from "./evolve/gate/comparison.js";
export type { CompareOptions, History as ScoreHistory } from "./evolve/gate/options.js";
export type { SkillDraft } from "./evolve/lifecycle/manual-changes.js";
export type { TaskRecord } from "./evolve/observe/plain-record.js";
export type { RecordDefaults } from "./evolve/observe/read-records.js";
export type { ProposeOptions } from "./evolve/propose.js";
export type { ProposalStatus } from "./evolve/register/proposals.js";
export type { RollbackOptions } from "./evolve/register/rollback.js";
export type { SynonymSuggestion } from "./evolve/synonyms/synonyms.js";
export type { WatchOptions } from "./evolve/watch.js";
export type { HostName } from "./hosts/registry.js";
export type { InstallOptions, UninstallOptions } from "./install/install.js";
export type { ListedSkill } from "./library/list-skills.js";
export type { AgentState, SkillReference } from "./load/routing.js";
export type { ModelStatus } from "./models/embedding-model.js";
export { InvalidInputError } from "./operations/operation.js";
export type { ApproveOptions } from "./operations/review.js";
export type { Examples } from "./records/examples.js";
export type { ImportOptions } from "./records/import/import-transcripts.js";
export type { Mark } from "./records/marks.js";
export type { LoopOptions } from "./run/adapters/answer-call.js";
export { type AnthropicLoop, anthropicLoop } from "./run/adapters/anthropic-loop.js";
export { type OpenAiLoop, openAiLoop } from "./run/adapters/openai-loop.js";
export { type OpenAiResponsesLoop, openAiResponsesLoop } from "./run/adapters/openai-responses-loop.js";
export type { AskEvent, AskOptions, AskResult } from "./run/agent/ask.js";
export type { PermissionRequest } from "./run/agent/permission.js";
export type { ConversationEvent } from "./run/conversation/context.js";
export type { ScriptRequest } from "./run/conversation/control-tool.js";
export type { Conversation, ConversationOptions, Prepared } from "./run/conversation/conversation.js";
export type { MessageFormat } from "./run/conversation/message-format.js";
export type { ConversationState } from "./run/conversation/saved-state.js";
export type { RunOptions } from "./run/new-run.js";
export type { Reference, ReferenceRequest } from "./run/references.js";
export type { PlannedStep, RunStatus, Verdict as RunVerdict } from "./run/run.js";
export type { RunView, StepView } from "./run/run-view.js";
export type { ChangedRun, StepOptions } from "./run/runs.js";
export type { ScriptCall, ScriptResult } from "./run/scripts/run-script.js";
export type { AgentTool } from "./run/tool.js";
export type { MarkOptions } from "./teach/mark.js";
export type { Question } from "./teach/questions.js";
export type { Backup } from "./team/backup/back-up.js";
export type { WorkerOptions } from "./team/worker.js";
export type { ForgetOptions } from "./upkeep/forget/forget.js";
export type { ContextOptions, RequestOptions } from "./workspace/route-request.js";
