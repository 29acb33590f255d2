package dev.aragonite.engine.codegen;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.values.Comparisons;
import java.text.Collator;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCollation;
import org.jspecify.annotations.Nullable;

/** Compares rows by some of their columns. */
public final class RowOrder implements Comparator<@Nullable Object> {
  private final int[] positions;
  private final List<Comparator<@Nullable Object>> orders;
  private final boolean bare;

  private RowOrder(RelDataType rowType, List<RelFieldCollation> keys, boolean bare) {
    this.positions = keys.stream().mapToInt(RelFieldCollation::getFieldIndex).toArray();
    this.orders =
        keys.stream()
            .map(key -> ofValues(rowType.getFieldList().get(key.getFieldIndex()).getType(), key))
            .toList();
    this.bare = bare;
  }

  /** For rows in the {@linkplain RowFormats standard form}. */
  public static Comparator<@Nullable Object> of(RelDataType rowType, RelCollation order) {
    return new RowOrder(rowType, order.getFieldCollations(), rowType.getFieldCount() == 1);
  }

  /** For rows that are arrays even if they have one column. */
  public static Comparator<@Nullable Object[]> ofArrays(RelDataType rowType, RelCollation order) {
    return new RowOrder(rowType, order.getFieldCollations(), false)::compare;
  }

  private static Comparator<@Nullable Object> ofValues(RelDataType type, RelFieldCollation key) {
    boolean descending = key.getDirection().isDescending();
    Comparator<@Nullable Object> ours =
        Comparisons.comparator(
            key.nullDirection == RelFieldCollation.NullDirection.FIRST, descending);
    SqlCollation collation = type.getCollation();
    Collator collator = collation == null ? null : collation.getCollator();
    return collator == null
        ? ours
        : (one, other) ->
            one == null || other == null
                ? ours.compare(one, other)
                : collator.compare(one, other) * (descending ? -1 : 1);
  }

  @Override
  public int compare(@Nullable Object one, @Nullable Object other) {
    int sign = 0;
    for (int i = 0; sign == 0 && i < positions.length; i++) {
      sign = orders.get(i).compare(valueOf(one, i), valueOf(other, i));
    }
    return sign;
  }

  private @Nullable Object valueOf(@Nullable Object row, int key) {
    return bare ? row : ((@Nullable Object[]) requireNonNull(row))[positions[key]];
  }
}
