"""War Lab's dashboard: the navigation and the sidebar that every page shares."""

from war_engine.dashboard import navigation, sidebar, visit

current_page = navigation.show()
visit.read_address()
sidebar.show()
current_page.run()
