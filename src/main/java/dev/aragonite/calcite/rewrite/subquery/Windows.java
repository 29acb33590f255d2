package dev.aragonite.calcite.rewrite.subquery;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

/** Window calls that work within each key of a {@link Keyed} plan. */
final class Windows {
  private Windows() {}

  /** Adds the keys to the partitioning of every window call. */
  static RexShuttle partitioning(RexBuilder builder, List<RexNode> keys) {
    return new RexShuttle() {
      @Override
      public RexWindow visitWindow(RexWindow window) {
        Set<RexNode> partition = new LinkedHashSet<>(Operators.concat(keys, window.partitionKeys));
        return builder.makeWindow(
            List.copyOf(partition),
            window.orderKeys,
            window.getLowerBound(),
            window.getUpperBound(),
            window.isRows(),
            window.getExclude());
      }
    };
  }

  /** Applies OFFSET and FETCH to the rows of each key, by numbering them. */
  static Keyed limit(Keyed input, Sort sort) {
    RexBuilder builder = sort.getCluster().getRexBuilder();
    List<RexFieldCollation> order = new ArrayList<>();
    for (RelFieldCollation field : sort.getCollation().getFieldCollations()) {
      order.add(
          new RexFieldCollation(
              Operators.column(input.rows(), field.getFieldIndex()), flags(field)));
    }
    RexNode call = over(builder, SqlStdOperatorTable.ROW_NUMBER, input.keyColumns(), order);
    Keyed numbered = input.withColumns(Operators.concat(input.columns(), List.of(call)));
    RexNode position = Util.last(numbered.columns());
    List<RexNode> tests = new ArrayList<>();
    if (sort.offset != null) {
      RexNode offset = Expressions.cast(builder, sort.offset, position.getType());
      position = builder.makeCall(SqlStdOperatorTable.MINUS, position, offset);
      tests.add(Expressions.exceeds(builder, position, 0));
    }
    if (sort.fetch != null) {
      tests.add(builder.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, position, sort.fetch));
    }
    return numbered.filter(tests).withColumns(input.columns());
  }

  /** {@code COUNT(*) OVER ()}. */
  static RexNode rowCount(RexBuilder builder) {
    return over(builder, SqlStdOperatorTable.COUNT, List.of(), List.of());
  }

  private static Set<SqlKind> flags(RelFieldCollation field) {
    Set<SqlKind> flags = EnumSet.noneOf(SqlKind.class);
    if (field.getDirection().isDescending()) {
      flags.add(SqlKind.DESCENDING);
    }
    if (field.nullDirection == RelFieldCollation.NullDirection.FIRST) {
      flags.add(SqlKind.NULLS_FIRST);
    } else if (field.nullDirection == RelFieldCollation.NullDirection.LAST) {
      flags.add(SqlKind.NULLS_LAST);
    }
    return flags;
  }

  private static RexNode over(
      RexBuilder builder,
      SqlAggFunction function,
      List<RexNode> partition,
      List<RexFieldCollation> order) {
    boolean numbering = function.getKind() == SqlKind.ROW_NUMBER;
    return builder.makeOver(
        builder.getTypeFactory().createSqlType(SqlTypeName.BIGINT),
        function,
        List.of(),
        partition,
        ImmutableList.copyOf(order),
        RexWindowBounds.UNBOUNDED_PRECEDING,
        numbering ? RexWindowBounds.CURRENT_ROW : RexWindowBounds.UNBOUNDED_FOLLOWING,
        /* rows= */ numbering,
        /* allowPartial= */ true,
        /* nullWhenCountZero= */ false,
        /* distinct= */ false,
        /* ignoreNulls= */ false);
  }
}
