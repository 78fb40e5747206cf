export { type ErrorFacts, type ErrorKind, RepertoireError } from "./base/errors.js";
export type { Settings } from "./base/settings/settings.js";
export type { Finding } from "./doctor/check.js";
export type { Checkup, DoctorOptions } from "./doctor/doctor.js";
export type { EvalOptions, Evaluation } from "./doctor/eval/evaluate-routing.js";
export type { LabelledRequest } from "./doctor/eval/labelled-requests.js";
export type { LoggedRequest } from "./doctor/log.js";
export type { SkillStats, Stats, StatsOptions } from "./doctor/stats.js";
export type { LogEntry } from "./doors/http/log.js";
export type { RunningServer, ServerOptions } from "./doors/http/start-server.js";
export { type Library, type LibraryOptions, openLibrary } from "./doors/library/open-library.js";
export type { CompareFoldersOptions, FolderComparison } from "./evolve/compare/compare.js";
export type {
  AgentEvaluator,
  Attempt as EvaluatorInput,
  CheckerFunction,
  EvaluatorChoice,
  EvaluatorFunction,
  Grade,
} from "./evolve/evaluators/evaluator.js";
export type { Evolution, EvolveOptions } from "./evolve/evolve.js";
export { compareVersions } from "./evolve/gate/compare-versions.js";
export type { Comparison, TracePoint, Verdict } from "./evolve/gate/comparison.js";
export type { CompareOptions, History as ScoreHistory } from "./evolve/gate/options.js";
export type { ArchivedSkill } from "./evolve/lifecycle/archive.js";
export type { IdleSkill } from "./evolve/lifecycle/cleanup.js";
export type { CreatedSkill, SkillDraft } from "./evolve/lifecycle/manual-changes.js";
export type { TaskRecord } from "./evolve/observe/plain-record.js";
export type { RecordDefaults } from "./evolve/observe/read-records.js";
export type { Imported, Recorded } from "./evolve/observe/record-tasks.js";
export type { ProposeOptions } from "./evolve/propose.js";
export type { RootCause } from "./evolve/reflect/cause.js";
export type { FailureGroup, FailureGroups } from "./evolve/reflect/failure-groups.js";
export type { History } from "./evolve/reflect/history.js";
export type { Proposal, ProposalStatus } from "./evolve/register/proposals.js";
export type { ProposalDetails, Rollback, RollbackOptions } from "./evolve/register/review.js";
export type { AddedSynonyms, SynonymSuggestion } from "./evolve/synonyms/synonyms.js";

export type { WatchOptions } from "./evolve/watch.js";
export type { HostName } from "./hosts/registry.js";
export type { HostCheck } from "./install/check-hosts.js";
export type { InstallOptions, InstallReport, UninstallOptions } from "./install/install.js";
export type { ListedSkill, Listing } from "./library/list-skills.js";
export type { SkillDetails } from "./library/show-skill.js";
export type { Context } from "./load/context/compile-context.js";
export type { AgentState, Candidate, Explanation, Routing, SkillReference } from "./load/routing.js";
export type { ModelStatus } from "./models/embedding-model.js";
export { InvalidInputError } from "./operations/operation.js";
export type { ApproveOptions } from "./operations/review.js";
export type { Examples } from "./records/examples.js";
export type { ImportOptions } from "./records/import/import-transcripts.js";
export type { Mark } from "./records/marks.js";
export type { LoopOptions } from "./run/adapters/answer-call.js";
export { type AnthropicLoop, anthropicLoop } from "./run/adapters/anthropic-loop.js";
export { type OpenAiLoop, openAiLoop } from "./run/adapters/openai-loop.js";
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
export type { Diagnostic } from "./skill/skill.js";
export type { Taught } from "./teach/answers.js";
export type { MarkOptions } from "./teach/mark.js";
export type { Question } from "./teach/questions.js";
export type { TeachResult } from "./teach/teach.js";
export type { Backup, WrittenBackup } from "./team/backup/back-up.js";
export type { Transfer } from "./team/exchange/receive.js";
export type { TeamStatus } from "./team/members.js";
export type { WorkerOptions } from "./team/worker.js";
export type { ForgetOptions, Forgotten } from "./upkeep/forget/forget.js";
export type { ContextOptions, RequestOptions } from "./workspace/route-request.js";
