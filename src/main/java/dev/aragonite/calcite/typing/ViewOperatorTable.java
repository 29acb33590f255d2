package dev.aragonite.calcite.typing;

import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.jspecify.annotations.Nullable;

/**
 * The operators that a view's definition sees: the statement's, but with the functions of the
 * view's own schema in place of those of the same name in the statement's.
 */
record ViewOperatorTable(SqlOperatorTable statement, SqlOperatorTable viewSchema)
    implements SqlOperatorTable {
  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier name,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> found,
      SqlNameMatcher matcher) {
    List<SqlOperator> own = new ArrayList<>();
    viewSchema.lookupOperatorOverloads(name, category, syntax, own, matcher);
    List<SqlOperator> inherited = new ArrayList<>();
    statement.lookupOperatorOverloads(name, category, syntax, inherited, matcher);
    if (!own.isEmpty()) {
      inherited.removeIf(Overloads::isFromSchema);
    }
    found.addAll(inherited);
    found.addAll(own);
  }

  @Override
  public List<SqlOperator> getOperatorList() {
    return Nodes.concat(statement.getOperatorList(), viewSchema.getOperatorList());
  }
}
