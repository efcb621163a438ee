- id: factcheck
  name: factcheck
  description: Check every number in a Jupyter Book against its code.
  entry: factcheck
  # The book's cells need the book's own packages, so this gets no environment of its own.
  language: system
  # Any file may change a number, and the cache knows which pages to run.
  pass_filenames: false
  always_run: true
