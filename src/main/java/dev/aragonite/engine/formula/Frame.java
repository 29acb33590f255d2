package dev.aragonite.engine.formula;

import dev.aragonite.engine.codegen.RowFormats;
import org.apache.calcite.DataContext;
import org.jspecify.annotations.Nullable;

/** The row that one operator's formulas are looking at, in one execution. */
public final class Frame {
  final DataContext context;
  @Nullable Object left;
  @Nullable Object right;
  long rowNumber = 1;
  final @Nullable Object[] remembered;
  final long[] stamps;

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

  /** The value of a formula. The JIT inlines the commonest kinds only if they are named here. */
  public @Nullable Object valueOf(Formula formula) {
    if (formula instanceof Formula.Column column) {
      return column.of(this);
    } else if (formula instanceof Formula.Constant constant) {
      return constant.value();
    }
    return formula instanceof Formula.Remembered known ? known.of(this) : formula.of(this);
  }
}
