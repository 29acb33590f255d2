package dev.aragonite.calcite.translate;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.Delta;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlWith;

/** Reads the keyword STREAM, which counts only on the outermost SELECTs of a statement. */
final class StreamTranslator {
  private StreamTranslator() {}

  static LogicalPlan translate(SqlNode statement, Translation translation) {
    LogicalPlan query = translation.query(statement);
    return isStream(statement, translation) ? new Delta(query.origin(), query) : query;
  }

  private static boolean isStream(SqlNode query, Translation translation) {
    if (query instanceof SqlSelect select) {
      return select.isKeywordPresent(SqlSelectKeyword.STREAM);
    } else if (query instanceof SqlOrderBy ordered) {
      return isStream(ordered.query, translation);
    } else if (query instanceof SqlWith with) {
      return isStream(with.body, translation);
    } else if (!query.isA(SqlKind.SET_QUERY)) {
      return false;
    }
    boolean stream = isStream(((SqlCall) query).operand(1), translation);
    SqlNode left = query;
    while (left.isA(SqlKind.SET_QUERY)) {
      SqlCall link = (SqlCall) left;
      left = link.operand(0);
      SqlNode branch = left.isA(SqlKind.SET_QUERY) ? ((SqlCall) left).operand(1) : left;
      if (isStream(branch, translation) != stream) {
        throw ErrorClass.INVALID_STREAM
            .at(
                translation.origin(link.operand(1)),
                "A set operation cannot mix streams with relations")
            .toException();
      }
    }
    return stream;
  }
}
