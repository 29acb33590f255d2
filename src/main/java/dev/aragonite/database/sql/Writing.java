package dev.aragonite.database.sql;

import com.google.common.base.Splitter;
import dev.aragonite.database.connection.Database;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;

/** What all the parts of one statement share while it is written. */
final class Writing {
  /** Encloses a parameter's number, as its text may be repeated or moved. No name can hold it. */
  static final char MARK = '\0';

  private static final int MAX_LENGTH = 16_000_000;

  final Database database;
  final Dialect dialect;
  final RexBuilder builder;
  final Map<CorrelationId, List<Term>> outerRows = new HashMap<>();
  private final List<RexNode> parameters = new ArrayList<>();
  private final String aliasPrefix;
  private int aliases;

  Writing(SourceTable table, Dialect dialect, RexBuilder builder) {
    this.database = table.database();
    this.dialect = dialect;
    this.builder = builder;
    // A table that is written goes by its own name.
    this.aliasPrefix = table.name().name().matches("[tT]\\d+") ? "u" : "t";
  }

  String newAlias() {
    return aliasPrefix + aliases++;
  }

  String parameter(RexNode value) {
    parameters.add(value);
    return MARK + Integer.toString(parameters.size() - 1) + MARK;
  }

  /** A form that repeats its operand doubles the text at each level. */
  static String bounded(String sql) {
    if (sql.length() > MAX_LENGTH) {
      throw new Unsendable("more than " + MAX_LENGTH + " characters of SQL");
    }
    return sql;
  }

  SqlText finish(String marked) {
    StringBuilder sql = new StringBuilder();
    List<RexNode> inOrder = new ArrayList<>();
    boolean isNumber = false;
    for (String piece : Splitter.on(MARK).split(marked)) {
      sql.append(isNumber ? "?" : piece);
      if (isNumber) {
        inOrder.add(parameters.get(Integer.parseInt(piece)));
      }
      isNumber = !isNumber;
    }
    return new SqlText(sql.toString(), inOrder);
  }
}
