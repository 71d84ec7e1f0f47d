"""A request that no direct rule takes, and the call that it deserves."""

ASK = "明天下午3点有个会，我这脑子肯定记不住"
TALK = "讲个冷笑话"


def setting(time_spec="2026-03-03 15:00", content="开会", **more):
    return "reminder_set", {"time_spec": time_spec, "content": content, **more}


SET = setting()


def stored(person):
    """When each of the member's reminders next rings."""
    reminders = person.bot.services.reminders.made_by(person.chat.member(person.id))
    return sorted(f"{r.next_at.astimezone(person.bot.zone):%m-%d %H:%M}" for r in reminders if r.is_live)
