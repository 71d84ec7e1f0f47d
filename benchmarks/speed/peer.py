"""NoneBot2 with an echo as the last of N matchers. It runs in an environment of its own: peer.py PORT N."""

import sys

import nonebot
from nonebot.adapters.onebot.v11 import Adapter

port, matchers = map(int, sys.argv[1:])
nonebot.init(port=port, log_level="WARNING", command_start={""}, onebot_access_token="bench")
nonebot.get_driver().register_adapter(Adapter)

for name in [*(f"command{number}" for number in range(matchers - 1)), "echo"]:
    matcher = nonebot.on_command(name)

    @matcher.handle()
    async def answer():
        await nonebot.matcher.current_matcher.get().finish("ok")


nonebot.run()
