"""The ledger's parts, and the one front for its agents."""

from chinese import Workdays
from services.agents import ASK_MODEL, ToolRegistry
from services.assistant import Assistant
from services.clock import Clock
from services.ledger import classifying, parsing
from services.ledger.book import Books
from services.ledger.book.projects import Projects
from services.ledger.classifying import Categories, ClassificationAgent
from services.ledger.importing import Importer, Merges
from services.ledger.parsing import ParsingAgent
from services.preferences import Preferences
from services.steps import StepRecorder
from storage.database import Database


class Ledger:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        preferences: Preferences,
        workdays: Workdays,
        assistant: Assistant,
    ) -> None:
        self.categories = Categories(database, preferences)
        self.books = Books(database, clock, preferences)
        self.projects = Projects(database, preferences)
        self.importer = Importer(database, clock, self.categories)
        self.merges = Merges(database, self.categories)
        self.tools = ToolRegistry()
        if assistant.models:
            self.tools.register(
                ASK_MODEL,
                lambda chat, steps, messages, options: assistant.ask(chat, steps, messages, **options),
            )
        parsing.register_tools(self.tools, workdays, self.categories)
        classifying.register_tools(self.tools, database, self.categories)

    def parser(self, steps: StepRecorder) -> ParsingAgent:
        return ParsingAgent(self.tools, steps)

    def classifier(self, steps: StepRecorder) -> ClassificationAgent:
        return ClassificationAgent(self.tools, steps)
