format: 1
checker: count
generators: ../../generators/manmachine
submissions: ../../reference/manmachine
audits:
  # The smallest honest search makes about 2,000 calls on this test.
  lookup_table: {test: secret/n9-largest, floor: 1000}
hints:
  - text: >-
      No two queens share a row, and there are as many queens as rows. What is left to choose?
  - text: >-
      Fill the rows from the top, and give up on a partial board as soon as two of its queens attack each
      other.
  - text: >-
      Row minus column is the same all along a diagonal of one direction, and row plus column along a
      diagonal of the other.
