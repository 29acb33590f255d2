package dev.aragonite.engine.formula;

import dev.aragonite.engine.codegen.RowFormats;
import org.apache.calcite.DataContext;
import org.jspecify.annotations.Nullable;

/** The row that one operator's formulas are looking at, in one execution. */
public final class Frame {
  /** What a remembered value is stamped with if it holds for every row. */
  private static final long ALWAYS = -1;

  final DataContext context;
  @Nullable Object left;
  @Nullable Object right;
  private long rowNumber = 1;
  private final @Nullable Object[] remembered;
  private final long[] stamps;

  Frame(DataContext context, int places) {
    this.context = context;
    this.remembered = new Object[places];
    this.stamps = new long[places];
  }

  /** Moves to a row, in the {@linkplain RowFormats standard form}. */
  public Frame at(@Nullable Object row) {
    left = row;
    rowNumber++;
    return this;
  }

  /** Moves to a pair of rows of a join. */
  public Frame at(@Nullable Object leftRow, @Nullable Object rightRow) {
    right = rightRow;
    return at(leftRow);
  }

  /** Computes a formula when it is first needed, and then not again for this row, or at all. */
  static Formula remembering(Formula formula, int place, boolean constant) {
    return frame -> {
      long stamp = constant ? ALWAYS : frame.rowNumber;
      if (frame.stamps[place] != stamp) {
        frame.remembered[place] = formula.of(frame);
        frame.stamps[place] = stamp;
      }
      return frame.remembered[place];
    };
  }
}
