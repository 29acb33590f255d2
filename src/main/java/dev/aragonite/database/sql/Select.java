package dev.aragonite.database.sql;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;

/** A SELECT to which operators add their clauses, for as long as SQL's order of clauses allows. */
final class Select {
  record SortKey(Term value, RelFieldCollation direction, boolean nullable) {
    String sql(Dialect dialect) {
      String way = direction.getDirection().isDescending() ? "DESC" : "ASC";
      RelFieldCollation.NullDirection nulls =
          direction.nullDirection == RelFieldCollation.NullDirection.UNSPECIFIED
              ? direction.getDirection().defaultNullDirection()
              : direction.nullDirection;
      return dialect.write(nullable ? way + " NULLS " + nulls : way, value.sql());
    }
  }

  final List<String> from = new ArrayList<>();
  final List<String> where = new ArrayList<>();
  List<Term> columns;
  List<SortKey> order = List.of();
  String groupBy = "";
  String limit = "";
  boolean grouped;
  boolean windowed;

  Select(String source, List<Term> columns) {
    this.from.add(source);
    this.columns = columns;
  }

  /** Whether its rows are just those of FROM and WHERE. */
  boolean isOpen() {
    return !grouped && !windowed && limit.isEmpty();
  }

  /** Whether each of these columns is a plain name. */
  boolean names(Iterable<Integer> positions) {
    for (int position : positions) {
      if (columns.get(position).shape() != Term.Shape.COLUMN) {
        return false;
      }
    }
    return true;
  }

  /** Without a limit, only the outermost SELECT has an order. */
  String sql(Dialect dialect, boolean outermost) {
    List<String> items = new ArrayList<>();
    columns.forEach(column -> items.add(column.sql() + " AS c" + items.size()));
    StringBuilder sql = new StringBuilder("SELECT ");
    sql.append(items.isEmpty() ? "1 AS c0" : String.join(", ", items));
    sql.append(" FROM ").append(String.join(", ", from)).append(whereClause()).append(groupBy);
    if (!order.isEmpty() && (outermost || !limit.isEmpty())) {
      sql.append(" ORDER BY ").append(keys(order, dialect));
    }
    return sql.append(limit).toString();
  }

  String whereClause() {
    return where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where);
  }

  static String keys(List<SortKey> keys, Dialect dialect) {
    return String.join(", ", Lists.transform(keys, key -> key.sql(dialect)));
  }
}
