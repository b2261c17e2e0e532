"""Results in, Plotly figures out. Nothing here needs Streamlit."""
