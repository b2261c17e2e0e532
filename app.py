"""War Lab's dashboard: the navigation and the sidebar that every page shares."""

from war_engine.dashboard.serving import turns
from war_engine.dashboard.shell import navigation, session, sidebar
from war_engine.dashboard.widgets import chart, text

with text.unexpected_errors(), turns.visit():
    current_page = navigation.show()
    session.read_address()
    sidebar.show()
    with chart.alone_if_asked(), text.function_failures():
        current_page.run()
