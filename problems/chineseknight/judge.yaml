format: 1
checker: count
generators: ../../generators/chineseknight
submissions: ../../reference/chineseknight
hints:
  - text: >-
      There is no formula to find. Extend the path one move at a time, take each move back afterwards, and
      count the times that no free cell is left.
  - text: >-
      Keep obstacles and visited cells apart. The knight may land on neither, but only an obstacle bars a
      move.
  - text: >-
      For a move of dr rows and dc columns, the leg is dr / 2 rows and dc / 2 columns from the knight, with
      both halves rounded towards zero.
