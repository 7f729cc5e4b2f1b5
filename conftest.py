def pytest_collectstart(collector):
    # The notebooks store text alone. tests/browser checks what the HTML does.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html", "text/markdown")
