"""War Lab's dashboard: the navigation and the sidebar that every page shares."""

from war_engine.dashboard import chart, navigation, session, sidebar, text, turns

with turns.visit():
    current_page = navigation.show()
    session.read_address()
    sidebar.show()
    with chart.alone_if_asked(), text.function_failures():
        current_page.run()
