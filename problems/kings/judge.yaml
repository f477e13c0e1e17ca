format: 1
aliases: ["1178"]
checker: exact
generators: ../../generators/kings
submissions: ../../reference/kings
hints:
  - text: >-
      The board has at most 16 cells and there are at most 4 kings, so you can afford to try every choice.
      The work is in listing each placement once, in the right order.
  - text: >-
      Turn a cell's number into a row and a column before you compare two cells. On a board with 3 columns,
      cells 3 and 4 have consecutive numbers but do not touch.
  - text: >-
      Choose the kings one at a time, each on a higher-numbered cell than the last, and try the lowest cell
      first. The placements then come out in order. Test a new king against all the earlier ones, and remember
      that a row can hold two.
    after_attempt: true
  - text: >-
      Write place(first), with the kings so far in a list. If the list has k kings, print it and return.
      Otherwise, for each cell x from first to r * c that touches no king in the list, append x, call
      place(x + 1) and remove x. Cell x is in row (x - 1) / c and column (x - 1) % c, and two cells touch when
      both differ by at most 1. Print "empty" if k is 0, and "none" if place(1) printed nothing.
    after_attempt: true
