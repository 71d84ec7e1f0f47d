BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0010');
CREATE TABLE attendance_days (
	chat TEXT NOT NULL, 
	day TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	zone TEXT NOT NULL, 
	in_at INTEGER, 
	out_at INTEGER, 
	in_mark TEXT NOT NULL, 
	out_mark TEXT NOT NULL, 
	morning TEXT NOT NULL, 
	afternoon TEXT NOT NULL, 
	note TEXT NOT NULL, 
	earlier JSON NOT NULL, 
	changed_at DATETIME NOT NULL, morning_kind TEXT DEFAULT '' NOT NULL, afternoon_kind TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_attendance_days PRIMARY KEY (chat, day, member_id)
);
INSERT INTO "attendance_days" VALUES('terminal:group:team','2026-03-02','zhang','Asia/Shanghai',1772413200,NULL,'','','','','','[{"kind":"in","at":null,"mark":""}]','2026-03-02 01:00:00.000000','','');
INSERT INTO "attendance_days" VALUES('terminal:group:team','2026-03-01','zhang','Asia/Shanghai',1772327100,NULL,'made_up','','','','','[{"kind":"in","at":null,"mark":""}]','2026-03-02 01:00:00.000000','','');
CREATE TABLE attendance_log (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat TEXT NOT NULL, 
	day TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	action TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	by_id TEXT NOT NULL, 
	by_name TEXT NOT NULL, 
	at DATETIME NOT NULL
);
INSERT INTO "attendance_log" VALUES(1,'terminal:group:team','2026-03-01','zhang','made_up','上班 09:05','zhang','张三','2026-03-02 01:00:00.000000');
CREATE TABLE attendance_members (
	chat TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	since TEXT NOT NULL, 
	listed BOOLEAN, 
	CONSTRAINT pk_attendance_members PRIMARY KEY (chat, member_id)
);
INSERT INTO "attendance_members" VALUES('terminal:group:team','zhang','张三','2026-03-01',NULL);
INSERT INTO "attendance_members" VALUES('terminal:group:team','li','李四','2026-03-02',NULL);
CREATE TABLE attendance_presence (
	chat TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	seen TEXT NOT NULL, 
	gaps JSON, 
	CONSTRAINT pk_attendance_presence PRIMARY KEY (chat, member_id)
);
INSERT INTO "attendance_presence" VALUES('terminal:group:team','li','2026-03-02',NULL);
INSERT INTO "attendance_presence" VALUES('terminal:group:team','zhang','2026-03-02',NULL);
CREATE TABLE attendance_stretches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat TEXT NOT NULL, 
	day TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	purpose TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	note TEXT NOT NULL, 
	start INTEGER, 
	minutes INTEGER NOT NULL
);
INSERT INTO "attendance_stretches" VALUES(1,'terminal:group:team','2026-03-02','zhang','overtime','','',NULL,90);
CREATE TABLE attendance_terms (
	chat TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	since TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_attendance_terms PRIMARY KEY (chat, topic, since, member_id)
);
INSERT INTO "attendance_terms" VALUES('terminal:group:team','listed','2026-03-02','zhang','on');
INSERT INTO "attendance_terms" VALUES('terminal:group:team','listed','2026-03-02','li','on');
INSERT INTO "attendance_terms" VALUES('terminal:group:team','shift:早班','0001-01-01','','{"name":"早班","start":"08:00:00","end":"16:00:00","break_start":null,"break_minutes":30}');
INSERT INTO "attendance_terms" VALUES('terminal:group:team','weekday:0','2026-03-02','li','shift:早班');
INSERT INTO "attendance_terms" VALUES('terminal:group:team','weekday:2','2026-03-02','li','shift:早班');
INSERT INTO "attendance_terms" VALUES('terminal:group:team','weekday:4','2026-03-02','li','shift:早班');
INSERT INTO "attendance_terms" VALUES('terminal:group:team','date','2026-03-04','li','rest');
CREATE TABLE chat_lines (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat TEXT NOT NULL, 
	message_id TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	member_id TEXT NOT NULL, 
	member_name TEXT NOT NULL, 
	text TEXT NOT NULL
);
INSERT INTO "chat_lines" VALUES(1,'terminal:group:team','49','2026-03-02 01:00:00.000000','boss','王总','报销单周五前交给我');
CREATE TABLE fragments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	member_name TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	text TEXT NOT NULL, 
	day DATE NOT NULL, 
	due_first DATE, 
	due_last DATE, 
	changed_at DATETIME NOT NULL
);
INSERT INTO "fragments" VALUES(1,'terminal:group:team','zhang','张三',1,'done','修好了导出乱码','2026-03-02',NULL,NULL,'2026-03-02 01:00:00.000000');
CREATE TABLE inbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat TEXT NOT NULL, 
	message_id TEXT NOT NULL, 
	sender TEXT NOT NULL, 
	message JSON NOT NULL, 
	received_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL, 
	calls JSON NOT NULL, 
	finished_at DATETIME, 
	route TEXT, 
	reply TEXT, 
	steps JSON NOT NULL
);
INSERT INTO "inbox" VALUES(1,'terminal:group:team','5','terminal:boss','{"id":"5","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"设为工作群","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"group_kind","arguments":{"kind":"work"}},"ok":true,"said":"已设为工作群，打卡、日报已开启。关闭了记账，要用时说「开启记账」。\n几点上班，几点下班？比如：9点到18点。倒班的可以先跳过，以后再排班\n（还有 3 项，不设就说「跳过」）","inverse":{"changes":[{"table":"preferences","key":["features","terminal:group:team"],"after":"6eccf9bffb5a16a9"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','已设为工作群，打卡、日报已开启。关闭了记账，要用时说「开启记账」。
几点上班，几点下班？比如：9点到18点。倒班的可以先跳过，以后再排班
（还有 3 项，不设就说「跳过」）','[{"name":"normalize","description":"","input":"设为工作群","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.08,"duration_ms":20.93},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"group_kind\"]}","status":"ok","start_ms":21.11,"duration_ms":251.41},{"name":"function","description":"group_kind","input":"{\"kind\": \"work\"}","output":"已设为工作群，打卡、日报已开启。关闭了记账，要用时说「开启记账」。\n几点上班，几点下班？比如：9点到18点。倒班的可以先跳过，以后再排班\n（还有 3 项，不设就说「跳过」）","status":"ok","start_ms":272.76,"duration_ms":91.14},{"name":"send","description":"queued","input":"已设为工作群，打卡、日报已开启。关闭了记账，要用时说「开启记账」。\n几点上班，几点下班？比如：9点到18点。倒班的可以先跳过，以后再排班\n（还有 3 项，不设就说「跳过」）","output":"","status":"ok","start_ms":366.59,"duration_ms":10.64}]');
INSERT INTO "inbox" VALUES(2,'terminal:group:team','6','terminal:boss','{"id":"6","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"开启记账","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"feature_switch","arguments":{"features":["记账"],"on":true}},"ok":true,"said":"已开启记账。发「帮助 记账」可看用法。","inverse":{"changes":[{"table":"preferences","key":["features","terminal:group:team"],"before":{"value":{"on":{"clock":true,"reports":true,"ledger":false}}},"after":"d0442ce960ca8d8f"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','已开启记账。发「帮助 记账」可看用法。','[{"name":"normalize","description":"","input":"开启记账","output":"{\"intent\": \"ledger\", \"times\": []}","status":"ok","start_ms":0.06,"duration_ms":6.87},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"feature_switch\"]}","status":"ok","start_ms":7.0,"duration_ms":72.97},{"name":"function","description":"feature_switch","input":"{\"features\": [\"记账\"], \"on\": true}","output":"已开启记账。发「帮助 记账」可看用法。","status":"ok","start_ms":83.53,"duration_ms":16.34},{"name":"send","description":"queued","input":"已开启记账。发「帮助 记账」可看用法。","output":"","status":"ok","start_ms":104.01,"duration_ms":3.76}]');
INSERT INTO "inbox" VALUES(3,'terminal:group:team','7','terminal:boss','{"id":"7","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"设置上班时间 9:00-18:00","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_setup","arguments":{"start":"09:00","end":"18:00"}},"ok":true,"said":"已设置。\n上班 09:00，下班 18:00\n双休，按法定工作日；05:00 前的卡算前一天\n补卡限7天内，每月5次\n打卡要@我","inverse":{"changes":[{"table":"preferences","key":["attendance","terminal:group:team"],"after":"4f103c048be665e2"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','已设置。
上班 09:00，下班 18:00
双休，按法定工作日；05:00 前的卡算前一天
补卡限7天内，每月5次
打卡要@我','[{"name":"normalize","description":"","input":"设置上班时间 9:00-18:00","output":"{\"intent\": \"chat\", \"times\": [\"9:00-18:00\"]}","status":"ok","start_ms":0.06,"duration_ms":79.96},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_setup\"]}","status":"ok","start_ms":80.11,"duration_ms":153.95},{"name":"function","description":"clock_setup","input":"{\"start\": \"09:00\", \"end\": \"18:00\"}","output":"已设置。\n上班 09:00，下班 18:00\n双休，按法定工作日；05:00 前的卡算前一天\n补卡限7天内，每月5次\n打卡要@我","status":"ok","start_ms":234.26,"duration_ms":571.05},{"name":"send","description":"queued","input":"已设置。\n上班 09:00，下班 18:00\n双休，按法定工作日；05:00 前的卡算前一天\n补卡限7天内，每月5次\n打卡要@我","output":"","status":"ok","start_ms":811.39,"duration_ms":0.41}]');
INSERT INTO "inbox" VALUES(4,'terminal:group:team','8','terminal:boss','{"id":"8","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"设置考勤名单 @张三 @李四","to_bot":true,"mentions":[{"id":"zhang","name":"张三"},{"id":"li","name":"李四"}]}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_roster_set","arguments":{"action":"set","who":["@张三","@李四"]}},"ok":true,"said":"已更新。考勤名单（2人）：李四、张三","inverse":{"changes":[{"table":"preferences","key":["attendance","terminal:group:team"],"before":{"value":{"start":null,"end":null,"break_start":null,"break_minutes":0,"grace_minutes":0,"turnover":"05:00:00","week":"statutory","long_week":"2024-01-01","makeup_days":7,"makeup_quota":5,"overhears":false,"roster_fixed":false,"own_zones":false,"dated":{"2026-03-02":{"start":"09:00:00","end":"18:00:00"}}}},"after":"5a524439f6877910"},{"table":"attendance_members","key":["terminal:group:team","zhang"],"after":"ddeb617b50ee2c94"},{"table":"attendance_members","key":["terminal:group:team","li"],"after":"db71680e98ae3aa1"},{"table":"attendance_terms","key":["terminal:group:team","listed","2026-03-02","zhang"],"after":"d6a783f029d2f47f"},{"table":"attendance_terms","key":["terminal:group:team","listed","2026-03-02","li"],"after":"2d3b2b6abe4bd064"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','已更新。考勤名单（2人）：李四、张三','[{"name":"normalize","description":"","input":"设置考勤名单 @张三 @李四","output":"{\"intent\": \"clock\", \"times\": []}","status":"ok","start_ms":0.07,"duration_ms":0.71},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_roster_set\"]}","status":"ok","start_ms":0.83,"duration_ms":28.69},{"name":"function","description":"clock_roster_set","input":"{\"action\": \"set\", \"who\": [\"@张三\", \"@李四\"]}","output":"已更新。考勤名单（2人）：李四、张三","status":"ok","start_ms":29.77,"duration_ms":240.97},{"name":"send","description":"queued","input":"已更新。考勤名单（2人）：李四、张三","output":"","status":"ok","start_ms":305.77,"duration_ms":0.5}]');
INSERT INTO "inbox" VALUES(5,'terminal:group:team','9','terminal:boss','{"id":"9","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"把@李四 设为管理员","to_bot":true,"mentions":[{"id":"li","name":"李四"}]}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"group_admin_add","arguments":{"who":["@李四"]}},"ok":true,"said":"好的，李四现在是本群管理员，可以改本群的设置，管理这里的提醒和记录。","inverse":{"changes":[{"table":"preferences","key":["group_admins","terminal:group:team"],"after":"ec28be699667536b"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','好的，李四现在是本群管理员，可以改本群的设置，管理这里的提醒和记录。','[{"name":"normalize","description":"","input":"把@李四 设为管理员","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.06,"duration_ms":4.72},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"group_admin_add\"]}","status":"ok","start_ms":4.85,"duration_ms":25.32},{"name":"function","description":"group_admin_add","input":"{\"who\": [\"@李四\"]}","output":"好的，李四现在是本群管理员，可以改本群的设置，管理这里的提醒和记录。","status":"ok","start_ms":30.37,"duration_ms":26.74},{"name":"send","description":"queued","input":"好的，李四现在是本群管理员，可以改本群的设置，管理这里的提醒和记录。","output":"","status":"ok","start_ms":65.94,"duration_ms":0.31}]');
INSERT INTO "inbox" VALUES(6,'terminal:group:team','10','terminal:boss','{"id":"10","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"免打扰 23点到6点","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"quiet_hours_set","arguments":{"start":"23:00","end":"06:00"}},"ok":true,"said":"好的，免打扰时段是 23:00 到次日 06:00。「每小时」这类提醒在这段时间不响；说定了钟点或时段的照常响。","inverse":{"changes":[{"table":"preferences","key":["quiet","terminal:group:team"],"after":"1264fefdb32f2ff9"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','好的，免打扰时段是 23:00 到次日 06:00。「每小时」这类提醒在这段时间不响；说定了钟点或时段的照常响。','[{"name":"normalize","description":"","input":"免打扰 23点到6点","output":"{\"intent\": \"chat\", \"times\": [\"23点到6点\"]}","status":"ok","start_ms":0.06,"duration_ms":16.54},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"quiet_hours_set\"]}","status":"ok","start_ms":16.67,"duration_ms":30.02},{"name":"function","description":"quiet_hours_set","input":"{\"start\": \"23:00\", \"end\": \"06:00\"}","output":"好的，免打扰时段是 23:00 到次日 06:00。「每小时」这类提醒在这段时间不响；说定了钟点或时段的照常响。","status":"ok","start_ms":46.94,"duration_ms":29.05},{"name":"send","description":"queued","input":"好的，免打扰时段是 23:00 到次日 06:00。「每小时」这类提醒在这段时间不响；说定了钟点或时段的照常响。","output":"","status":"ok","start_ms":87.94,"duration_ms":0.44}]');
INSERT INTO "inbox" VALUES(7,'terminal:group:team','11','terminal:boss','{"id":"11","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"设置欢迎语 欢迎{名字}","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"welcome_set","arguments":{"text":"欢迎{名字}"}},"ok":true,"said":"好的，有人进群时我会说：\n欢迎{名字}","inverse":{"changes":[{"table":"preferences","key":["welcome","terminal:group:team"],"after":"ab106df17c48187a"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','好的，有人进群时我会说：
欢迎{名字}','[{"name":"normalize","description":"","input":"设置欢迎语 欢迎{名字}","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.07,"duration_ms":0.61},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"welcome_set\"]}","status":"ok","start_ms":0.73,"duration_ms":17.77},{"name":"function","description":"welcome_set","input":"{\"text\": \"欢迎{名字}\"}","output":"好的，有人进群时我会说：\n欢迎{名字}","status":"ok","start_ms":18.69,"duration_ms":28.26},{"name":"send","description":"queued","input":"好的，有人进群时我会说：\n欢迎{名字}","output":"","status":"ok","start_ms":53.03,"duration_ms":0.4}]');
INSERT INTO "inbox" VALUES(8,'terminal:group:team','12','terminal:boss','{"id":"12","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"设置人设 说话简短的管家","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"chat_persona","arguments":{"persona":"说话简短的管家"}},"ok":true,"said":"好的，我在这里的人设是：说话简短的管家","inverse":{"changes":[{"table":"preferences","key":["voice","terminal:group:team"],"after":"1c458e99ed2b520e"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','好的，我在这里的人设是：说话简短的管家','[{"name":"normalize","description":"","input":"设置人设 说话简短的管家","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.06,"duration_ms":0.6},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"chat_persona\"]}","status":"ok","start_ms":0.71,"duration_ms":7.96},{"name":"function","description":"chat_persona","input":"{\"persona\": \"说话简短的管家\"}","output":"好的，我在这里的人设是：说话简短的管家","status":"ok","start_ms":8.86,"duration_ms":19.4},{"name":"send","description":"queued","input":"好的，我在这里的人设是：说话简短的管家","output":"","status":"ok","start_ms":31.06,"duration_ms":0.33}]');
INSERT INTO "inbox" VALUES(9,'terminal:group:team','13','terminal:boss','{"id":"13","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"开启群聊记录","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"chatlog_set"},"ok":true,"said":"群聊记录已开启：我会保存本群的文字消息、发言人和时间，保留 7 天，到期删除，撤回的消息也会删除。图片、语音和文件不保存。总结时，这些内容会发给模型服务。\n大家可以说：总结一下。管理员可以说：清空聊天记录、关闭群聊记录"}]','2026-03-02 01:00:00.000000','direct','群聊记录已开启：我会保存本群的文字消息、发言人和时间，保留 7 天，到期删除，撤回的消息也会删除。图片、语音和文件不保存。总结时，这些内容会发给模型服务。
大家可以说：总结一下。管理员可以说：清空聊天记录、关闭群聊记录','[{"name":"normalize","description":"","input":"开启群聊记录","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.06,"duration_ms":4.56},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"chatlog_set\"]}","status":"ok","start_ms":4.68,"duration_ms":86.95},{"name":"function","description":"chatlog_set","input":"{}","output":"群聊记录已开启：我会保存本群的文字消息、发言人和时间，保留 7 天，到期删除，撤回的消息也会删除。图片、语音和文件不保存。总结时，这些内容会发给模型服务。\n大家可以说：总结一下。管理员可以说：清空聊天记录、关闭群聊记录","status":"ok","start_ms":91.81,"duration_ms":23.82},{"name":"send","description":"queued","input":"群聊记录已开启：我会保存本群的文字消息、发言人和时间，保留 7 天，到期删除，撤回的消息也会删除。图片、语音和文件不保存。总结时，这些内容会发给模型服务。\n大家可以说：总结一下。管理员可以说：清空聊天记录、关闭群聊记录","output":"","status":"ok","start_ms":115.76,"duration_ms":0.35}]');
INSERT INTO "inbox" VALUES(10,'terminal:group:team','14','terminal:boss','{"id":"14","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"开启吐槽","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"feature_switch","arguments":{"features":["吐槽"],"on":true}},"ok":true,"said":"已开启吐槽。发「帮助 吐槽」可看用法。","inverse":{"changes":[{"table":"preferences","key":["features","terminal:group:team"],"before":{"value":{"on":{"clock":true,"reports":true,"ledger":true}}},"after":"142baad63c9072d8"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','已开启吐槽。发「帮助 吐槽」可看用法。','[{"name":"normalize","description":"","input":"开启吐槽","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.06,"duration_ms":0.46},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"feature_switch\"]}","status":"ok","start_ms":0.61,"duration_ms":3.17},{"name":"function","description":"feature_switch","input":"{\"features\": [\"吐槽\"], \"on\": true}","output":"已开启吐槽。发「帮助 吐槽」可看用法。","status":"ok","start_ms":3.91,"duration_ms":17.68},{"name":"send","description":"queued","input":"已开启吐槽。发「帮助 吐槽」可看用法。","output":"","status":"ok","start_ms":22.85,"duration_ms":0.27}]');
INSERT INTO "inbox" VALUES(11,'terminal:group:team','15','terminal:boss','{"id":"15","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"设置班次 早班 8:00-16:00 休息30分钟","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_shift_set","arguments":{"name":"早班","start":"08:00","end":"16:00","break_minutes":30}},"ok":true,"said":"已添加班次：早班 08:00-16:00，休息30分钟，计7小时30分钟\n排班可以说：给@某人 排早班","inverse":{"changes":[{"table":"attendance_terms","key":["terminal:group:team","shift:早班","0001-01-01",""],"after":"b42f3afb0c678794"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','已添加班次：早班 08:00-16:00，休息30分钟，计7小时30分钟
排班可以说：给@某人 排早班','[{"name":"normalize","description":"","input":"设置班次 早班 8:00-16:00 休息30分钟","output":"{\"intent\": \"chat\", \"times\": [\"8:00-16:00\"]}","status":"ok","start_ms":0.06,"duration_ms":16.14},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_shift_set\"]}","status":"ok","start_ms":16.27,"duration_ms":177.52},{"name":"function","description":"clock_shift_set","input":"{\"name\": \"早班\", \"start\": \"08:00\", \"end\": \"16:00\", \"break_minutes\": 30}","output":"已添加班次：早班 08:00-16:00，休息30分钟，计7小时30分钟\n排班可以说：给@某人 排早班","status":"ok","start_ms":193.96,"duration_ms":49.21},{"name":"send","description":"queued","input":"已添加班次：早班 08:00-16:00，休息30分钟，计7小时30分钟\n排班可以说：给@某人 排早班","output":"","status":"ok","start_ms":257.41,"duration_ms":0.23}]');
INSERT INTO "inbox" VALUES(12,'terminal:group:team','16','terminal:boss','{"id":"16","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"李四以后每周一三五早班","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_plan_set","arguments":{"entries":[{"who":["李四"],"shift":"早班","weekdays":[0,2,4]}]}},"ok":true,"said":"排班已更新：\n李四：3月2日起每周一、三、五 早班 08:00-16:00","inverse":{"changes":[{"table":"attendance_terms","key":["terminal:group:team","weekday:0","2026-03-02","li"],"after":"169b13814ad8ed79"},{"table":"attendance_terms","key":["terminal:group:team","weekday:2","2026-03-02","li"],"after":"1d88b021dd9e4c4b"},{"table":"attendance_terms","key":["terminal:group:team","weekday:4","2026-03-02","li"],"after":"81d8100a30bd4ad0"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','排班已更新：
李四：3月2日起每周一、三、五 早班 08:00-16:00','[{"name":"normalize","description":"","input":"李四以后每周一三五早班","output":"{\"intent\": \"chat\", \"times\": [\"以后每周一三五\"]}","status":"ok","start_ms":0.05,"duration_ms":17.73},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_plan_set\"]}","status":"ok","start_ms":17.84,"duration_ms":38.92},{"name":"function","description":"clock_plan_set","input":"{\"entries\": [{\"who\": [\"李四\"], \"shift\": \"早班\", \"weekdays\": [0, 2, 4]}]}","output":"排班已更新：\n李四：3月2日起每周一、三、五 早班 08:00-16:00","status":"ok","start_ms":56.94,"duration_ms":80.28},{"name":"send","description":"queued","input":"排班已更新：\n李四：3月2日起每周一、三、五 早班 08:00-16:00","output":"","status":"ok","start_ms":149.36,"duration_ms":0.39}]');
INSERT INTO "inbox" VALUES(13,'terminal:group:team','17','terminal:boss','{"id":"17","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"@李四 周三休","to_bot":true,"mentions":[{"id":"li","name":"李四"}]}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_plan_set","arguments":{"entries":[{"who":["@李四"],"rest":true,"dates":["2026-03-04"]}]}},"ok":true,"said":"排班已更新：\n李四：后天（3月4日 周三） 休息","inverse":{"changes":[{"table":"attendance_terms","key":["terminal:group:team","date","2026-03-04","li"],"after":"903facd360c8a492"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','排班已更新：
李四：后天（3月4日 周三） 休息','[{"name":"normalize","description":"","input":"@李四 周三休","output":"{\"intent\": \"chat\", \"times\": [\"周三\"]}","status":"ok","start_ms":0.07,"duration_ms":2.35},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_plan_set\"]}","status":"ok","start_ms":2.47,"duration_ms":14.7},{"name":"function","description":"clock_plan_set","input":"{\"entries\": [{\"who\": [\"@李四\"], \"rest\": true, \"dates\": [\"2026-03-04\"]}]}","output":"排班已更新：\n李四：后天（3月4日 周三） 休息","status":"ok","start_ms":17.36,"duration_ms":26.65},{"name":"send","description":"queued","input":"排班已更新：\n李四：后天（3月4日 周三） 休息","output":"","status":"ok","start_ms":50.33,"duration_ms":0.37}]');
INSERT INTO "inbox" VALUES(14,'terminal:group:team','18','terminal:boss','{"id":"18","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"@李四 周四前交报价单","to_bot":true,"mentions":[{"id":"li","name":"李四"}]}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"task_add","arguments":{"content":"交报价单","due":"周四","who":["@李四"]}},"ok":true,"said":"已记下任务 1：交报价单\n李四负责，3月5日（周四）傍晚6:00截止\n后天（3月4日 周三）上午9:00先提醒，到期没完成最多催3次\n做完回「任务1完成」，记错了回「撤销」","inverse":{"changes":[{"table":"records","key":[1],"after":"879ab5d01b72f0b5"},{"table":"reminders","key":[1],"after":"7fd9eba57d19a1d2"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','已记下任务 1：交报价单
李四负责，3月5日（周四）傍晚6:00截止
后天（3月4日 周三）上午9:00先提醒，到期没完成最多催3次
做完回「任务1完成」，记错了回「撤销」','[{"name":"normalize","description":"","input":"@李四 周四前交报价单","output":"{\"intent\": \"chat\", \"times\": [\"周四\"]}","status":"ok","start_ms":0.04,"duration_ms":9.33},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"task_add\"]}","status":"ok","start_ms":9.43,"duration_ms":185.06},{"name":"function","description":"task_add","input":"{\"content\": \"交报价单\", \"due\": \"周四\", \"who\": [\"@李四\"]}","output":"已记下任务 1：交报价单\n李四负责，3月5日（周四）傍晚6:00截止\n后天（3月4日 周三）上午9:00先提醒，到期没完成最多催3次\n做完回「任务1完成」，记错了回「撤销」","status":"ok","start_ms":194.68,"duration_ms":25.75},{"name":"send","description":"queued","input":"已记下任务 1：交报价单\n李四负责，3月5日（周四）傍晚6:00截止\n后天（3月4日 周三）上午9:00先提醒，到期没完成最多催3次\n做完回「任务1完成」，记错了回「撤销」","output":"","status":"ok","start_ms":221.82,"duration_ms":0.17}]');
INSERT INTO "inbox" VALUES(15,'terminal:group:team','19','terminal:zhang','{"id":"19","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"上班打卡","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_record","arguments":{"kind":"in"}},"ok":true,"said":"上班打卡成功 09:00","inverse":{"changes":[{"table":"attendance_days","key":["terminal:group:team","2026-03-02","zhang"],"after":"47e6bd06993ef4f9"}]}}]','2026-03-02 01:00:00.000000','direct','上班打卡成功 09:00','[{"name":"normalize","description":"","input":"上班打卡","output":"{\"intent\": \"clock\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.51},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_record\"]}","status":"ok","start_ms":0.57,"duration_ms":1.36},{"name":"function","description":"clock_record","input":"{\"kind\": \"in\"}","output":"上班打卡成功 09:00","status":"ok","start_ms":2.01,"duration_ms":48.87},{"name":"send","description":"queued","input":"上班打卡成功 09:00","output":"","status":"ok","start_ms":57.28,"duration_ms":0.28}]');
INSERT INTO "inbox" VALUES(16,'terminal:group:team','20','terminal:zhang','{"id":"20","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"补卡 昨天上班 9:05","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_makeup","arguments":{"date":"昨天","time_spec":"9:05","kind":"in"}},"ok":true,"said":"已补卡：昨天（3月1日 周日）上班 09:05。3月还能补 4 次","inverse":{"changes":[{"table":"attendance_days","key":["terminal:group:team","2026-03-01","zhang"],"after":"74c1fa5b57f4c34c"},{"table":"attendance_members","key":["terminal:group:team","zhang"],"before":{"since":"2026-03-02"},"after":"92e5d3ab2e328137"},{"table":"attendance_log","key":[1],"after":"24ff4ee05e3f453c"}]}}]','2026-03-02 01:00:00.000000','direct','已补卡：昨天（3月1日 周日）上班 09:05。3月还能补 4 次','[{"name":"normalize","description":"","input":"补卡 昨天上班 9:05","output":"{\"intent\": \"clock\", \"times\": [\"昨天\", \"9:05\"]}","status":"ok","start_ms":0.05,"duration_ms":6.49},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_makeup\"]}","status":"ok","start_ms":6.59,"duration_ms":39.31},{"name":"function","description":"clock_makeup","input":"{\"date\": \"昨天\", \"time_spec\": \"9:05\", \"kind\": \"in\"}","output":"已补卡：昨天（3月1日 周日）上班 09:05。3月还能补 4 次","status":"ok","start_ms":46.13,"duration_ms":83.44},{"name":"send","description":"queued","input":"已补卡：昨天（3月1日 周日）上班 09:05。3月还能补 4 次","output":"","status":"ok","start_ms":132.88,"duration_ms":0.3}]');
INSERT INTO "inbox" VALUES(17,'terminal:group:team','21','terminal:zhang','{"id":"21","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"本月考勤表","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_table","arguments":{"date":"本月"}},"ok":true,"said":"3月1日至3月31日考勤（2人）\n张三：出勤2天，补卡1次\n李四：出勤0天","foreign":true}]','2026-03-02 01:00:00.000000','direct','3月1日至3月31日考勤（2人）
张三：出勤2天，补卡1次
李四：出勤0天','[{"name":"normalize","description":"","input":"本月考勤表","output":"{\"intent\": \"clock\", \"times\": [\"本月\"]}","status":"ok","start_ms":0.06,"duration_ms":1.8},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_table\"]}","status":"ok","start_ms":1.94,"duration_ms":14.9},{"name":"function","description":"clock_table","input":"{\"date\": \"本月\"}","output":"3月1日至3月31日考勤（2人）\n张三：出勤2天，补卡1次\n李四：出勤0天","status":"ok","start_ms":17.03,"duration_ms":15.32},{"name":"send","description":"queued","input":"3月1日至3月31日考勤（2人）\n张三：出勤2天，补卡1次\n李四：出勤0天","output":"","status":"ok","start_ms":32.55,"duration_ms":0.28}]');
INSERT INTO "inbox" VALUES(18,'terminal:group:team','22','terminal:zhang','{"id":"22","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"记录：修好了导出乱码","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"fragment_record","arguments":{"content":"修好了导出乱码","kind":"done"}},"ok":true,"said":"已记录到今天（3月2日 周一）：\n1. 完成：修好了导出乱码\n记错了可回复「删除记录 1」","inverse":{"changes":[{"table":"fragments","key":[1],"after":"eef3d27edadb6bb1"}]}}]','2026-03-02 01:00:00.000000','direct','已记录到今天（3月2日 周一）：
1. 完成：修好了导出乱码
记错了可回复「删除记录 1」','[{"name":"normalize","description":"","input":"记录：修好了导出乱码","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.06,"duration_ms":0.72},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"fragment_record\"]}","status":"ok","start_ms":0.82,"duration_ms":22.4},{"name":"function","description":"fragment_record","input":"{\"content\": \"修好了导出乱码\", \"kind\": \"done\"}","output":"已记录到今天（3月2日 周一）：\n1. 完成：修好了导出乱码\n记错了可回复「删除记录 1」","status":"ok","start_ms":23.42,"duration_ms":14.71},{"name":"send","description":"queued","input":"已记录到今天（3月2日 周一）：\n1. 完成：修好了导出乱码\n记错了可回复「删除记录 1」","output":"","status":"ok","start_ms":38.37,"duration_ms":0.33}]');
INSERT INTO "inbox" VALUES(19,'terminal:group:team','23','terminal:zhang','{"id":"23","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"火锅300 AA","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"ledger_split","arguments":{"amount":"300.00","summary":"火锅","text":"火锅300 AA"}},"ok":true,"said":"已记账 #1 今天 火锅 支出 300.00 元（餐饮）\n张三付款，3 人分：张三 100.00，王总 100.00，李四 100.00","inverse":{"changes":[{"table":"ledger_entries","key":[1],"after":"82d213efce550340"}]}}]','2026-03-02 01:00:00.000000','direct','已记账 #1 今天 火锅 支出 300.00 元（餐饮）
张三付款，3 人分：张三 100.00，王总 100.00，李四 100.00','[{"name":"normalize","description":"","input":"火锅300 AA","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.09,"duration_ms":1.18},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"ledger_split\"]}","status":"ok","start_ms":1.32,"duration_ms":160.21},{"name":"function","description":"ledger_split","input":"{\"amount\": \"300.00\", \"summary\": \"火锅\", \"text\": \"火锅300 AA\"}","output":"已记账 #1 今天 火锅 支出 300.00 元（餐饮）\n张三付款，3 人分：张三 100.00，王总 100.00，李四 100.00","status":"ok","start_ms":161.69,"duration_ms":21.85},{"name":"send","description":"queued","input":"已记账 #1 今天 火锅 支出 300.00 元（餐饮）\n张三付款，3 人分：张三 100.00，王总 100.00，李四 100.00","output":"","status":"ok","start_ms":183.8,"duration_ms":0.23}]');
INSERT INTO "inbox" VALUES(20,'terminal:group:team','24','terminal:zhang','{"id":"24","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"别吐槽我","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"insult_opt_out","arguments":{"spared":true}},"ok":true,"said":"好的，在哪个群我都不会吐槽你。改主意了就说：可以吐槽我","inverse":{"changes":[{"table":"preferences","key":["roast_wish","terminal:zhang"],"after":"b74c7bae65283ac1"}]}}]','2026-03-02 01:00:00.000000','direct','好的，在哪个群我都不会吐槽你。改主意了就说：可以吐槽我','[{"name":"normalize","description":"","input":"别吐槽我","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.38},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"insult_opt_out\"]}","status":"ok","start_ms":0.45,"duration_ms":8.39},{"name":"function","description":"insult_opt_out","input":"{\"spared\": true}","output":"好的，在哪个群我都不会吐槽你。改主意了就说：可以吐槽我","status":"ok","start_ms":9.0,"duration_ms":7.76},{"name":"send","description":"queued","input":"好的，在哪个群我都不会吐槽你。改主意了就说：可以吐槽我","output":"","status":"ok","start_ms":19.08,"duration_ms":0.27}]');
INSERT INTO "inbox" VALUES(21,'terminal:group:team','25','terminal:zhang','{"id":"25","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"我爸是@李四","to_bot":true,"mentions":[{"id":"li","name":"李四"}]}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"alias_set","arguments":{"alias":"我爸","who":"@李四"}},"ok":true,"said":"记住了：你说的「我爸」是李四。","inverse":{"changes":[{"table":"preferences","key":["aliases","terminal:zhang"],"after":"8389bbc9a197a4b9"}]}}]','2026-03-02 01:00:00.000000','direct','记住了：你说的「我爸」是李四。','[{"name":"normalize","description":"","input":"我爸是@李四","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.05,"duration_ms":2.84},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"alias_set\"]}","status":"ok","start_ms":2.94,"duration_ms":0.99},{"name":"function","description":"alias_set","input":"{\"alias\": \"我爸\", \"who\": \"@李四\"}","output":"记住了：你说的「我爸」是李四。","status":"ok","start_ms":4.04,"duration_ms":4.67},{"name":"send","description":"queued","input":"记住了：你说的「我爸」是李四。","output":"","status":"ok","start_ms":15.59,"duration_ms":0.31}]');
INSERT INTO "inbox" VALUES(22,'terminal:group:team','26','terminal:zhang','{"id":"26","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"清空上下文","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"chat_clear"},"ok":true,"said":"好的，之前聊的我都忘了。提醒和记录不受影响。","inverse":{"changes":[{"table":"preferences","key":["history","terminal:zhang"],"after":"7f94eaa1dcdcd6f5"}]}}]','2026-03-02 01:00:00.000000','direct','好的，之前聊的我都忘了。提醒和记录不受影响。','[{"name":"normalize","description":"","input":"清空上下文","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.05,"duration_ms":0.88},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"chat_clear\"]}","status":"ok","start_ms":0.96,"duration_ms":13.73},{"name":"function","description":"chat_clear","input":"{}","output":"好的，之前聊的我都忘了。提醒和记录不受影响。","status":"ok","start_ms":14.83,"duration_ms":8.35},{"name":"send","description":"queued","input":"好的，之前聊的我都忘了。提醒和记录不受影响。","output":"","status":"ok","start_ms":28.33,"duration_ms":0.23}]');
INSERT INTO "inbox" VALUES(23,'terminal:group:team','27','terminal:zhang','{"id":"27","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"明天下午3点提醒我开会","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"reminder_set","arguments":{"time_spec":"明天下午3点","content":"开会"}},"ok":true,"said":"好的，明天（3月3日 周二）下午3:00 提醒你：开会\n回复「取消提醒 1」可撤销","inverse":{"changes":[{"table":"reminders","key":[2],"after":"3ca9e02a51f3e9af"}]}}]','2026-03-02 01:00:00.000000','direct','好的，明天（3月3日 周二）下午3:00 提醒你：开会
回复「取消提醒 1」可撤销','[{"name":"normalize","description":"","input":"明天下午3点提醒我开会","output":"{\"intent\": \"reminder\", \"times\": [\"明天下午3点\"]}","status":"ok","start_ms":0.08,"duration_ms":2.44},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"reminder_set\"]}","status":"ok","start_ms":2.55,"duration_ms":12.7},{"name":"function","description":"reminder_set","input":"{\"time_spec\": \"明天下午3点\", \"content\": \"开会\"}","output":"好的，明天（3月3日 周二）下午3:00 提醒你：开会\n回复「取消提醒 1」可撤销","status":"ok","start_ms":15.41,"duration_ms":16.7},{"name":"send","description":"queued","input":"好的，明天（3月3日 周二）下午3:00 提醒你：开会\n回复「取消提醒 1」可撤销","output":"","status":"ok","start_ms":32.28,"duration_ms":0.15}]');
INSERT INTO "inbox" VALUES(24,'terminal:group:team','28','terminal:zhang','{"id":"28","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"每个工作日10点提醒大家站会","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"reminder_set","arguments":{"time_spec":"每个工作日10点","content":"站会","who":["大家"]}},"ok":true,"said":"好的，每个工作日上午10:00 提醒大家：站会\n下一次：今天（3月2日 周一）上午10:00\n回复「取消提醒 2」可撤销","inverse":{"changes":[{"table":"reminders","key":[3],"after":"672a6aa82ce8e48f"}]}}]','2026-03-02 01:00:00.000000','direct','好的，每个工作日上午10:00 提醒大家：站会
下一次：今天（3月2日 周一）上午10:00
回复「取消提醒 2」可撤销','[{"name":"normalize","description":"","input":"每个工作日10点提醒大家站会","output":"{\"intent\": \"reminder\", \"times\": [\"每个工作日10点\"]}","status":"ok","start_ms":0.04,"duration_ms":1.64},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"reminder_set\"]}","status":"ok","start_ms":1.71,"duration_ms":131.54},{"name":"function","description":"reminder_set","input":"{\"time_spec\": \"每个工作日10点\", \"content\": \"站会\", \"who\": [\"大家\"]}","output":"好的，每个工作日上午10:00 提醒大家：站会\n下一次：今天（3月2日 周一）上午10:00\n回复「取消提醒 2」可撤销","status":"ok","start_ms":133.41,"duration_ms":8.17},{"name":"send","description":"queued","input":"好的，每个工作日上午10:00 提醒大家：站会\n下一次：今天（3月2日 周一）上午10:00\n回复「取消提醒 2」可撤销","output":"","status":"ok","start_ms":145.85,"duration_ms":0.31}]');
INSERT INTO "inbox" VALUES(25,'terminal:group:team','29','terminal:zhang','{"id":"29","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"1分钟后提醒@李四 吃药，没回就再叫","to_bot":true,"mentions":[{"id":"li","name":"李四"}]}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"reminder_set","arguments":{"time_spec":"1分钟后","content":"吃药","who":["@李四"],"insist":true}},"ok":true,"said":"好的，今天（3月2日 周一）上午9:01 提醒李四：吃药\n没回「收到」就每10分钟再叫，最多3次，还没回就告诉你\n回复「取消提醒 3」可撤销","inverse":{"changes":[{"table":"reminders","key":[4],"after":"9a9971240814ab06"}]}}]','2026-03-02 01:00:00.000000','direct','好的，今天（3月2日 周一）上午9:01 提醒李四：吃药
没回「收到」就每10分钟再叫，最多3次，还没回就告诉你
回复「取消提醒 3」可撤销','[{"name":"normalize","description":"","input":"1分钟后提醒@李四 吃药，没回就再叫","output":"{\"intent\": \"reminder\", \"times\": [\"1分钟后\"]}","status":"ok","start_ms":0.04,"duration_ms":5.49},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"reminder_set\"]}","status":"ok","start_ms":5.58,"duration_ms":138.5},{"name":"function","description":"reminder_set","input":"{\"time_spec\": \"1分钟后\", \"content\": \"吃药\", \"who\": [\"@李四\"], \"insist\": true}","output":"好的，今天（3月2日 周一）上午9:01 提醒李四：吃药\n没回「收到」就每10分钟再叫，最多3次，还没回就告诉你\n回复「取消提醒 3」可撤销","status":"ok","start_ms":144.26,"duration_ms":6.63},{"name":"send","description":"queued","input":"好的，今天（3月2日 周一）上午9:01 提醒李四：吃药\n没回「收到」就每10分钟再叫，最多3次，还没回就告诉你\n回复「取消提醒 3」可撤销","output":"","status":"ok","start_ms":151.06,"duration_ms":0.16}]');
INSERT INTO "inbox" VALUES(26,'terminal:private:zhang','30','terminal:zhang','{"id":"30","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"午饭25","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"ledger_add","arguments":{"amount":"25.00","type":"expense","summary":"午饭","text":"午饭25"}},"ok":true,"said":"已记账 #1 今天 午饭 支出 25.00 元（餐饮）","inverse":{"changes":[{"table":"ledger_entries","key":[2],"after":"14e3e388e1af6cf1"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','已记账 #1 今天 午饭 支出 25.00 元（餐饮）','[{"name":"normalize","description":"","input":"午饭25","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.55},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"ledger_add\"]}","status":"ok","start_ms":0.62,"duration_ms":215.69},{"name":"function","description":"ledger_add","input":"{\"amount\": \"25.00\", \"type\": \"expense\", \"summary\": \"午饭\", \"text\": \"午饭25\"}","output":"已记账 #1 今天 午饭 支出 25.00 元（餐饮）","status":"ok","start_ms":216.48,"duration_ms":16.1},{"name":"parsing.analyse","description":"Find the amounts","input":"午饭25","output":"{\"amounts\": [\"25.00\"]}","status":"ok","start_ms":221.29,"duration_ms":0.99},{"name":"tool.read_text","description":"Finds a line''s amounts, dates and direction","input":"","output":"","status":"ok","start_ms":221.34,"duration_ms":0.92},{"name":"parsing.keywords","description":"Name each entry and find its category","input":"","output":"[{\"summary\": \"午饭\", \"category\": \"餐饮\"}]","status":"ok","start_ms":222.29,"duration_ms":2.41},{"name":"tool.guess_category","description":"A category from the ledger''s history or from keywords","input":"","output":"","status":"ok","start_ms":222.31,"duration_ms":2.34},{"name":"parsing.wrap","description":"Give the bills, or the question","input":"","output":"午饭 25.00","status":"ok","start_ms":224.71,"duration_ms":0.03},{"name":"send","description":"queued","input":"已记账 #1 今天 午饭 支出 25.00 元（餐饮）","output":"","status":"ok","start_ms":232.76,"duration_ms":0.19}]');
INSERT INTO "inbox" VALUES(27,'terminal:private:zhang','31','terminal:zhang','{"id":"31","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"每月预算3000","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"ledger_budget_set","arguments":{"amount":"3000"}},"ok":true,"said":"已设好，每月都按这个算。3月总预算 3000.00 元，已用 25.00 元，还剩 2975.00 元","inverse":{"changes":[{"table":"preferences","key":["budgets","terminal:private:zhang"],"after":"8a030e7b0cb5cd1a"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','已设好，每月都按这个算。3月总预算 3000.00 元，已用 25.00 元，还剩 2975.00 元','[{"name":"normalize","description":"","input":"每月预算3000","output":"{\"intent\": \"chat\", \"times\": [\"每月\"]}","status":"ok","start_ms":0.05,"duration_ms":5.0},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"ledger_budget_set\"]}","status":"ok","start_ms":5.1,"duration_ms":34.1},{"name":"function","description":"ledger_budget_set","input":"{\"amount\": \"3000\"}","output":"已设好，每月都按这个算。3月总预算 3000.00 元，已用 25.00 元，还剩 2975.00 元","status":"ok","start_ms":39.34,"duration_ms":16.78},{"name":"send","description":"queued","input":"已设好，每月都按这个算。3月总预算 3000.00 元，已用 25.00 元，还剩 2975.00 元","output":"","status":"ok","start_ms":59.63,"duration_ms":0.28}]');
INSERT INTO "inbox" VALUES(28,'terminal:private:zhang','32','terminal:zhang','{"id":"32","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"添加分类 咖啡","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"ledger_category_add","arguments":{"names":["咖啡"],"type":"expense"}},"ok":true,"said":"已添加支出分类「咖啡」。","inverse":{"changes":[{"table":"preferences","key":["categories","terminal:private:zhang"],"after":"23cdac405dd3681f"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','已添加支出分类「咖啡」。','[{"name":"normalize","description":"","input":"添加分类 咖啡","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.36},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"ledger_category_add\"]}","status":"ok","start_ms":0.42,"duration_ms":5.34},{"name":"function","description":"ledger_category_add","input":"{\"names\": [\"咖啡\"], \"type\": \"expense\"}","output":"已添加支出分类「咖啡」。","status":"ok","start_ms":5.87,"duration_ms":6.19},{"name":"send","description":"queued","input":"已添加支出分类「咖啡」。","output":"","status":"ok","start_ms":19.09,"duration_ms":0.36}]');
INSERT INTO "inbox" VALUES(29,'terminal:private:zhang','33','terminal:zhang','{"id":"33","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"星巴克归到咖啡","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"ledger_teach","arguments":{"keyword":"星巴克","category":"咖啡"}},"ok":true,"said":"记住了：「星巴克」归到「咖啡」。","inverse":{"changes":[{"table":"preferences","key":["categories","terminal:private:zhang"],"before":{"value":{"own":[["咖啡","expense"]],"rules":{},"doubted":[]}},"after":"cf66165fed556bab"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','记住了：「星巴克」归到「咖啡」。','[{"name":"normalize","description":"","input":"星巴克归到咖啡","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.48},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"ledger_teach\"]}","status":"ok","start_ms":0.54,"duration_ms":9.86},{"name":"function","description":"ledger_teach","input":"{\"keyword\": \"星巴克\", \"category\": \"咖啡\"}","output":"记住了：「星巴克」归到「咖啡」。","status":"ok","start_ms":10.56,"duration_ms":35.41},{"name":"send","description":"queued","input":"记住了：「星巴克」归到「咖啡」。","output":"","status":"ok","start_ms":47.58,"duration_ms":0.24}]');
INSERT INTO "inbox" VALUES(30,'terminal:private:zhang','34','terminal:zhang','{"id":"34","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"设置城市 杭州","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"weather_city_set","arguments":{"city":"杭州","for_chat":false}},"ok":true,"said":"好的，你的默认城市是杭州。要改可以说：设置城市 上海","inverse":{"changes":[{"table":"preferences","key":["weather","terminal:zhang"],"after":"d8550d4f148540c2"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','好的，你的默认城市是杭州。要改可以说：设置城市 上海','[{"name":"normalize","description":"","input":"设置城市 杭州","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.42},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"weather_city_set\"]}","status":"ok","start_ms":0.49,"duration_ms":78.18},{"name":"function","description":"weather_city_set","input":"{\"city\": \"杭州\", \"for_chat\": false}","output":"好的，你的默认城市是杭州。要改可以说：设置城市 上海","status":"ok","start_ms":78.8,"duration_ms":21.2},{"name":"send","description":"queued","input":"好的，你的默认城市是杭州。要改可以说：设置城市 上海","output":"","status":"ok","start_ms":100.83,"duration_ms":4.33}]');
INSERT INTO "inbox" VALUES(31,'terminal:private:zhang','35','terminal:zhang','{"id":"35","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"每年农历八月十五早上9点提醒我给家里打电话","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"reminder_set","arguments":{"time_spec":"每年农历八月十五早上9点","content":"给家里打电话"}},"ok":true,"said":"好的，每年农历八月十五上午9:00 提醒你：给家里打电话\n下一次：9月25日（周五）上午9:00\n回复「取消提醒 4」可撤销","inverse":{"changes":[{"table":"reminders","key":[5],"after":"1c08f4a405304ffc"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','好的，每年农历八月十五上午9:00 提醒你：给家里打电话
下一次：9月25日（周五）上午9:00
回复「取消提醒 4」可撤销','[{"name":"normalize","description":"","input":"每年农历八月十五早上9点提醒我给家里打电话","output":"{\"intent\": \"reminder\", \"times\": [\"每年农历八月十五早上9点\"]}","status":"ok","start_ms":0.04,"duration_ms":6.45},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"reminder_set\"]}","status":"ok","start_ms":6.54,"duration_ms":11.13},{"name":"function","description":"reminder_set","input":"{\"time_spec\": \"每年农历八月十五早上9点\", \"content\": \"给家里打电话\"}","output":"好的，每年农历八月十五上午9:00 提醒你：给家里打电话\n下一次：9月25日（周五）上午9:00\n回复「取消提醒 4」可撤销","status":"ok","start_ms":17.91,"duration_ms":42.64},{"name":"send","description":"queued","input":"好的，每年农历八月十五上午9:00 提醒你：给家里打电话\n下一次：9月25日（周五）上午9:00\n回复「取消提醒 4」可撤销","output":"","status":"ok","start_ms":60.77,"duration_ms":0.16}]');
INSERT INTO "inbox" VALUES(32,'terminal:private:zhang','36','terminal:zhang','{"id":"36","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"购物清单加上鸡蛋、牛奶","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"list_add","arguments":{"name":"购物","items":["鸡蛋","牛奶"]}},"ok":true,"said":"已加到购物清单：鸡蛋、牛奶","inverse":{"changes":[{"table":"records","key":[2],"after":"342aecb3d8732f08"},{"table":"records","key":[3],"after":"4a674369aebab263"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','已加到购物清单：鸡蛋、牛奶','[{"name":"normalize","description":"","input":"购物清单加上鸡蛋、牛奶","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.73},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"list_add\"]}","status":"ok","start_ms":0.8,"duration_ms":51.54},{"name":"function","description":"list_add","input":"{\"name\": \"购物\", \"items\": [\"鸡蛋\", \"牛奶\"]}","output":"已加到购物清单：鸡蛋、牛奶","status":"ok","start_ms":52.54,"duration_ms":7.64},{"name":"send","description":"queued","input":"已加到购物清单：鸡蛋、牛奶","output":"","status":"ok","start_ms":60.33,"duration_ms":0.18}]');
INSERT INTO "inbox" VALUES(33,'terminal:private:zhang','37','terminal:zhang','{"id":"37","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"护照放在书房抽屉里","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"note_add","arguments":{"text":"护照放在书房抽屉里","kind":"place","things":["护照"]}},"ok":true,"said":"记住了：护照放在书房抽屉里\n回复「删除备忘 1」可删掉","inverse":{"changes":[{"table":"records","key":[4],"after":"22225ea57d24a25d"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','记住了：护照放在书房抽屉里
回复「删除备忘 1」可删掉','[{"name":"normalize","description":"","input":"护照放在书房抽屉里","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.12,"duration_ms":0.53},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"note_add\"]}","status":"ok","start_ms":0.68,"duration_ms":21.47},{"name":"function","description":"note_add","input":"{\"text\": \"护照放在书房抽屉里\", \"kind\": \"place\", \"things\": [\"护照\"]}","output":"记住了：护照放在书房抽屉里\n回复「删除备忘 1」可删掉","status":"ok","start_ms":22.34,"duration_ms":7.8},{"name":"send","description":"queued","input":"记住了：护照放在书房抽屉里\n回复「删除备忘 1」可删掉","output":"","status":"ok","start_ms":30.29,"duration_ms":5.06}]');
INSERT INTO "inbox" VALUES(34,'terminal:private:zhang','38','terminal:zhang','{"id":"38","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"我妈生日是农历三月初八","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"calendar_birthday_add","arguments":{"name":"妈妈的生日","date":"农历三月初八"}},"ok":true,"said":"记下了，妈妈生日是农历三月初八\n下一次：4月24日（周五），农历三月初八，还有53天\n每年提前7天、提前1天、当天的上午9:00 告诉你。回复「撤销」可撤销","inverse":{"changes":[{"table":"records","key":[5],"after":"9ac39fcda6fd4eba"},{"table":"reminders","key":[6],"after":"f4e38706e3afc62b"},{"table":"reminders","key":[7],"after":"8842038488f072c3"},{"table":"reminders","key":[8],"after":"fe36f0ac7abe3a01"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','记下了，妈妈生日是农历三月初八
下一次：4月24日（周五），农历三月初八，还有53天
每年提前7天、提前1天、当天的上午9:00 告诉你。回复「撤销」可撤销','[{"name":"normalize","description":"","input":"我妈生日是农历三月初八","output":"{\"intent\": \"chat\", \"times\": [\"农历三月初八\"]}","status":"ok","start_ms":0.05,"duration_ms":2.65},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"calendar_birthday_add\"]}","status":"ok","start_ms":2.74,"duration_ms":65.5},{"name":"function","description":"calendar_birthday_add","input":"{\"name\": \"妈妈的生日\", \"date\": \"农历三月初八\"}","output":"记下了，妈妈生日是农历三月初八\n下一次：4月24日（周五），农历三月初八，还有53天\n每年提前7天、提前1天、当天的上午9:00 告诉你。回复「撤销」可撤销","status":"ok","start_ms":68.42,"duration_ms":45.28},{"name":"send","description":"queued","input":"记下了，妈妈生日是农历三月初八\n下一次：4月24日（周五），农历三月初八，还有53天\n每年提前7天、提前1天、当天的上午9:00 告诉你。回复「撤销」可撤销","output":"","status":"ok","start_ms":114.68,"duration_ms":0.36}]');
INSERT INTO "inbox" VALUES(35,'terminal:private:zhang','39','terminal:zhang','{"id":"39","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"借给小王500","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"ledger_add","arguments":{"amount":"500.00","type":"lend","summary":"借给小王","party":"小王","text":"借给小王500"}},"ok":true,"said":"已记账 #2 今天 借给小王 500.00 元（不计收支）\n小王还欠你 500.00 元","inverse":{"changes":[{"table":"ledger_entries","key":[3],"after":"7d17b1a1f45b369f"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','已记账 #2 今天 借给小王 500.00 元（不计收支）
小王还欠你 500.00 元','[{"name":"normalize","description":"","input":"借给小王500","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.63},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"ledger_add\"]}","status":"ok","start_ms":0.69,"duration_ms":31.79},{"name":"function","description":"ledger_add","input":"{\"amount\": \"500.00\", \"type\": \"lend\", \"summary\": \"借给小王\", \"party\": \"小王\", \"text\": \"借给小王500\"}","output":"已记账 #2 今天 借给小王 500.00 元（不计收支）\n小王还欠你 500.00 元","status":"ok","start_ms":32.66,"duration_ms":9.94},{"name":"parsing.analyse","description":"Find the amounts","input":"借给小王500","output":"{\"amounts\": [\"500.00\"]}","status":"ok","start_ms":32.92,"duration_ms":0.9},{"name":"tool.read_text","description":"Finds a line''s amounts, dates and direction","input":"","output":"","status":"ok","start_ms":32.98,"duration_ms":0.82},{"name":"parsing.keywords","description":"Name each entry and find its category","input":"","output":"[{\"summary\": \"借给小王\", \"category\": null}]","status":"ok","start_ms":33.83,"duration_ms":0.05},{"name":"tool.guess_category","description":"A category from the ledger''s history or from keywords","input":"","output":"","status":"ok","start_ms":33.85,"duration_ms":0.01},{"name":"parsing.wrap","description":"Give the bills, or the question","input":"","output":"借给小王 500.00","status":"ok","start_ms":33.89,"duration_ms":0.02},{"name":"send","description":"queued","input":"已记账 #2 今天 借给小王 500.00 元（不计收支）\n小王还欠你 500.00 元","output":"","status":"ok","start_ms":42.78,"duration_ms":0.16}]');
INSERT INTO "inbox" VALUES(36,'terminal:private:zhang','40','terminal:zhang','{"id":"40","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"每月5号自动记房租2800","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"ledger_recur","arguments":{"amount":"2800.00","summary":"房租","type":"expense","time_spec":"每月5号"}},"ok":true,"said":"已设自动记账 1：每月5号 房租 支出 2800.00 元\n第一次：3月5日（周四）\n回复「停止自动记账 1」可停掉","inverse":{"changes":[{"table":"reminders","key":[9],"after":"d9fcc7bf288a3ab2"},{"table":"records","key":[6],"after":"b32031f27accc3b2"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','已设自动记账 1：每月5号 房租 支出 2800.00 元
第一次：3月5日（周四）
回复「停止自动记账 1」可停掉','[{"name":"normalize","description":"","input":"每月5号自动记房租2800","output":"{\"intent\": \"chat\", \"times\": [\"每月5号\"]}","status":"ok","start_ms":0.04,"duration_ms":2.94},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"ledger_recur\"]}","status":"ok","start_ms":3.01,"duration_ms":23.52},{"name":"function","description":"ledger_recur","input":"{\"amount\": \"2800.00\", \"summary\": \"房租\", \"type\": \"expense\", \"time_spec\": \"每月5号\"}","output":"已设自动记账 1：每月5号 房租 支出 2800.00 元\n第一次：3月5日（周四）\n回复「停止自动记账 1」可停掉","status":"ok","start_ms":26.67,"duration_ms":7.87},{"name":"send","description":"queued","input":"已设自动记账 1：每月5号 房租 支出 2800.00 元\n第一次：3月5日（周四）\n回复「停止自动记账 1」可停掉","output":"","status":"ok","start_ms":34.74,"duration_ms":0.2}]');
INSERT INTO "inbox" VALUES(37,'terminal:private:zhang','41','terminal:zhang','{"id":"41","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"开始记三亚游的账","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"ledger_project_start","arguments":{"project":"三亚游"}},"ok":true,"said":"开始记「三亚游」的账，之后你记的收支都算在里面。\n记完了说「结束三亚游」。","inverse":{"changes":[{"table":"preferences","key":["ledger_projects","terminal:private:zhang"],"after":"76c092c366edf279"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','开始记「三亚游」的账，之后你记的收支都算在里面。
记完了说「结束三亚游」。','[{"name":"normalize","description":"","input":"开始记三亚游的账","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.59},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"ledger_project_start\"]}","status":"ok","start_ms":0.66,"duration_ms":2.31},{"name":"function","description":"ledger_project_start","input":"{\"project\": \"三亚游\"}","output":"开始记「三亚游」的账，之后你记的收支都算在里面。\n记完了说「结束三亚游」。","status":"ok","start_ms":3.06,"duration_ms":6.49},{"name":"send","description":"queued","input":"开始记「三亚游」的账，之后你记的收支都算在里面。\n记完了说「结束三亚游」。","output":"","status":"ok","start_ms":10.26,"duration_ms":0.18}]');
INSERT INTO "inbox" VALUES(38,'terminal:private:zhang','42','terminal:zhang','{"id":"42","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"导出账单","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"ledger_export"},"ok":true,"said":"全部账单：共 2 笔，支出 25.00 元，不计收支 500.00 元。","foreign":true}]','2026-03-02 01:00:00.000000','direct','全部账单：共 2 笔，支出 25.00 元，不计收支 500.00 元。','[{"name":"normalize","description":"","input":"导出账单","output":"{\"intent\": \"ledger\", \"times\": []}","status":"ok","start_ms":0.04,"duration_ms":0.4},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"ledger_export\"]}","status":"ok","start_ms":0.47,"duration_ms":3.51},{"name":"function","description":"ledger_export","input":"{}","output":"全部账单：共 2 笔，支出 25.00 元，不计收支 500.00 元。","status":"ok","start_ms":4.06,"duration_ms":118.02},{"name":"send","description":"queued","input":"全部账单：共 2 笔，支出 25.00 元，不计收支 500.00 元。","output":"","status":"ok","start_ms":122.35,"duration_ms":8.34}]');
INSERT INTO "inbox" VALUES(39,'terminal:group:team','43','terminal:boss','{"id":"43","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"boss","sender_name":"王总","at":"2026-03-02T09:00:00+08:00","text":"开启请假审批","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_approval_switch","arguments":{"on":true}},"ok":true,"said":"已开启审批：请假、外勤、出差、补卡和加班，管理员批准后才生效。管理员自己的不用批。","inverse":{"changes":[{"table":"preferences","key":["approval","terminal:group:team"],"after":"ffa5660fe7250479"}],"role":2}}]','2026-03-02 01:00:00.000000','direct','已开启审批：请假、外勤、出差、补卡和加班，管理员批准后才生效。管理员自己的不用批。','[{"name":"normalize","description":"","input":"开启请假审批","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.05,"duration_ms":0.43},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_approval_switch\"]}","status":"ok","start_ms":0.51,"duration_ms":1.51},{"name":"function","description":"clock_approval_switch","input":"{\"on\": true}","output":"已开启审批：请假、外勤、出差、补卡和加班，管理员批准后才生效。管理员自己的不用批。","status":"ok","start_ms":2.16,"duration_ms":2.54},{"name":"send","description":"queued","input":"已开启审批：请假、外勤、出差、补卡和加班，管理员批准后才生效。管理员自己的不用批。","output":"","status":"ok","start_ms":5.49,"duration_ms":0.19}]');
INSERT INTO "inbox" VALUES(40,'terminal:group:team','44','terminal:zhang','{"id":"44","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"3月20日请事假","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"clock_excuse","arguments":{"excuse":"leave","kind":"事假","time_spec":"3月20日"}},"ok":true,"said":"申请 1：张三事假，3月20日（周五），共1天\n在等管理员批准，还没有生效。\n管理员回复「批准1」或「驳回1 理由」","inverse":{"changes":[{"table":"reminders","key":[10],"after":"f05185aaab3917e9"},{"table":"records","key":[7],"after":"d90fa09ca8c7f28a"}]}}]','2026-03-02 01:00:00.000000','direct','申请 1：张三事假，3月20日（周五），共1天
在等管理员批准，还没有生效。
管理员回复「批准1」或「驳回1 理由」','[{"name":"normalize","description":"","input":"3月20日请事假","output":"{\"intent\": \"chat\", \"times\": [\"3月20日\"]}","status":"ok","start_ms":0.04,"duration_ms":5.65},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"clock_excuse\"]}","status":"ok","start_ms":5.74,"duration_ms":4.32},{"name":"function","description":"clock_excuse","input":"{\"excuse\": \"leave\", \"kind\": \"事假\", \"time_spec\": \"3月20日\"}","output":"申请 1：张三事假，3月20日（周五），共1天\n在等管理员批准，还没有生效。\n管理员回复「批准1」或「驳回1 理由」","status":"ok","start_ms":10.19,"duration_ms":33.31},{"name":"send","description":"queued","input":"申请 1：张三事假，3月20日（周五），共1天\n在等管理员批准，还没有生效。\n管理员回复「批准1」或「驳回1 理由」","output":"","status":"ok","start_ms":43.67,"duration_ms":0.16}]');
INSERT INTO "inbox" VALUES(41,'terminal:group:team','45','terminal:zhang','{"id":"45","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"每天晚上8点提醒我和@李四 轮流洗碗","to_bot":true,"mentions":[{"id":"li","name":"李四"}]}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"reminder_set","arguments":{"who":["我","@李四"],"content":"洗碗","rota":true,"time_spec":"每天晚上8点"}},"ok":true,"said":"好的，每天晚上8:00 提醒你、李四轮流：洗碗\n下一次：今天（3月2日 周一）晚上8:00，轮到你\n回复「取消提醒 5」可撤销","inverse":{"changes":[{"table":"reminders","key":[11],"after":"c4013ebb039fe1fb"}]}}]','2026-03-02 01:00:00.000000','direct','好的，每天晚上8:00 提醒你、李四轮流：洗碗
下一次：今天（3月2日 周一）晚上8:00，轮到你
回复「取消提醒 5」可撤销','[{"name":"normalize","description":"","input":"每天晚上8点提醒我和@李四 轮流洗碗","output":"{\"intent\": \"reminder\", \"times\": [\"每天晚上8点\"]}","status":"ok","start_ms":0.05,"duration_ms":1.33},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"reminder_set\"]}","status":"ok","start_ms":1.42,"duration_ms":69.98},{"name":"function","description":"reminder_set","input":"{\"who\": [\"我\", \"@李四\"], \"content\": \"洗碗\", \"rota\": true, \"time_spec\": \"每天晚上8点\"}","output":"好的，每天晚上8:00 提醒你、李四轮流：洗碗\n下一次：今天（3月2日 周一）晚上8:00，轮到你\n回复「取消提醒 5」可撤销","status":"ok","start_ms":71.58,"duration_ms":12.46},{"name":"send","description":"queued","input":"好的，每天晚上8:00 提醒你、李四轮流：洗碗\n下一次：今天（3月2日 周一）晚上8:00，轮到你\n回复「取消提醒 5」可撤销","output":"","status":"ok","start_ms":84.33,"duration_ms":0.32}]');
INSERT INTO "inbox" VALUES(42,'terminal:group:team','46','terminal:zhang','{"id":"46","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"拒收@王总 的提醒","to_bot":true,"mentions":[{"id":"boss","name":"王总"}]}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"reminder_refuse","arguments":{"who":["@王总"]}},"ok":true,"said":"好的，已拒收王总的提醒。自己设的不受影响。\n想恢复可以说：恢复接收王总的提醒","inverse":{"changes":[{"table":"preferences","key":["refusals","terminal:zhang"],"after":"c665088453965863"}]}}]','2026-03-02 01:00:00.000000','direct','好的，已拒收王总的提醒。自己设的不受影响。
想恢复可以说：恢复接收王总的提醒','[{"name":"normalize","description":"","input":"拒收@王总 的提醒","output":"{\"intent\": \"reminder\", \"times\": []}","status":"ok","start_ms":0.1,"duration_ms":0.64},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"reminder_refuse\"]}","status":"ok","start_ms":0.78,"duration_ms":124.33},{"name":"function","description":"reminder_refuse","input":"{\"who\": [\"@王总\"]}","output":"好的，已拒收王总的提醒。自己设的不受影响。\n想恢复可以说：恢复接收王总的提醒","status":"ok","start_ms":125.24,"duration_ms":16.61},{"name":"send","description":"queued","input":"好的，已拒收王总的提醒。自己设的不受影响。\n想恢复可以说：恢复接收王总的提醒","output":"","status":"ok","start_ms":142.76,"duration_ms":0.19}]');
INSERT INTO "inbox" VALUES(43,'terminal:group:team','47','terminal:li','{"id":"47","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"li","sender_name":"李四","at":"2026-03-02T09:00:00+08:00","text":"我的时区是纽约","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"zone_set","arguments":{"zone":"纽约"}},"ok":true,"said":"好的，你的时区是 America/New_York，那里现在是今天（3月1日 周日）晚上8:00。\n你的重复提醒改按当地钟点响，单次提醒的时刻不变。","inverse":{"changes":[{"table":"preferences","key":["home","terminal:li"],"after":"c620c978ae7a47fc"}],"role":1}}]','2026-03-02 01:00:00.000000','direct','好的，你的时区是 America/New_York，那里现在是今天（3月1日 周日）晚上8:00。
你的重复提醒改按当地钟点响，单次提醒的时刻不变。','[{"name":"normalize","description":"","input":"我的时区是纽约","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.05,"duration_ms":1.12},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"zone_set\"]}","status":"ok","start_ms":1.2,"duration_ms":2.22},{"name":"function","description":"zone_set","input":"{\"zone\": \"纽约\"}","output":"好的，你的时区是 America/New_York，那里现在是今天（3月1日 周日）晚上8:00。\n你的重复提醒改按当地钟点响，单次提醒的时刻不变。","status":"ok","start_ms":3.5,"duration_ms":6.0},{"name":"send","description":"queued","input":"好的，你的时区是 America/New_York，那里现在是今天（3月1日 周日）晚上8:00。\n你的重复提醒改按当地钟点响，单次提醒的时刻不变。","output":"","status":"ok","start_ms":10.82,"duration_ms":0.32}]');
INSERT INTO "inbox" VALUES(44,'terminal:private:zhang','48','terminal:zhang','{"id":"48","chat":{"account":"terminal","id":"zhang","is_group":false},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"讲个笑话","to_bot":true}','2026-03-02 01:00:00.000000',1,'[]','2026-03-02 01:00:00.000000','llm','💬 从前有座山。','[{"name":"normalize","description":"","input":"讲个笑话","output":"{\"intent\": \"chat\", \"times\": []}","status":"ok","start_ms":0.06,"duration_ms":0.53},{"name":"decide","description":"","input":"","output":"{\"decision\": \"none\", \"calls\": []}","status":"ok","start_ms":0.62,"duration_ms":1.32},{"name":"model","description":"main, 110 tokens","input":"【事实】\n现在：2026-03-02 周一 09:00（Asia/Shanghai）\n场合：私聊\n发言人：\"张三\"\n意图：chat\n【消息】\n讲个笑话","output":"{\"role\": \"assistant\", \"content\": \"从前有座山。\"}","status":"ok","start_ms":167.24,"duration_ms":1769.74},{"name":"send","description":"queued","input":"💬 从前有座山。","output":"","status":"ok","start_ms":1977.89,"duration_ms":0.22}]');
INSERT INTO "inbox" VALUES(45,'terminal:group:team','50','terminal:zhang','{"id":"50","chat":{"account":"terminal","id":"team","is_group":true},"sender_id":"zhang","sender_name":"张三","at":"2026-03-02T09:00:00+08:00","text":"完成提醒 2","to_bot":true}','2026-03-02 01:00:00.000000',1,'[{"call":{"name":"reminder_done","arguments":{"number":2}},"ok":true,"said":"好的，记下了：「站会」今天上午10:00 这次已完成。\n到点仍会提醒。","inverse":{"changes":[{"table":"marks","key":[1],"after":"979604cd2b8502d8"}]}}]','2026-03-02 01:00:00.000000','direct','好的，记下了：「站会」今天上午10:00 这次已完成。
到点仍会提醒。','[{"name":"normalize","description":"","input":"完成提醒 2","output":"{\"intent\": \"reminder\", \"times\": []}","status":"ok","start_ms":0.05,"duration_ms":2.84},{"name":"decide","description":"","input":"","output":"{\"decision\": \"act\", \"calls\": [\"reminder_done\"]}","status":"ok","start_ms":2.93,"duration_ms":0.94},{"name":"function","description":"reminder_done","input":"{\"number\": 2}","output":"好的，记下了：「站会」今天上午10:00 这次已完成。\n到点仍会提醒。","status":"ok","start_ms":3.99,"duration_ms":18.67},{"name":"send","description":"queued","input":"好的，记下了：「站会」今天上午10:00 这次已完成。\n到点仍会提醒。","output":"","status":"ok","start_ms":22.93,"duration_ms":0.18}]');
CREATE TABLE ledger_batches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	book TEXT NOT NULL, 
	file_name TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	published BOOLEAN NOT NULL, 
	report JSON
);
INSERT INTO "ledger_batches" VALUES(1,'terminal:private:zhang','微信账单.csv','2026-03-02 01:00:00.000000',1,'{"before":[]}');
CREATE TABLE ledger_entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	book TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	day TEXT NOT NULL, 
	type TEXT NOT NULL, 
	fen INTEGER NOT NULL, 
	summary TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	category TEXT, 
	category_source TEXT, 
	member_id TEXT NOT NULL, 
	member_name TEXT NOT NULL, 
	shares JSON, 
	batch_id INTEGER, 
	import_key TEXT, 
	imported JSON, 
	hidden BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL
, kind TEXT, party TEXT, project TEXT, parent INTEGER);
INSERT INTO "ledger_entries" VALUES(1,'terminal:group:team',1,'2026-03-02 01:00:00.000000','2026-03-02','expense',30000,'火锅','','餐饮','keyword','zhang','张三','{"zhang":{"name":"张三","fen":10000},"boss":{"name":"王总","fen":10000},"li":{"name":"李四","fen":10000}}',NULL,NULL,NULL,0,'2026-03-02 01:00:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "ledger_entries" VALUES(2,'terminal:private:zhang',1,'2026-03-02 01:00:00.000000','2026-03-02','expense',2500,'午饭','','餐饮','keyword','zhang','张三',NULL,NULL,NULL,NULL,0,'2026-03-02 01:00:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "ledger_entries" VALUES(3,'terminal:private:zhang',2,'2026-03-02 01:00:00.000000','2026-03-02','neutral',50000,'借给小王','',NULL,NULL,'zhang','张三',NULL,NULL,NULL,NULL,0,'2026-03-02 01:00:00.000000','lend','小王',NULL,NULL);
INSERT INTO "ledger_entries" VALUES(4,'terminal:private:zhang',3,'2026-03-01 00:15:42.000000','2026-03-01','expense',3800,'星巴克','拿铁',NULL,NULL,'zhang','张三',NULL,1,'wechat 2026-03-01 3800','{"id":"4200000000202603010000000011","time":1772324142,"party":"星巴克","status":"支付成功"}',0,'2026-03-02 01:00:00.000000',NULL,NULL,NULL,NULL);
CREATE TABLE marks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat TEXT NOT NULL, 
	reminder_id INTEGER NOT NULL, 
	due_at DATETIME NOT NULL, 
	kind TEXT NOT NULL, 
	whose TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	member_name TEXT NOT NULL, 
	at DATETIME NOT NULL
);
INSERT INTO "marks" VALUES(1,'terminal:group:team',3,'2026-03-02 02:00:00.000000','done','zhang','zhang','张三','2026-03-02 01:00:00.000000');
CREATE TABLE nags (
	reminder_id INTEGER NOT NULL, 
	waiting JSON NOT NULL, 
	repeats INTEGER NOT NULL, 
	every_s INTEGER NOT NULL, 
	next_at DATETIME, 
	CONSTRAINT pk_nags PRIMARY KEY (reminder_id)
);
INSERT INTO "nags" VALUES(4,'{"li":"李四"}',0,600,'2026-03-02 01:11:00.000000');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account TEXT NOT NULL, 
	chat TEXT NOT NULL, 
	text TEXT NOT NULL, 
	at_list TEXT NOT NULL, 
	addressee TEXT NOT NULL, 
	merge TEXT, 
	priority INTEGER NOT NULL, 
	request_id INTEGER, 
	reminder_id INTEGER, 
	due_at DATETIME, 
	zone TEXT, 
	queued_at DATETIME NOT NULL, 
	state TEXT NOT NULL, 
	"key" TEXT, 
	failures INTEGER NOT NULL, 
	unknowns INTEGER NOT NULL, 
	settled_at DATETIME, 
	detail TEXT NOT NULL
, file_name TEXT, file_optional BOOLEAN, file_content BLOB);
INSERT INTO "outbox" VALUES(1,'terminal','terminal:group:team','已设为工作群，打卡、日报已开启。关闭了记账，要用时说「开启记账」。
几点上班，几点下班？比如：9点到18点。倒班的可以先跳过，以后再排班
（还有 3 项，不设就说「跳过」）','boss','王总',NULL,1,1,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','1-0876707a',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(2,'terminal','terminal:group:team','已开启记账。发「帮助 记账」可看用法。','boss','王总',NULL,1,2,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','2-e3dc38c7',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(3,'terminal','terminal:group:team','已设置。
上班 09:00，下班 18:00
双休，按法定工作日；05:00 前的卡算前一天
补卡限7天内，每月5次
打卡要@我','boss','王总',NULL,1,3,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','3-baba00ac',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(4,'terminal','terminal:group:team','已更新。考勤名单（2人）：李四、张三','boss','王总',NULL,1,4,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','4-eff9affc',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(5,'terminal','terminal:group:team','好的，李四现在是本群管理员，可以改本群的设置，管理这里的提醒和记录。','boss','王总',NULL,1,5,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','5-b69f9797',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(6,'terminal','terminal:group:team','好的，免打扰时段是 23:00 到次日 06:00。「每小时」这类提醒在这段时间不响；说定了钟点或时段的照常响。','boss','王总',NULL,1,6,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','6-5d35df2a',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(7,'terminal','terminal:group:team','好的，有人进群时我会说：
欢迎{名字}','boss','王总',NULL,1,7,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','7-0453e741',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(8,'terminal','terminal:group:team','好的，我在这里的人设是：说话简短的管家','boss','王总',NULL,1,8,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','8-f7b2818a',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(9,'terminal','terminal:group:team','群聊记录已开启：我会保存本群的文字消息、发言人和时间，保留 7 天，到期删除，撤回的消息也会删除。图片、语音和文件不保存。总结时，这些内容会发给模型服务。
大家可以说：总结一下。管理员可以说：清空聊天记录、关闭群聊记录','boss','王总',NULL,1,9,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','9-aed4b9e1',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(10,'terminal','terminal:group:team','已开启吐槽。发「帮助 吐槽」可看用法。','boss','王总',NULL,1,10,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','10-d98c9375',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(11,'terminal','terminal:group:team','已添加班次：早班 08:00-16:00，休息30分钟，计7小时30分钟
排班可以说：给@某人 排早班','boss','王总',NULL,1,11,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','11-80eaab1e',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(12,'terminal','terminal:group:team','排班已更新：
李四：3月2日起每周一、三、五 早班 08:00-16:00','boss','王总',NULL,1,12,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','12-6b40e3a3',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(13,'terminal','terminal:group:team','排班已更新：
李四：后天（3月4日 周三） 休息','boss','王总',NULL,1,13,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','13-3226dbc8',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(14,'terminal','terminal:group:team','已记下任务 1：交报价单
李四负责，3月5日（周四）傍晚6:00截止
后天（3月4日 周三）上午9:00先提醒，到期没完成最多催3次
做完回「任务1完成」，记错了回「撤销」','li','王总',NULL,1,14,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','14-67657498',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(15,'terminal','terminal:group:team','上班打卡成功 09:00','zhang','张三','clock',1,15,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','15-3e034cf3',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(16,'terminal','terminal:group:team','已补卡：昨天（3月1日 周日）上班 09:05。3月还能补 4 次','zhang','张三',NULL,1,16,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','16-d5a9044e',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(17,'terminal','terminal:group:team','3月1日至3月31日考勤（2人）
张三：出勤2天，补卡1次
李四：出勤0天','zhang','张三',NULL,1,17,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','17-8ccf3c25',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(18,'terminal','terminal:group:team','已记录到今天（3月2日 周一）：
1. 完成：修好了导出乱码
记错了可回复「删除记录 1」','zhang','张三',NULL,1,18,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','18-7f2e5aee',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(19,'terminal','terminal:group:team','已记账 #1 今天 火锅 支出 300.00 元（餐饮）
张三付款，3 人分：张三 100.00，王总 100.00，李四 100.00','zhang','张三',NULL,1,19,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','19-26486285',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(20,'terminal','terminal:group:team','好的，在哪个群我都不会吐槽你。改主意了就说：可以吐槽我','zhang','张三',NULL,1,20,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','20-6cb7f60c',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(21,'terminal','terminal:group:team','记住了：你说的「我爸」是李四。','zhang','张三',NULL,1,21,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','21-35d1ce67',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(22,'terminal','terminal:group:team','好的，之前聊的我都忘了。提醒和记录不受影响。','zhang','张三',NULL,1,22,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','22-de7b86da',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(23,'terminal','terminal:group:team','好的，明天（3月3日 周二）下午3:00 提醒你：开会
回复「取消提醒 1」可撤销','zhang','张三',NULL,1,23,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','23-871dbeb1',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(24,'terminal','terminal:group:team','好的，每个工作日上午10:00 提醒大家：站会
下一次：今天（3月2日 周一）上午10:00
回复「取消提醒 2」可撤销','zhang','张三',NULL,1,24,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','24-d25e11e1',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(25,'terminal','terminal:group:team','好的，今天（3月2日 周一）上午9:01 提醒李四：吃药
没回「收到」就每10分钟再叫，最多3次，还没回就告诉你
回复「取消提醒 3」可撤销','zhang','张三',NULL,1,25,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','25-8b38298a',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(26,'terminal','terminal:private:zhang','已记账 #1 今天 午饭 支出 25.00 元（餐饮）','','',NULL,1,26,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','26-60926137',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(27,'terminal','terminal:private:zhang','已设好，每月都按这个算。3月总预算 3000.00 元，已用 25.00 元，还剩 2975.00 元','','',NULL,1,27,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','27-39f4595c',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(28,'terminal','terminal:private:zhang','已添加支出分类「咖啡」。','','',NULL,1,28,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','28-ca153f97',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(29,'terminal','terminal:private:zhang','记住了：「星巴克」归到「咖啡」。','','',NULL,1,29,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','29-937307fc',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(30,'terminal','terminal:private:zhang','好的，你的默认城市是杭州。要改可以说：设置城市 上海','','',NULL,1,30,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','30-b68e28e4',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(31,'terminal','terminal:private:zhang','好的，每年农历八月十五上午9:00 提醒你：给家里打电话
下一次：9月25日（周五）上午9:00
回复「取消提醒 4」可撤销','','',NULL,1,31,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','31-efe8108f',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(32,'terminal','terminal:private:zhang','已加到购物清单：鸡蛋、牛奶','','',NULL,1,32,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','32-04425832',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(33,'terminal','terminal:private:zhang','记住了：护照放在书房抽屉里
回复「删除备忘 1」可删掉','','',NULL,1,33,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','33-5d246059',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(34,'terminal','terminal:private:zhang','记下了，妈妈生日是农历三月初八
下一次：4月24日（周五），农历三月初八，还有53天
每年提前7天、提前1天、当天的上午9:00 告诉你。回复「撤销」可撤销','','',NULL,1,34,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','34-0867cf09',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(35,'terminal','terminal:private:zhang','已记账 #2 今天 借给小王 500.00 元（不计收支）
小王还欠你 500.00 元','','',NULL,1,35,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','35-5101f762',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(36,'terminal','terminal:private:zhang','已设自动记账 1：每月5号 房租 支出 2800.00 元
第一次：3月5日（周四）
回复「停止自动记账 1」可停掉','','',NULL,1,36,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','36-baabbfdf',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(37,'terminal','terminal:private:zhang','开始记「三亚游」的账，之后你记的收支都算在里面。
记完了说「结束三亚游」。','','',NULL,1,37,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','37-e3cd87b4',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(38,'terminal','terminal:private:zhang','全部账单：共 2 笔，支出 25.00 元，不计收支 500.00 元。','','',NULL,1,38,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','38-102ce17f',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(39,'terminal','terminal:private:zhang','','','',NULL,1,38,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','39-494ad914',0,0,'2026-03-02 01:00:00.000000','','全部账单.xlsx',0,NULL);
INSERT INTO "outbox" VALUES(40,'terminal','terminal:group:team','已开启审批：请假、外勤、出差、补卡和加班，管理员批准后才生效。管理员自己的不用批。','boss','王总',NULL,1,39,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','40-ddb03abf',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(41,'terminal','terminal:group:team','申请 1：张三事假，3月20日（周五），共1天
在等管理员批准，还没有生效。
管理员回复「批准1」或「驳回1 理由」','li,boss,zhang','张三',NULL,1,40,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','41-84d602d4',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(42,'terminal','terminal:group:team','好的，每天晚上8:00 提醒你、李四轮流：洗碗
下一次：今天（3月2日 周一）晚上8:00，轮到你
回复「取消提醒 5」可撤销','zhang','张三',NULL,1,41,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','42-6f7c4a69',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(43,'terminal','terminal:group:team','好的，已拒收王总的提醒。自己设的不受影响。
想恢复可以说：恢复接收王总的提醒','zhang','张三',NULL,1,42,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','43-361a7202',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(44,'terminal','terminal:group:team','好的，你的时区是 America/New_York，那里现在是今天（3月1日 周日）晚上8:00。
你的重复提醒改按当地钟点响，单次提醒的时刻不变。','li','李四',NULL,1,43,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','44-6359dd52',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(45,'terminal','terminal:private:zhang','💬 从前有座山。','','',NULL,1,44,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','45-3a3fe539',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(46,'terminal','terminal:group:team','好的，记下了：「站会」今天上午10:00 这次已完成。
到点仍会提醒。','zhang','张三',NULL,1,45,NULL,NULL,NULL,'2026-03-02 01:00:00.000000','sent','46-d195ad84',0,0,'2026-03-02 01:00:00.000000','',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(47,'terminal','terminal:group:team','⏰ 张三提醒：吃药
看到请回「收到」','li','李四','push',0,NULL,4,'2026-03-02 01:01:00.000000','Asia/Shanghai','2026-03-02 01:01:00.000000','sent','47-ac71c4d9',0,0,'2026-03-02 01:01:00.000000','',NULL,NULL,NULL);
CREATE TABLE preferences (
	section TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	value JSON NOT NULL, 
	CONSTRAINT pk_preferences PRIMARY KEY (section, owner)
);
INSERT INTO "preferences" VALUES('seen','terminal:group:team','{"seen":true}');
INSERT INTO "preferences" VALUES('called','terminal:boss','{"by_chat":{"terminal:group:team":"王总"}}');
INSERT INTO "preferences" VALUES('features','terminal:group:team','{"on":{"clock":true,"reports":true,"ledger":true,"insult":true}}');
INSERT INTO "preferences" VALUES('attendance','terminal:group:team','{"start":null,"end":null,"break_start":null,"break_minutes":0,"grace_minutes":0,"turnover":"05:00:00","week":"statutory","long_week":"2024-01-01","makeup_days":7,"makeup_quota":5,"overhears":false,"roster_fixed":false,"own_zones":false,"dated":{"2026-03-02":{"start":"09:00:00","end":"18:00:00","roster_fixed":true}}}');
INSERT INTO "preferences" VALUES('called','terminal:zhang','{"by_chat":{"terminal:group:team":"张三","terminal:private:zhang":"张三"}}');
INSERT INTO "preferences" VALUES('called','terminal:li','{"by_chat":{"terminal:group:team":"李四"}}');
INSERT INTO "preferences" VALUES('group_admins','terminal:group:team','{"names":{"li":"李四"}}');
INSERT INTO "preferences" VALUES('quiet','terminal:group:team','{"hours":["23:00:00","06:00:00"]}');
INSERT INTO "preferences" VALUES('welcome','terminal:group:team','{"text":"欢迎{名字}"}');
INSERT INTO "preferences" VALUES('voice','terminal:group:team','{"model":null,"persona":"说话简短的管家"}');
INSERT INTO "preferences" VALUES('chatlog','terminal:group:team','{"days":7}');
INSERT INTO "preferences" VALUES('roast_wish','terminal:zhang','{"spared":true}');
INSERT INTO "preferences" VALUES('aliases','terminal:zhang','{"by_chat":{"terminal:group:team":{"爸":["li","李四"]}}}');
INSERT INTO "preferences" VALUES('history','terminal:zhang','{"up_to":{"terminal:group:team":22}}');
INSERT INTO "preferences" VALUES('budgets','terminal:private:zhang','{"fen":{"":300000}}');
INSERT INTO "preferences" VALUES('categories','terminal:private:zhang','{"own":[["咖啡","expense"]],"rules":{"星巴克":"咖啡"},"doubted":[]}');
INSERT INTO "preferences" VALUES('weather','terminal:zhang','{"place":{"name":"杭州","latitude":30.29,"longitude":120.16,"zone":"Asia/Shanghai"}}');
INSERT INTO "preferences" VALUES('ledger_projects','terminal:private:zhang','{"names":["三亚游"],"current":"三亚游"}');
INSERT INTO "preferences" VALUES('approval','terminal:group:team','{"on":true}');
INSERT INTO "preferences" VALUES('refusals','terminal:zhang','{"everyone":false,"named":{"boss":"王总"}}');
INSERT INTO "preferences" VALUES('home','terminal:li','{"zone":"America/New_York"}');
CREATE TABLE records (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat TEXT NOT NULL, 
	feature TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	member TEXT NOT NULL, 
	member_name TEXT NOT NULL, 
	data JSON, 
	created_at DATETIME NOT NULL, 
	changed_at DATETIME NOT NULL
);
INSERT INTO "records" VALUES(1,'terminal:group:team','tasks','Task',1,'terminal:boss','王总','{"content":"交报价单","due":"2026-03-05T18:00:00+08:00","set_at":"2026-03-02T09:00:00+08:00","members":{"li":{"name":"李四","done_at":null}},"schedule_id":1,"is_finished":false}','2026-03-02 01:00:00.000000','2026-03-02 01:00:00.000000');
INSERT INTO "records" VALUES(2,'terminal:private:zhang','lists','Line',1,'terminal:zhang','张三','{"name":"购物","text":"鸡蛋","is_done":false}','2026-03-02 01:00:00.000000','2026-03-02 01:00:00.000000');
INSERT INTO "records" VALUES(3,'terminal:private:zhang','lists','Line',2,'terminal:zhang','张三','{"name":"购物","text":"牛奶","is_done":false}','2026-03-02 01:00:00.000000','2026-03-02 01:00:00.000000');
INSERT INTO "records" VALUES(4,'terminal:private:zhang','notes','Note',1,'terminal:zhang','张三','{"text":"护照放在书房抽屉里","kind":"place","subjects":["护照"],"day":"2026-03-02","clock":null}','2026-03-02 01:00:00.000000','2026-03-02 01:00:00.000000');
INSERT INTO "records" VALUES(5,'terminal:private:zhang','calendar','Occasion',1,'terminal:zhang','张三','{"who":"妈妈","what":"生日","yearly":{"month":3,"day":8,"lunar":true,"leap":false,"year":null},"leads":[7,1,0],"at":"09:00:00","schedule_ids":[6,7,8],"is_shared":false}','2026-03-02 01:00:00.000000','2026-03-02 01:00:00.000000');
INSERT INTO "records" VALUES(6,'terminal:private:zhang','ledger','Recurring',1,'terminal:zhang','张三','{"summary":"房租","fen":280000,"type":"expense","kind":null,"party":null,"schedule_id":9,"through":"2026-03-02","runs":[]}','2026-03-02 01:00:00.000000','2026-03-02 01:00:00.000000');
INSERT INTO "records" VALUES(7,'terminal:group:team','clock','Request',1,'terminal:zhang','张三','{"claim":{"form":"away","matter":"leave","parts":{"2026-03-20":null},"kind":"事假","note":""},"state":"waiting","reason":"","members":{},"schedule_id":10}','2026-03-02 01:00:00.000000','2026-03-02 01:00:00.000000');
INSERT INTO "records" VALUES(8,'terminal:group:team','wishes','_Wish',1,'terminal:zhang','张三','{"text":"去看海"}','2026-03-02 01:00:00.000000','2026-03-02 01:00:00.000000');
CREATE TABLE reminders (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	creator TEXT NOT NULL, 
	creator_name TEXT NOT NULL, 
	targets JSON NOT NULL, 
	content TEXT NOT NULL, 
	schedule JSON NOT NULL, 
	zone TEXT NOT NULL, 
	insistence JSON, 
	call JSON, 
	state TEXT NOT NULL, 
	next_at DATETIME, 
	settled_until DATETIME NOT NULL, 
	fired INTEGER NOT NULL, 
	changed_at DATETIME NOT NULL
);
INSERT INTO "reminders" VALUES(1,'terminal:group:team',0,'terminal:boss','王总','{}','催任务 1','{"at":"2026-03-04T09:00:00+08:00","repeat":null,"lead_s":0,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,'{"name":"task_chase"}','active','2026-03-04 01:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
INSERT INTO "reminders" VALUES(2,'terminal:group:team',1,'terminal:zhang','张三','{"zhang":"张三"}','开会','{"at":"2026-03-03T15:00:00+08:00","repeat":null,"lead_s":0,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,NULL,'active','2026-03-03 07:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
INSERT INTO "reminders" VALUES(3,'terminal:group:team',2,'terminal:zhang','张三','{"notify@all":"所有人"}','站会','{"at":null,"repeat":{"unit":"day","every":1,"months":[],"monthdays":[],"weekdays":[],"endings":[],"only":"workdays","nth":null,"lunar":false,"festival":null,"moves":null,"moves_for":"holidays","times":["10:00:00"],"overnight":[],"time_said":true,"step_seconds":null,"window":null,"minute":null,"through_night":false,"not_weekdays":[],"not_dates":[],"not_hours":[],"anchor":null,"anchor_said":false,"until":null,"count":null,"doubt":null},"lead_s":0,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,NULL,'active','2026-03-02 02:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
INSERT INTO "reminders" VALUES(4,'terminal:group:team',3,'terminal:zhang','张三','{"li":"李四"}','吃药','{"at":"2026-03-02T09:01:00+08:00","repeat":null,"lead_s":0,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai','{"every_s":600,"times":3}',NULL,'done',NULL,'2026-03-02 01:01:00.000000',1,'2026-03-02 01:01:00.000000');
INSERT INTO "reminders" VALUES(5,'terminal:private:zhang',4,'terminal:zhang','张三','{"zhang":"张三"}','给家里打电话','{"at":null,"repeat":{"unit":"year","every":1,"months":[8],"monthdays":[15],"weekdays":[],"endings":[],"only":null,"nth":null,"lunar":true,"festival":null,"moves":null,"moves_for":"holidays","times":["09:00:00"],"overnight":[],"time_said":true,"step_seconds":null,"window":null,"minute":null,"through_night":false,"not_weekdays":[],"not_dates":[],"not_hours":[],"anchor":null,"anchor_said":false,"until":null,"count":null,"doubt":null},"lead_s":0,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,NULL,'active','2026-09-25 01:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
INSERT INTO "reminders" VALUES(6,'terminal:private:zhang',0,'terminal:zhang','张三','{}','妈妈的生日的通知','{"at":null,"repeat":{"unit":"year","every":1,"months":[3],"monthdays":[8],"weekdays":[],"endings":[],"only":null,"nth":null,"lunar":true,"festival":null,"moves":null,"moves_for":"holidays","times":["09:00:00"],"overnight":[],"time_said":false,"step_seconds":null,"window":null,"minute":null,"through_night":false,"not_weekdays":[],"not_dates":[],"not_hours":[],"anchor":null,"anchor_said":false,"until":null,"count":null,"doubt":null},"lead_s":604800,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,'{"name":"calendar_birthday_notice","arguments":{"number":1,"lead":7}}','active','2026-04-17 01:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
INSERT INTO "reminders" VALUES(7,'terminal:private:zhang',0,'terminal:zhang','张三','{}','妈妈的生日的通知','{"at":null,"repeat":{"unit":"year","every":1,"months":[3],"monthdays":[8],"weekdays":[],"endings":[],"only":null,"nth":null,"lunar":true,"festival":null,"moves":null,"moves_for":"holidays","times":["09:00:00"],"overnight":[],"time_said":false,"step_seconds":null,"window":null,"minute":null,"through_night":false,"not_weekdays":[],"not_dates":[],"not_hours":[],"anchor":null,"anchor_said":false,"until":null,"count":null,"doubt":null},"lead_s":86400,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,'{"name":"calendar_birthday_notice","arguments":{"number":1,"lead":1}}','active','2026-04-23 01:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
INSERT INTO "reminders" VALUES(8,'terminal:private:zhang',0,'terminal:zhang','张三','{}','妈妈的生日的通知','{"at":null,"repeat":{"unit":"year","every":1,"months":[3],"monthdays":[8],"weekdays":[],"endings":[],"only":null,"nth":null,"lunar":true,"festival":null,"moves":null,"moves_for":"holidays","times":["09:00:00"],"overnight":[],"time_said":false,"step_seconds":null,"window":null,"minute":null,"through_night":false,"not_weekdays":[],"not_dates":[],"not_hours":[],"anchor":null,"anchor_said":false,"until":null,"count":null,"doubt":null},"lead_s":0,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,'{"name":"calendar_birthday_notice","arguments":{"number":1,"lead":0}}','active','2026-04-24 01:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
INSERT INTO "reminders" VALUES(9,'terminal:private:zhang',0,'terminal:zhang','张三','{}','自动记账 房租','{"at":null,"repeat":{"unit":"month","every":1,"months":[],"monthdays":[5],"weekdays":[],"endings":[],"only":null,"nth":null,"lunar":false,"festival":null,"moves":null,"moves_for":"holidays","times":["09:00:00"],"overnight":[],"time_said":false,"step_seconds":null,"window":null,"minute":null,"through_night":false,"not_weekdays":[],"not_dates":[],"not_hours":[],"anchor":null,"anchor_said":false,"until":null,"count":null,"doubt":null},"lead_s":0,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,'{"name":"ledger_recur_book"}','active','2026-03-05 01:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
INSERT INTO "reminders" VALUES(10,'terminal:group:team',0,'terminal:zhang','张三','{}','催审批','{"at":"2026-03-02T11:00:00+08:00","repeat":null,"lead_s":0,"skipped_days":[],"skipped_pushes":[],"rota":null,"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,'{"name":"clock_approval_chase"}','active','2026-03-02 03:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
INSERT INTO "reminders" VALUES(11,'terminal:group:team',5,'terminal:zhang','张三','{"zhang":"张三","li":"李四"}','洗碗','{"at":null,"repeat":{"unit":"day","every":1,"months":[],"monthdays":[],"weekdays":[],"endings":[],"only":null,"nth":null,"lunar":false,"festival":null,"moves":null,"moves_for":"holidays","times":["20:00:00"],"overnight":[],"time_said":true,"step_seconds":null,"window":null,"minute":null,"through_night":false,"not_weekdays":[],"not_dates":[],"not_hours":[],"anchor":null,"anchor_said":false,"until":null,"count":null,"doubt":null},"lead_s":0,"skipped_days":[],"skipped_pushes":[],"rota":{"order":["zhang","li"],"ahead":[]},"from_done":false,"echo_of":null}','Asia/Shanghai',NULL,NULL,'active','2026-03-02 12:00:00.000000','2026-03-02 01:00:00.000000',0,'2026-03-02 01:00:00.000000');
CREATE TABLE token_use (
	chat TEXT NOT NULL, 
	day TEXT NOT NULL, 
	tokens INTEGER NOT NULL, 
	CONSTRAINT pk_token_use PRIMARY KEY (chat, day)
);
INSERT INTO "token_use" VALUES('terminal:private:zhang','2026-03-02',110);
CREATE TABLE topics (
	chat TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	data JSON NOT NULL, 
	raised_at DATETIME NOT NULL, 
	open_until DATETIME NOT NULL, 
	CONSTRAINT pk_topics PRIMARY KEY (chat, member_id, kind)
);
INSERT INTO "topics" VALUES('terminal:group:team','boss','task','{"numbers":[1]}','2026-03-02 01:00:00.000001','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:group:team','li','task','{"numbers":[1]}','2026-03-02 01:00:00.000001','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:group:team','zhang','clock','{"span":{"excuse":"leave","who":null,"time_spec":"2026-03-20","half":null},"details":{"minutes":null,"start":null,"end":null,"either_half":false,"kind":"事假","note":"","days":null}}','2026-03-02 01:00:00.000017','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:group:team','zhang','fragment','{"ids":[1],"recorded":true}','2026-03-02 01:00:00.000004','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:group:team','zhang','ledger','{"numbers":[1],"summaries":["火锅"],"request":19,"did":"add"}','2026-03-02 01:00:00.000005','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:group:team','zhang','reminder','{"ids":[11]}','2026-03-02 01:00:00.000018','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:private:zhang','zhang','ledger','{"numbers":[2],"summaries":["借给小王"],"request":35,"did":"add"}','2026-03-02 01:00:00.000014','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:private:zhang','zhang','reminder','{"ids":[5]}','2026-03-02 01:00:00.000010','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:private:zhang','zhang','list','{"name":"购物","shown":["鸡蛋","牛奶"]}','2026-03-02 01:00:00.000011','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:private:zhang','zhang','note','{"number":1}','2026-03-02 01:00:00.000012','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:private:zhang','zhang','occasion','{"number":1}','2026-03-02 01:00:00.000013','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:private:zhang','zhang','ledger_recurring','{"numbers":[1]}','2026-03-02 01:00:00.000015','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:group:team','li','approval','{}','2026-03-02 01:00:00.000016','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:group:team','boss','approval','{}','2026-03-02 01:00:00.000016','2026-03-02 01:05:00.000000');
INSERT INTO "topics" VALUES('terminal:group:team','li','reminder','{"ids":[4],"pushed":true}','2026-03-02 01:01:00.000000','2026-03-02 01:06:00.000000');
INSERT INTO "topics" VALUES('terminal:group:team','li','insisting','{}','2026-03-02 01:01:00.000001','2026-03-02 01:16:00.000000');
CREATE UNIQUE INDEX ix_inbox_chat_message_id ON inbox (chat, message_id);
CREATE INDEX ix_inbox_chat_sender_id ON inbox (chat, sender, id);
CREATE INDEX ix_inbox_finished_at ON inbox (finished_at);
CREATE INDEX ix_outbox_account_state_priority_id ON outbox (account, state, priority, id);
CREATE INDEX ix_outbox_chat_state_priority_id ON outbox (chat, state, priority, id);
CREATE INDEX ix_outbox_reminder_id ON outbox (reminder_id);
CREATE INDEX ix_outbox_request_id ON outbox (request_id);
CREATE INDEX ix_reminders_chat_number ON reminders (chat, number);
CREATE INDEX ix_reminders_creator_number ON reminders (creator, number);
CREATE INDEX ix_reminders_creator_state ON reminders (creator, state);
CREATE INDEX ix_reminders_next_at ON reminders (next_at);
CREATE INDEX ix_nags_next_at ON nags (next_at);
CREATE INDEX ix_attendance_days_chat_member_id_day ON attendance_days (chat, member_id, day);
CREATE INDEX ix_fragments_chat_day ON fragments (chat, day);
CREATE UNIQUE INDEX ix_fragments_chat_member_id_number ON fragments (chat, member_id, number);
CREATE INDEX ix_ledger_batches_book ON ledger_batches (book);
CREATE INDEX ix_ledger_entries_batch_id ON ledger_entries (batch_id);
CREATE INDEX ix_ledger_entries_book_day ON ledger_entries (book, day);
CREATE INDEX ix_ledger_entries_book_number ON ledger_entries (book, number);
CREATE INDEX ix_chat_lines_chat_at ON chat_lines (chat, at);
CREATE UNIQUE INDEX ix_chat_lines_chat_message_id ON chat_lines (chat, message_id);
CREATE UNIQUE INDEX ix_records_chat_feature_kind_number ON records (chat, feature, kind, number);
CREATE INDEX ix_records_member ON records (member);
CREATE INDEX ix_marks_reminder_id_due_at ON marks (reminder_id, due_at);
CREATE INDEX ix_attendance_stretches_chat_day ON attendance_stretches (chat, day);
CREATE INDEX ix_attendance_log_chat_day ON attendance_log (chat, day);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('inbox',45);
INSERT INTO "sqlite_sequence" VALUES('outbox',47);
INSERT INTO "sqlite_sequence" VALUES('records',8);
INSERT INTO "sqlite_sequence" VALUES('reminders',11);
INSERT INTO "sqlite_sequence" VALUES('attendance_log',1);
INSERT INTO "sqlite_sequence" VALUES('fragments',1);
INSERT INTO "sqlite_sequence" VALUES('ledger_entries',4);
INSERT INTO "sqlite_sequence" VALUES('ledger_batches',1);
INSERT INTO "sqlite_sequence" VALUES('attendance_stretches',1);
INSERT INTO "sqlite_sequence" VALUES('chat_lines',1);
INSERT INTO "sqlite_sequence" VALUES('marks',1);
COMMIT;
