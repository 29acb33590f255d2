package dev.aragonite.engine.operator;

import org.apache.calcite.adapter.enumerable.EnumerableLimit;
import org.apache.calcite.adapter.enumerable.EnumerableSort;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;

/** ORDER BY, OFFSET and FETCH. */
final class Sorts {
  private Sorts() {}

  static RelNode convert(Sort sort) {
    RelNode input = sort.getInput();
    if (!sort.getCollation().getFieldCollations().isEmpty()) {
      input = EnumerableSort.create(input, sort.getCollation(), null, null);
    }
    return sort.offset == null && sort.fetch == null
        ? input
        : EnumerableLimit.create(input, sort.offset, sort.fetch);
  }
}
