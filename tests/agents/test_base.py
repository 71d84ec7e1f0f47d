from services.agents import BaseAgent, Tool, ToolRegistry
from services.steps import StepRecorder

DIVIDE = Tool("divide", "Divides two numbers")


class Halver(BaseAgent):
    name = "halver"

    def run(self, number, by):
        with self.record_step("halve", "Halve the number", number) as step:
            answer = self.call_tool(DIVIDE, number, by)
            step.output = answer.value
        return self.result(answer.value, "done", answer.error, by=by)


def run(number, by):
    tools, recorder = ToolRegistry(), StepRecorder()
    tools.register(DIVIDE, lambda a, b: a / b)
    with recorder.step("earlier"):
        pass
    return Halver(tools, recorder).run(number, by), recorder


def test_a_result_holds_only_the_agents_own_steps_and_the_trace_holds_all():
    result, recorder = run(8, 2)
    assert (result.data, result.error, result.metadata) == (4, None, {"by": 2})
    assert [(step.name, step.output) for step in result.steps] == [("halver.halve", 4), ("tool.divide", None)]
    assert [step["name"] for step in recorder.dump()] == ["earlier", "halver.halve", "tool.divide"]


def test_a_tools_error_is_caught_and_recorded():
    result, _ = run(8, 0)
    assert result.data is None
    assert "ZeroDivisionError" in result.error
    assert [step.status for step in result.steps] == ["ok", "error"]
