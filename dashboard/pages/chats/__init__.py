"""群和成员: every chat, and the settings of one."""
