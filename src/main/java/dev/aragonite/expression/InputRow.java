package dev.aragonite.expression;

import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** The values that an expression is evaluated on. */
@FunctionalInterface
@API(status = API.Status.STABLE)
public interface InputRow {
  /** The row for a foldable expression. */
  InputRow EMPTY =
      column -> {
        throw new IllegalArgumentException("The row has no column " + column.name());
      };

  @Nullable Object get(Attribute column);

  /** A row that has the values in the order of the columns. */
  static InputRow of(List<? extends Attribute> columns, List<? extends @Nullable Object> values) {
    List<ExprId> ids = columns.stream().map(Attribute::exprId).toList();
    return column -> {
      int position = ids.indexOf(column.exprId());
      return position < 0 ? EMPTY.get(column) : values.get(position);
    };
  }
}
