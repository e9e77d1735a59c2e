"""The user's say over stored data: forgetting, carrying over, exporting and importing.

corrections  Dismissing and restoring findings, and excluding periods
appliances   The user's word on what makes a run
forget       Deleting an entity, a period or everything
traces       Erasing what deleted rows leave on the disk
mend         Mending rows that do not decode
relearn      Dropping what was learned, to learn it anew
merge        Joining the histories of two entities, or of two stores
imports      Adding a recording or an export to the store
pieces       Doing such long work in small transactions
export       Writing the export
archive      Unpacking and checking one
temporary    The temporary files of both
spreadsheet  The export's CSV tables
"""
