"""The user's say over stored data: forgetting, carrying over, exporting and importing.

corrections  Dismissing and restoring findings, and excluding periods
forget       Deleting an entity, a period or everything
relearn      Dropping what was learned, to learn it anew
merge        Joining the histories of two entities, or of two stores
imports      Adding a recording to the store
archive      Writing and reading the export
spreadsheet  The export's CSV tables
"""
