"""War Lab's dashboard: the navigation and the sidebar that every page shares."""

import streamlit as st

if __name__ == "__main__":  # Streamlit runs this file for every view of a page.
    from war_engine.dashboard.display import text
    from war_engine.dashboard.serving import turns
    from war_engine.dashboard.shell import address_sync, chart, navigation
    from war_engine.dashboard.widgets import sidebar

    with text.unexpected_errors(), turns.visit():
        current_page = navigation.show()
        address_sync.read_address()
        sidebar.show()
        body = st.container(key="page")
        navigation.show_footer()  # now, because a page may stop early
        with body, chart.alone_if_asked(), text.function_failures():
            current_page.run()
else:  # `streamlit run` finds the st.App, and imports this file before it answers any request.
    from war_engine.dashboard.web.server import start_up

    app = st.App(__file__, lifespan=lambda _: start_up(not st.get_option("server.headless")))
