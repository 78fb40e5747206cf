export type { LoopOptions } from "./agent/adapters/answer-call.js";
export { type AnthropicLoop, anthropicLoop } from "./agent/adapters/anthropic-loop.js";
export { type OpenAiLoop, openAiLoop } from "./agent/adapters/openai-loop.js";
export type { AskEvent, AskOptions, AskResult } from "./agent/built-in/ask.js";
export type { PermissionRequest } from "./agent/built-in/permission.js";
export type { Conversation, ConversationOptions, Prepared } from "./agent/conversation/conversation.js";
export type { ConversationEvent } from "./agent/conversation/events.js";
export type { ConversationState } from "./agent/conversation/saved-state.js";
export type { ScriptRequest } from "./agent/conversation/script-tool.js";
export type { MessageFormat } from "./agent/history/message-format.js";
export type { AgentTool } from "./agent/tool.js";
export { type Library, type LibraryOptions, openLibrary } from "./api/open-library.js";
export type { ApproveOptions } from "./api/review.js";
export type { Context } from "./context/compile-context.js";
export type {
  AgentEvaluator,
  Attempt as EvaluatorInput,
  CheckerFunction,
  EvaluatorChoice,
  EvaluatorFunction,
  Grade,
} from "./evolve/evaluators/evaluator.js";
export { compareVersions } from "./evolve/gate/compare-versions.js";
export type { Comparison, TracePoint, Verdict } from "./evolve/gate/comparison.js";
export type { CompareOptions, History as ScoreHistory } from "./evolve/gate/options.js";
export type { ArchivedSkill } from "./evolve/lifecycle/archive.js";
export type { IdleSkill } from "./evolve/lifecycle/cleanup.js";
export type { CompareFoldersOptions } from "./evolve/loop/compare.js";
export type { Evolution, EvolveOptions } from "./evolve/loop/evolve.js";
export type { ProposeOptions } from "./evolve/loop/propose.js";
export type { WatchOptions } from "./evolve/loop/watch.js";
export type { TaskRecord } from "./evolve/observe/plain-record.js";
export type { RecordDefaults } from "./evolve/observe/read-records.js";
export type { RootCause } from "./evolve/reflect/cause.js";
export type { FailureGroup, FailureGroups } from "./evolve/reflect/failure-groups.js";
export type { Proposal, ProposalStatus } from "./evolve/register/proposal.js";
export type { Rollback, RollbackOptions } from "./evolve/register/rollback.js";
export type { Trial, TrialResult, TrialRunner } from "./evolve/trials/trial.js";
export type { HostName } from "./hosts/install/host-names.js";
export type { LogEntry } from "./http/log.js";
export type { RunningServer, ServerOptions } from "./http/start-server.js";
export type { CreatedSkill, SkillDraft } from "./operations/authoring/create-skill.js";
export type { Finding } from "./operations/authoring/doctor/check.js";
export type { Checkup, DoctorOptions } from "./operations/authoring/doctor/doctor.js";
export type { EvalOptions, Evaluation } from "./operations/authoring/eval/evaluate-routing.js";
export type { LabelledRequest } from "./operations/authoring/eval/labelled-requests.js";
export type { SkillDetails } from "./operations/authoring/show-skill.js";
export type { HostCheck } from "./operations/hosts/check-hosts.js";
export type { InstallOptions, InstallReport, UninstallOptions } from "./operations/hosts/install.js";
export type { ListedSkill, Listing } from "./operations/library/list-skills.js";
export type { ModelStatus } from "./operations/models/embedding-model.js";
export type { History } from "./operations/reflection/history.js";
export type { Recorded } from "./operations/reflection/record.js";
export type { ProposalDetails } from "./operations/review/operations.js";
export type { ContextOptions, RequestOptions } from "./operations/routing/route-request.js";
export type { AddedSynonyms } from "./operations/synonyms/add-synonyms.js";
export type { SynonymSuggestion } from "./operations/synonyms/suggest-synonyms.js";
export type { TeamStatus } from "./operations/team/members.js";
export type { ForgetOptions, Forgotten } from "./operations/transcripts/forget/forget.js";
export type { Imported, ImportOptions } from "./operations/transcripts/import/import-transcripts.js";
export type { SkillStats, Stats, StatsOptions } from "./operations/transcripts/stats.js";
export type { AgentState, Candidate, Explanation, Routing, SkillReference } from "./route/routing.js";
export type { RunOptions } from "./run/pinned-skill.js";
export type { Reference, ReferenceRequest } from "./run/references.js";
export type { PlannedStep, RunStatus, Verdict as RunVerdict } from "./run/run.js";
export type { RunView, StepView } from "./run/run-view.js";
export type { ChangedRun, StepOptions } from "./run/runs.js";
export type { ScriptCall, ScriptResult } from "./run/scripts/run-script.js";
export type { Settings } from "./settings/settings.js";
export type { Diagnostic } from "./skill/skill.js";
export { type ErrorKind, RepertoireError } from "./support/errors.js";
export type { Backup, WrittenBackup } from "./team/backup/back-up.js";
export type { Transfer } from "./team/exchange/receive-skills.js";
export type { WorkerOptions } from "./team/worker.js";
