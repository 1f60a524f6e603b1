- id: docgen-check
  name: docgen check
  description: Report the docstrings and Javadoc that this commit makes untrue.
  entry: docgen check --lenient
  language: python
  types_or: [python, java]
  always_run: true # deleting a file can break a reference to it
  require_serial: true # an edit is judged as a whole
  verbose: true # so that a file which does not parse is named, though it fails nothing
