import streamlit as st

from war_engine.dashboard.shell import binding


def test_the_unchanged_value_of_a_widget_that_has_gone_is_no_edit(monkeypatch):
    monkeypatch.setattr(st, "session_state", {})
    stored = []
    bound = binding.bind_to("cards", 7, stored.append)
    bound["on_change"]()
    binding.resolve_ambiguous_edits(has_other_cause=True, drawn=set())
    st.session_state[bound["key"]] = 8
    bound["on_change"]()
    assert stored == [8]
