package dev.aragonite.calcite.translate;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.Delta;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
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
    List<SqlNode> branches = new ArrayList<>();
    Deque<SqlNode> pending = new ArrayDeque<>(List.of(statement));
    while (!pending.isEmpty()) {
      SqlNode next = pending.pop();
      if (next instanceof SqlOrderBy ordered) {
        pending.push(ordered.query);
      } else if (next instanceof SqlWith with) {
        pending.push(with.body);
      } else if (next.isA(SqlKind.SET_QUERY)) {
        Lists.reverse(((SqlCall) next).getOperandList()).forEach(pending::push);
      } else {
        branches.add(next);
      }
    }
    boolean stream = isStream(branches.get(0));
    for (SqlNode branch : branches) {
      if (isStream(branch) != stream) {
        String problem = "A set operation cannot mix streams with relations";
        return Translator.malformed(
            ErrorClass.INVALID_STREAM.at(translation.origin(branch), problem), query);
      }
    }
    return stream ? new Delta(query.origin(), query) : query;
  }

  private static boolean isStream(SqlNode query) {
    return query instanceof SqlSelect select && select.isKeywordPresent(SqlSelectKeyword.STREAM);
  }
}
