"""The table in the browser: pages, templates, styles and scripts."""
