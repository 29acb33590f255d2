package dev.aragonite.calcite.parse;

import dev.aragonite.tree.Origin;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Converts between offsets in a text and the lines and columns that Calcite's parser counts. */
final class LineIndex {
  private final int[] lineStarts;

  LineIndex(String text) {
    this.lineStarts =
        IntStream.rangeClosed(0, text.length())
            .filter(offset -> startsLine(text, offset))
            .toArray();
  }

  private static boolean startsLine(String text, int offset) {
    return offset == 0
        || text.charAt(offset - 1) == '\n'
        || (text.charAt(offset - 1) == '\r' && !text.startsWith("\n", offset));
  }

  int offset(int line, int column) {
    return lineStarts[line - 1] + column - 1;
  }

  /** The place of one character. */
  Origin origin(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found + 1 : -found - 1;
    int column = offset - lineStarts[line - 1] + 1;
    return new Origin(line, column, line, column);
  }
}
