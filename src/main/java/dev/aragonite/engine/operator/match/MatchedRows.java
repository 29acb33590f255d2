package dev.aragonite.engine.operator.match;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A match, or the start of one, in a sorted partition. */
final class MatchedRows {
  private final List<Object[]> partition;
  private final int start;
  private final long number;
  private final List<PatternProgram.Step> taken = new ArrayList<>();

  MatchedRows(List<Object[]> partition, int start, long number) {
    this.partition = partition;
    this.start = start;
    this.number = number;
  }

  long number() {
    return number;
  }

  int size() {
    return taken.size();
  }

  /** A row of the partition, counted from the match's first; null if there is none. */
  Object @Nullable [] row(long position) {
    long index = start + position;
    return index >= 0 && index < partition.size() ? partition.get((int) index) : null;
  }

  PatternProgram.Step stepAt(int position) {
    return taken.get(position);
  }

  void take(PatternProgram.Step step) {
    taken.add(step);
  }

  void backUpTo(int size) {
    taken.subList(size, taken.size()).clear();
  }

  /**
   * Where, among as many first rows as are seen, the variables have their first or last row but
   * some; -1 if nowhere.
   */
  int find(Predicate<String> variables, int seen, boolean first, long skipped) {
    long left = skipped;
    for (int i = 0; i < seen; i++) {
      int position = first ? i : seen - 1 - i;
      if (variables.test(taken.get(position).variable()) && left-- == 0) {
        return position;
      }
    }
    return -1;
  }
}
