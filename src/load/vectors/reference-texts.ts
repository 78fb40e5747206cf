// Each model has its own idea of how alike unrelated texts are, and it differs between languages. These texts measure
// it. Every row says one thing in English and in Chinese.

type Rows = readonly (readonly [english: string, chinese: string])[];

/** Skills of no particular library, each with a request that it serves. */
// biome-ignore format: a table
export const REFERENCE_WORK: readonly (readonly [skill: Rows[number], request: Rows[number]])[] = [
  [["Reviews code changes for bugs and style. Use before merging a branch.", "审查代码改动中的缺陷和风格问题。在合并分支之前使用。"], ["Look over my diff before I merge it", "合并之前帮我看看这次改动"]],
  [["Builds spreadsheets with formulas, pivot tables and charts.", "制作带有公式、透视表和图表的电子表格。"], ["Can you total these costs by region in a workbook?", "把这些费用按地区汇总成表格"]],
  [["Drafts and checks commercial contracts, and flags risky clauses.", "起草和审核商业合同，标出有风险的条款。"], ["Is anything in this lease bad for us?", "这份租约里有没有对我们不利的地方？"]],
  [["Deploys services to a cluster and rolls them back when health checks fail.", "把服务部署到集群，健康检查失败时回滚。"], ["Ship the new build to staging", "把新版本发到预发环境"]],
  [["Plans lessons and writes exercises for a given age and subject.", "按年龄和科目设计教案并编写练习。"], ["I need a worksheet on fractions for nine-year-olds", "给三年级学生出一份分数练习"]],
  [["Edits video: cuts clips, adds subtitles and exports for each platform.", "剪辑视频：裁剪片段、添加字幕并按平台导出。"], ["Trim this recording and put captions on it", "把这段录像剪短并加上字幕"]],
  [["Prepares invoices and reconciles accounts at the end of the month.", "开具发票，并在月末核对账目。"], ["Why do the ledger and the bank statement disagree?", "账本和银行流水为什么对不上？"]],
  [["Writes marketing copy for landing pages, newsletters and social posts.", "为落地页、邮件和社交媒体撰写营销文案。"], ["Give me three slogans for our spring sale", "给春季促销想三句宣传语"]],
  [["Tunes slow database queries by reading their plans and adding indexes.", "通过分析执行计划和添加索引来优化慢查询。"], ["The orders lookup takes nine seconds, speed it up", "订单查询要九秒，帮我提速"]],
  [["Summarises scientific papers and formats their citations.", "总结学术论文并整理参考文献格式。"], ["What do these five studies conclude?", "这五篇研究得出了什么结论？"]],
  [["Designs accessible user interfaces with consistent colours and spacing.", "设计配色和间距一致的无障碍用户界面。"], ["Make the settings screen look less cluttered", "让设置页面看起来简洁一些"]],
  [["Screens job applications and prepares interview questions.", "筛选求职简历并准备面试问题。"], ["Which of these applicants should we invite?", "这些应聘者里该约谁来面试？"]],
  [["Tracks stock levels and orders from suppliers.", "跟踪库存并向供应商下单。"], ["Reorder whatever is running low in the warehouse", "仓库里快用完的东西都补一下货"]],
  [["Trains and evaluates machine learning models on tabular data.", "在表格数据上训练和评估机器学习模型。"], ["Fit a classifier to this dataset and report its accuracy", "用这份数据训练分类器并给出准确率"]],
  [["Scans a system for vulnerabilities and explains how to close them.", "扫描系统漏洞并说明修复方法。"], ["Could someone break in through our login form?", "别人能从我们的登录页入侵吗？"]],
  [["Translates documents and keeps their layout and terminology.", "翻译文档，并保持版式和术语一致。"], ["Put this manual into Portuguese", "把这本手册译成葡萄牙语"]],
  [["Finds a free slot and sends calendar invitations.", "查找空闲时段并发送日程邀请。"], ["Get the four of us together on Thursday afternoon", "约我们四个人周四下午碰个头"]],
  [["Answers support tickets and escalates the urgent ones.", "回复客服工单，并上报紧急问题。"], ["Reply to the customer whose parcel went missing", "回复那位包裹丢了的顾客"]],
  [["Controls a greenhouse's pumps and vents.", "控制温室的水泵和通风口。"], ["Water the seedlings", "给幼苗浇水"]],
  [["Renames, sorts and backs up files.", "重命名、整理和备份文件。"], ["Tidy my downloads folder", "整理一下下载文件夹"]],
];

/** Talk that needs no skill. */
// biome-ignore format: a table
export const IDLE_TALK: Rows = [
  ["Hello there, good morning", "你好，早上好"],
  ["Thanks a lot, that was useful", "多谢，很有用"],
  ["Bye for now, see you next week", "再见，下周聊"],
  ["Who built you, and what should I call you?", "是谁开发了你，我该怎么称呼你？"],
  ["Do you ever get bored or feel sad?", "你会觉得无聊或难过吗？"],
  ["Which colour do you like best?", "你最喜欢什么颜色？"],
  ["Say something to make me laugh", "说点好笑的逗我开心"],
  ["I slept badly and feel worn out", "我昨晚没睡好，好累"],
  ["Hmm, I am not sure, perhaps not", "嗯，我不确定，也许不是"],
  ["That's right, exactly what I meant", "没错，我就是这个意思"],
  ["Sorry, I did not follow that", "抱歉，我没听明白"],
  ["How deep is the deepest lake on earth?", "世界上最深的湖有多深？"],
  ["In which year did the Roman empire fall?", "罗马帝国是哪一年灭亡的？"],
  ["Who scored in last night's match?", "昨晚的比赛是谁进的球？"],
  ["Why do owls hunt at night?", "猫头鹰为什么在夜里捕食？"],
  ["What is seventeen times six?", "十七乘以六等于几？"],
  ["Is that actor still married?", "那个演员还没离婚吗？"],
  ["What shall I eat this evening?", "今天晚上吃什么好？"],
  ["How do I get a stain out of my shirt?", "衬衫上的污渍怎么洗掉？"],
  ["Is luck real, do you think?", "你觉得运气真的存在吗？"],
];
