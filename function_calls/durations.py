"""Hours worked, in words."""


def say_worked(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return (f"{hours}小时" if hours else "") + (f"{minutes}分钟" if minutes or not hours else "")
