"""The studio: the replay's page made live.

`server` answers the browser, and `hub` holds what all tabs see. Mods run only in other processes
(`worker`), where a `session` carries out the page's commands, and its `workbench` keeps a `story`.
"""
