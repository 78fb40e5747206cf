export const SETTINGS = {
  "The language of messages": "消息所用的语言",
  "`auto` follows the locale": "`auto` 表示跟随系统的区域设置",
  "Skill folders to use in place of the hosts' folders": "技能文件夹，代替编程智能体自己的文件夹",
  "The largest SKILL.md that is read": "可读取的 SKILL.md 的大小上限",
  "How many folders deep a skill may lie below a skills folder": "技能最多可以位于技能文件夹之下几层",
  "The most skills in one library": "一个技能库最多有多少技能",
  "The most folders without a skill that one scan enters": "一次扫描最多进入多少个不含技能的文件夹",
  "The most files in a skill whose version is stored": "保存版本时，一个技能最多有多少文件",
  "The largest skill folder whose version is stored": "保存版本时，技能文件夹的大小上限",
  "The similarity from which two skills count as near-duplicates": "相似度达到多少，两个技能算作几乎重复",
  "A description with fewer words that name a subject or an action is vague":
    "描述中表示对象或动作的词少于此数，就算含糊",
  "How many synonyms `doctor` asks of a skill": "`doctor` 要求每个技能有几个同义说法",
  "The cost of a body from which `doctor` suggests moving text to references":
    "正文达到多少 token，`doctor` 就建议把文字移入参考文件",
  "The most skills chosen for one request": "一个请求最多选择几个技能",
  "The chance that some skill fits, under which none is offered": "有技能合适的概率低于此值时，不做推荐",
  "The chance that a skill is the right one, from which it is sent whole": "技能正确的概率达到此值时，贴入全文",
  "The most skills offered at the start of a conversation": "对话开始时最多推荐几个技能",
  "The longest request that is routed": "可路由的请求的长度上限",
  "The most new skill text that a request waits to have embedded": "一个请求最多等待多少新的技能文字完成嵌入",
  "Embed more than that in a background process": "超出的部分在后台进程中嵌入",
  "Otherwise only `index` does": "否则只有 `index` 会做这件事",
  "Let recorded outcomes move the ranking and promote skills to resident": "让记录下的结果影响排序，并把技能提升为常驻",
  "After this many days an outcome counts half": "多少天后，一个结果的权重减半",
  "The most tasks of one skill that routing remembers": "路由最多记住一个技能的多少个任务",
  "The most tasks that routing remembers in all": "路由总共最多记住多少个任务",
  "The log-odds by which a skill that has never run wins a near tie": "从未运行过的技能在势均力敌时获得的对数几率加分",
  "Multiplies the odds of a settled skill": "已稳定技能的几率乘以此值",
  "Under 1, newer skills get more chances": "小于 1 时，较新的技能机会更多",
  "Promotion to resident looks at this many of the latest tasks": "提升为常驻时，考察最近多少个任务",
  "The fewest of those tasks in which a skill must have been used": "技能至少要在其中多少个任务里用到",
  "The share of them in which it must have been used": "技能至少要在其中多大比例的任务里用到",
  "It is demoted under half of that": "低于它的一半就取消常驻",
  "The success rate that it needs": "所需的成功率",
  "It is demoted at twice the failures": "失败达到两倍时取消常驻",
  "A promoted skill that is unused for this many days is demoted": "被提升的技能闲置多少天后取消常驻",
  "Have the language model restate each request and choose among the best candidates":
    "让语言模型复述每个请求，并在最好的候选技能中做选择",
  "How long routing waits for that before it answers by itself": "路由等待它多久，超时则自行作答",
  "The most tokens of skill text in a context": "上下文中技能文字的 token 上限",
  "The part of the budget that resident skills may take": "常驻技能最多可以占用多少预算",
  "Skills to keep resident, besides those whose authors say so": "除作者指定的以外，还要常驻的技能",
  "The most tools that the model sees at once, beside the control tool": "除控制工具外，模型一次最多看到几个工具",
  "The embedding model: `none`, a hub name, a folder, or a name at `embedderUrl`":
    "嵌入模型：`none`、Hugging Face 上的名称、文件夹，或 `embedderUrl` 上的名称",
  "Default: the one that `model pull` fetches": "默认：`model pull` 下载的那个",
  "The base URL of an OpenAI-compatible embedding service, to use in place of a local model":
    "兼容 OpenAI 的嵌入服务的基础 URL，代替本地模型",
  "The environment variable that holds that service's key": "存放该服务密钥的环境变量",
  "How long routing waits for that service before it answers by keywords": "路由等待该服务多久，超时则按关键词作答",
  "The threads that a local embedding model runs on. 0: half of the cores, from 1 to 4":
    "本地嵌入模型使用的线程数。0 表示核心数的一半，最少 1 个，最多 4 个",
  "Where pulled models are kept": "下载的模型存放在哪里",
  "Default: `models` in the home": "默认：主目录中的 `models`",
  "The hub, or a mirror of it, that `model pull` fetches from": "`model pull` 从哪个站点或镜像下载",
  "The language model's name at its provider": "语言模型在提供方那里的名称",
  "The language model's base URL, such as http://localhost:11434/v1":
    "语言模型的基础 URL，如 http://localhost:11434/v1",
  "Default: the provider's own": "默认：提供方自己的地址",
  "The environment variable that holds the language model's key": "存放语言模型密钥的环境变量",
  "A PostgreSQL URL to use in place of the SQLite file in the home": "PostgreSQL 的 URL，代替主目录中的 SQLite 文件",
  "Keep routed requests, with secrets removed, for `doctor`, `stats` and `cleanup`":
    "保存路由过的请求（去除密钥），供 `doctor`、`stats` 和 `cleanup` 使用",
  "The longest note on a run": "运行中一条笔记的长度上限",
  "The most notes on one run": "一次运行最多有几条笔记",
  "The most of a reference, a file or a script's output that is returned at once":
    "参考文件、文件或脚本输出一次最多返回多少",
  "How many candidates a conversation reads before the model is called": "调用模型之前，对话预先读取几个候选技能",
  "How many requests an unfinished skill stays in a conversation without being chosen":
    "未完成的技能连续多少个请求没被选中后，退出对话",
  "How many recycled skills a conversation remembers, in a line each": "对话记住多少个已回收的技能，每个一行",
  "Past this many tokens of conversation, closed tools stay listed until the list must change, to keep the prompt cache":
    "对话超过这么多 token 后，已关闭的工具仍留在列表中，直到列表必须变动，以保住提示词缓存",
  "The most tool calls of one reply that are run": "一条回复中最多执行几个工具调用",
  "How often one call may give the same result, with nothing new tried in between":
    "其间没有新的尝试时，同一个调用最多可以几次得到相同结果",
  "The most model calls that `ask` makes for one request": "`ask` 为一个请求最多调用模型几次",
  "How long `ask` waits for a model that says nothing": "模型没有输出时，`ask` 等待多久",
  "How many of the latest `ask` conversations can be resumed": "最近多少段 `ask` 对话可以继续",
  "The time limit of a skill's script, and of an MCP call in `ask`": "技能脚本以及 `ask` 中 MCP 调用的时间上限",
  "Let sandboxed scripts use the network": "允许沙箱中的脚本使用网络",
  "Environment variables that scripts may see, besides the locale and the search path":
    "除区域设置和搜索路径外，脚本可以看到的环境变量",
  "Confine scripts where the system can, always, or never": "是否把脚本放进沙箱：系统支持时、总是，或从不",
  "How many failures must share a cause before it is patched": "多少次失败原因相同，才为它打补丁",
  "How many of the latest tasks are reflected on": "反思最近多少个任务",
  "How often a kind of task that no skill covers must recur to get one":
    "没有技能覆盖的一类任务重复多少次，才为它新建技能",
  "The model that reflects: `auto` is the `model` setting's, if any; a host's name runs that program headless":
    "负责反思的模型：`auto` 即 `model` 设置的模型（如果有）；写编程智能体的名称则以无界面方式运行它",
  "The most groups of failures put to a model in one pass": "一轮最多把多少组失败交给模型",
  "How long a model may take over one answer": "模型给出一个回答的时间上限",
  "After this many runs in a row without a failure, a skill is settled": "连续运行多少次没有失败，技能就算稳定",
  "The most machine-made skills": "机器生成的技能的数量上限",
  "One more sends the weakest to the archive": "再多一个，最弱的就会被归档",
  "Count every skill against the cap": "所有技能都计入上限",
  "Only machine-made skills are ever evicted": "被淘汰的始终只有机器生成的技能",
  "How many requests in a row must pass a skill over before `cleanup` lists it":
    "技能连续多少个请求没被加载，`cleanup` 才列出它",
  "How many days a skill must also have been idle": "技能同时还须闲置多少天",
  "The most tokens that one command spends on learning or verifying": "一条命令在学习或验证上最多花费多少 token",
  "The dollars that a million tokens cost you": "每百万 token 的美元价格",
  "With it, budgets and costs can be in money": "设置后，预算和花费可以用金额表示",
  "The evaluator command that `evolve`, `propose` and `compare` use when given none":
    "未指定时，`evolve`、`propose` 和 `compare` 使用的评估器命令",
  "Which skills take a verified text change without review: `machine-made`, `all` or `none`":
    "哪些技能的文字改动通过验证后无需审核：`machine-made`、`all` 或 `none`",
  "The chance that a change which does not help is ever accepted": "并无改进的改动被误判通过的概率",
  "The relative gain in success that a new skill must show": "新技能必须带来的成功率相对增幅",
  "A gain too small to go on looking for while two versions are level": "两个版本不相上下时，小于此值的增益不再追查",
  "The most evaluator runs in one `evolve`": "一次 `evolve` 最多运行评估器几次",
  "The most evaluator runs in 24 hours while evolution runs by itself": "自动进化时，24 小时内最多运行评估器几次",
  "The pause between rounds while evolution runs by itself": "自动进化时，两轮之间的间隔",
  "While evolution runs by itself, the least time between rounds that ask a model":
    "自动进化时，询问模型的两轮之间的最短间隔",
  "How long one evaluator run may take": "评估器运行一次的时间上限",
  "Names the model, agent and checker behind the evaluator": "标明评估器背后的模型、智能体和打分命令",
  "Scores made under it guide the drawing of tasks": "在相同条件下得到的分数会用来指导任务的抽取",
  "How long scores made under the same `conditions` are used": "相同 `conditions` 下的分数可以使用多久",
  "The most tasks that a candidate is tried on": "一个候选版本最多在多少个任务上试验",
  "With this many other tasks, the gate leaves out those a patch was written from":
    "其他任务达到这么多时，关卡不使用补丁所依据的任务",
  "How many past tasks the regression screen replays": "退步筛查重放多少个以往的任务",
  "How often in a row a candidate must fail where its parent passes":
    "在原版本通过的任务上，候选版本连续失败几次才算退步",
  "How often a candidate that fails a screen is rewritten": "未通过筛查的候选版本最多重写几次",
  "How many past requests the routing screen replays": "路由筛查重放多少个以往的请求",
  "A drafted skill this like the one that its tasks load is refused":
    "起草的技能与它的任务所加载的技能相似到此程度，就会被拒绝",
  "The share of the requests that a new skill was made for which must load it":
    "新技能所针对的请求中，至少多大比例必须能加载它",
  "How much machine-made patches may add to one SKILL.md, all together":
    "机器生成的补丁总共最多给一个 SKILL.md 增加多少内容",
  "The share of live runs that a candidate on probation serves": "试用中的候选版本承担多大比例的线上运行",
  "After this many live runs, probation ends undecided": "线上运行达到这么多次仍无定论，试用就结束",
  "Let hooks start a private process that keeps the index and the embedding model loaded":
    "允许钩子启动一个私有进程，让索引和嵌入模型保持加载",
  "How long the warm process stays without a request": "常驻进程没有请求时保留多久",
  "How long a hook waits for a running warm process before it answers by keywords":
    "钩子等待运行中的常驻进程多久，超时则按关键词作答",
  "The most project folders that the warm process keeps open": "常驻进程最多同时打开几个项目文件夹",
  "Let hooks embed a prompt once, and not also sentence by sentence, which finds a little more":
    "钩子只对提示词整体嵌入一次，不再逐句嵌入（逐句能多找到一点）",
  "The time limit that `install` gives each hook": "`install` 给每个钩子设定的时间上限",
  "How long hooks remember what a session has been sent": "钩子把发给一个会话的内容记多久",
  "The longest transcript record that `import` reads": "`import` 可读取的单条对话记录的长度上限",
  "Days after which stored text is removed, leaving its counts. 0 keeps it until `forget`":
    "保存的文字多少天后删除，计数保留。0 表示一直保留到 `forget`",
  "How often the user must make one correction before it becomes a proposal": "同一条纠正出现几次，才会成为提案",
  "The share of their words that two corrections must have in common to be one":
    "两条纠正的用词重合到多大比例，才算同一条",
  "For how many further turns a skill counts as in use, if no other takes its place":
    "没有别的技能取代时，一个技能在之后几轮里仍算在使用",
  "The address that `serve` listens on": "`serve` 监听的地址",
  "The port that `serve` listens on; 0 takes any free one": "`serve` 监听的端口；0 表示任选一个空闲端口",
  "The host names under which the server is reached, besides localhost": "除 localhost 外，访问这台服务器所用的主机名",
  "Which requests the server logs: changes and failures, all, or none":
    "服务器记录哪些请求：改动和失败、全部，或不记录",
  "The largest request body that the server reads": "服务器可读取的请求体的大小上限",
  "How deep the JSON of a request body may nest": "请求体的 JSON 最多嵌套几层",
  "How many requests one token may send at once": "一个令牌一次最多可以发送多少个请求",
  "How many requests a second one token may keep up": "一个令牌每秒可以持续发送多少个请求",
  "How long a server may go on accepting a token that was revoked elsewhere":
    "令牌在别处吊销后，服务器最多还会接受它多久",
  "How long a stopping server waits for the requests that it has begun": "服务器停止时，等待已开始的请求多久",
  "How many outcomes a skill needs before the dashboard judges its health":
    "技能至少有多少个结果，控制台才判断它的状态",
  "The success rate under which the dashboard calls a skill failing": "成功率低于此值时，控制台把技能标为常失败",
  "The URL of a team server, whose skills join this machine's": "团队服务器的 URL，它的技能会并入本机的技能库",
  "The token for the team server": "团队服务器的令牌",
  "What goes to the team server: turns that used `team-skills`, without tool input or output; `all`, whole; or `none`":
    "向团队服务器发送什么：`team-skills` 只发用到团队技能的轮次，不含工具的输入输出；`all` 全部发送；`none` 不发送",
  "The pause between exchanges with the team server": "与团队服务器两次同步之间的间隔",
  "How long one call to the team server may take": "调用团队服务器一次的时间上限",
  "The pause between looks at a shared database for changes": "两次检查共享数据库有无变化之间的间隔",
  "The most connections that one process opens to PostgreSQL": "一个进程最多向 PostgreSQL 建立几个连接",
  "How long a worker may be silent before others take its trials": "工作进程沉默多久后，它的试验由别的进程接手",
  "How long a verification on workers waits for a database that has gone away":
    "数据库不可用时，在工作进程上进行的验证等待多久",
  "The language model's protocol": "语言模型使用的协议",
  "`openai` is the Responses API, which OpenAI's own address always gets":
    "`openai` 即 Responses API，OpenAI 自己的地址总是使用它",
};
