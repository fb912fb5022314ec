"""Files in and out.

A `SourceFile` gives bytes. One of `formats/` turns them into a class, an array or a `Table`.
`margins` and `header` set apart what is no data in a table, and one of `layouts/` says what its
rows mean. A reading is taken only when the file fits that one; `layouts/rivals` tests the others.
"""
