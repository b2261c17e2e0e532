"""War Lab's dashboard: the navigation and the sidebar that every page shares."""

from war_engine.dashboard import navigation, session, sidebar, turns

with turns.visit():
    current_page = navigation.show()
    session.read_address()
    sidebar.show()
    current_page.run()
