package dev.aragonite.calcite.typing;

import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** The operators that a name stands for. Two are equal if they hold the very same operators. */
final class Overloads {
  static final Overloads NONE = new Overloads(List.of());

  private final List<SqlOperator> operators;
  private final @Nullable SqlOperator aggregate;
  private final boolean lasting;
  private final int hash;

  private Overloads(List<SqlOperator> operators) {
    this.operators = operators;
    SqlOperator anyAggregate = null;
    boolean anyFromSchema = false;
    int sum = 0;
    for (SqlOperator operator : operators) {
      if (anyAggregate == null && operator.isAggregator()) {
        anyAggregate = operator;
      }
      anyFromSchema |= isFromSchema(operator);
      sum += System.identityHashCode(operator);
    }
    this.aggregate = anyAggregate;
    this.lasting = !anyFromSchema && !operators.isEmpty();
    this.hash = sum;
  }

  static boolean isFromSchema(SqlOperator operator) {
    return operator instanceof SqlUserDefinedFunction
        || operator instanceof SqlUserDefinedAggFunction
        || operator instanceof SqlTableFunction;
  }

  static Overloads of(SqlOperator only) {
    return new Overloads(List.of(only));
  }

  static Overloads lookUp(
      SqlOperatorTable table, List<String> name, SqlSyntax syntax, SqlNameMatcher matcher) {
    List<SqlOperator> found = new ArrayList<>();
    table.lookupOperatorOverloads(
        new SqlIdentifier(name, SqlParserPos.ZERO), null, syntax, found, matcher);
    return found.isEmpty() ? NONE : new Overloads(found);
  }

  List<SqlOperator> operators() {
    return operators;
  }

  /** The first that is an aggregate function. */
  @Nullable SqlOperator aggregate() {
    return aggregate;
  }

  /** Whether a later lookup can find the same operators; a schema makes new ones each time. */
  boolean isLasting() {
    return lasting;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Overloads overloads
            && Nodes.identical(operators, overloads.operators));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
